package org.sqlib.results;

import static org.sqlib.results.Escaping.XML;

import java.io.IOException;
import java.util.Iterator;
import java.util.Set;
import org.apache.jena.graph.Node;
import org.apache.jena.sparql.core.Quad;
import org.apache.jena.util.SplitIRI;
import org.apache.jena.vocabulary.RDF;
import org.sqlib.spi.SqlibException;

/** RDF/XML 1.1. It refuses RDF 1.2 terms, which today's readers would take for other data. */
record XmlGraph(Output out) implements GraphWriter {
  private static final Set<String> SYNTAX_NAMES =
      Set.of(
          "RDF ID about parseType resource nodeID datatype Description li aboutEach aboutEachPrefix bagID"
              .split(" "));

  @Override
  public void write(Iterator<Quad> quads) throws IOException {
    out.put("<?xml version=\"1.0\"?>\n<rdf:RDF xmlns:rdf=\"" + RDF.getURI() + "\">\n");
    Node openSubject = null;
    while (quads.hasNext()) {
      Quad quad = quads.next();
      if (GraphWriter.isNamed(quad)) {
        throw Terms.namedGraphIn("RDF/XML");
      }
      if (!quad.getSubject().equals(openSubject)) {
        out.put(openSubject == null ? "<rdf:Description" : "</rdf:Description>\n<rdf:Description");
        openSubject = quad.getSubject();
        reference("about", openSubject);
        out.put(">\n");
      }
      property(quad.getPredicate().getURI(), quad.getObject());
    }
    out.put(openSubject == null ? "</rdf:RDF>\n" : "</rdf:Description>\n</rdf:RDF>\n");
  }

  @SuppressWarnings("deprecation") // XML 1.0's older name rules are the ones that parsers apply.
  private void property(String predicate, Node value) throws IOException {
    int split = SplitIRI.splitXML10(predicate);
    String namespace = predicate.substring(0, split);
    String name = predicate.substring(split);
    if (name.isEmpty() || (namespace.equals(RDF.getURI()) && SYNTAX_NAMES.contains(name))) {
      throw inexpressible("the property <" + predicate + ">");
    }
    out.put("  <").put(name).put(" xmlns=\"").put(namespace, XML).put('"');
    if (!value.isLiteral()) {
      reference("resource", value);
      out.put("/>\n");
      return;
    }
    if (Terms.direction(value) != null) {
      throw inexpressible("a literal with a base direction");
    }
    if (!value.getLiteralLanguage().isEmpty()) {
      out.put(" xml:lang=\"").put(value.getLiteralLanguage(), XML).put('"');
    } else if (!Terms.isPlainString(value)) {
      out.put(" rdf:datatype=\"").put(Terms.datatype(value), XML).put('"');
    }
    out.put('>').put(value.getLiteralLexicalForm(), XML).put("</").put(name).put(">\n");
  }

  private void reference(String attribute, Node resource) throws IOException {
    if (resource.isURI()) {
      out.put(" rdf:").put(attribute).put("=\"").put(resource.getURI(), XML).put('"');
    } else if (resource.isBlank()) {
      out.put(" rdf:nodeID=\"").put(Terms.label(resource)).put('"');
    } else {
      throw inexpressible("a triple term");
    }
  }

  private static SqlibException inexpressible(String what) {
    return Terms.inexpressible("RDF/XML", what, "Turtle or N-Triples");
  }
}
