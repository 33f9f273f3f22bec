package org.sqlib.results;

import static org.sqlib.results.Escaping.QUOTED;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.jena.atlas.iterator.PeekIterator;
import org.apache.jena.graph.Node;
import org.apache.jena.sparql.core.Quad;
import org.apache.jena.vocabulary.RDF;

/** JSON-LD without a context: a node object for each run of statements about one subject. */
record JsonLdGraph(Output out) implements GraphWriter {
  private static final int MAX_STATEMENTS_PER_OBJECT = 1000;

  @Override
  public void write(Iterator<Quad> statements) throws IOException {
    PeekIterator<Quad> quads = PeekIterator.create(statements);
    out.put("{\"@graph\":[");
    for (boolean first = true; quads.hasNext(); first = false) {
      out.put(first ? "\n" : ",\n");
      Quad start = quads.peek();
      if (GraphWriter.isNamed(start)) {
        openObject(start.getGraph());
        out.put(",\"@graph\":[");
        node(start.getSubject(), takeRun(quads));
        out.put("]}");
      } else {
        node(start.getSubject(), takeRun(quads));
      }
    }
    out.put("\n]}\n");
  }

  private static Map<String, List<Node>> takeRun(PeekIterator<Quad> quads) {
    Quad start = quads.peek();
    Map<String, List<Node>> valuesByKey = new LinkedHashMap<>();
    for (int taken = 0;
        taken < MAX_STATEMENTS_PER_OBJECT
            && quads.hasNext()
            && quads.peek().getSubject().equals(start.getSubject())
            && Objects.equals(quads.peek().getGraph(), start.getGraph());
        taken++) {
      Quad quad = quads.next();
      boolean isType = quad.getPredicate().equals(RDF.Nodes.type) && quad.getObject().isURI();
      valuesByKey
          .computeIfAbsent(
              isType ? "@type" : quad.getPredicate().getURI(), key -> new ArrayList<>())
          .add(quad.getObject());
    }
    return valuesByKey;
  }

  private void node(Node subject, Map<String, List<Node>> valuesByKey) throws IOException {
    openObject(subject);
    for (var property : valuesByKey.entrySet()) {
      out.put(",\"").put(property.getKey(), QUOTED).put("\":");
      char before = '[';
      for (Node value : property.getValue()) {
        out.put(before);
        before = ',';
        if (property.getKey().equals("@type")) {
          out.put('"').put(value.getURI(), QUOTED).put('"');
        } else if (value.isLiteral()) {
          literal(value);
        } else {
          openObject(value);
          out.put('}');
        }
      }
      out.put(']');
    }
    out.put('}');
  }

  private void openObject(Node resource) throws IOException {
    if (resource.isTripleTerm()) {
      throw Terms.inexpressible("JSON-LD", "a triple term", "Turtle or TriG");
    }
    out.put("{\"@id\":\"").put(TurtleTerms.plainText(resource), QUOTED).put('"');
  }

  private void literal(Node literal) throws IOException {
    out.put("{\"@value\":\"").put(literal.getLiteralLexicalForm(), QUOTED);
    if (!literal.getLiteralLanguage().isEmpty()) {
      out.put("\",\"@language\":\"").put(literal.getLiteralLanguage(), QUOTED);
      String direction = Terms.direction(literal);
      if (direction != null) {
        out.put("\",\"@direction\":\"").put(direction);
      }
    } else if (!Terms.isPlainString(literal)) {
      out.put("\",\"@type\":\"").put(Terms.datatype(literal), QUOTED);
    }
    out.put("\"}");
  }
}
