package org.sqlib.results;

import static org.sqlib.results.Escaping.XML;
import static org.sqlib.results.Output.bytes;

import java.io.IOException;
import java.util.Iterator;
import java.util.List;
import org.apache.jena.graph.Node;
import org.apache.jena.graph.Triple;
import org.apache.jena.sparql.core.Var;
import org.apache.jena.sparql.engine.binding.Binding;

/** SPARQL 1.2 Query Results XML. */
final class XmlResults implements TableWriter {
  private static final byte[] START =
      bytes("<?xml version=\"1.0\"?>\n<sparql xmlns=\"http://www.w3.org/2005/sparql-results#\">");
  private static final String DIRECTION =
      " xmlns:its=\"http://www.w3.org/2005/11/its\" its:version=\"2.0\" its:dir=\"";

  private final Output out;

  XmlResults(Output out) {
    this.out = out;
  }

  @Override
  public void write(boolean truth) throws IOException {
    out.put(START).put("<head/><boolean>" + truth + "</boolean></sparql>\n");
  }

  @Override
  public void write(List<Var> variables, Iterator<Binding> rows) throws IOException {
    out.put(START).put("<head>");
    for (Var variable : variables) {
      out.put("<variable name=\"").put(variable.getVarName(), XML).put("\"/>");
    }
    out.put("</head><results>\n");
    while (rows.hasNext()) {
      Binding row = rows.next();
      out.put("<result>");
      for (Var variable : variables) {
        Node term = row.get(variable);
        if (term != null) {
          out.put("<binding name=\"").put(variable.getVarName(), XML).put('"').put('>');
          term(term);
          out.put("</binding>");
        }
      }
      out.put("</result>\n");
    }
    out.put("</results></sparql>\n");
  }

  private void term(Node term) throws IOException {
    if (term.isURI()) {
      out.put("<uri>").put(term.getURI(), XML).put("</uri>");
    } else if (term.isLiteral()) {
      literal(term);
    } else if (term.isBlank()) {
      out.put("<bnode>").put(Terms.label(term)).put("</bnode>");
    } else if (term.isTripleTerm()) {
      Triple triple = term.getTriple();
      out.put("<triple><subject>");
      term(triple.getSubject());
      out.put("</subject><predicate>");
      term(triple.getPredicate());
      out.put("</predicate><object>");
      term(triple.getObject());
      out.put("</object></triple>");
    } else {
      throw Terms.notRdf(term);
    }
  }

  private void literal(Node literal) throws IOException {
    out.put("<literal");
    if (!literal.getLiteralLanguage().isEmpty()) {
      out.put(" xml:lang=\"").put(literal.getLiteralLanguage(), XML).put('"');
      String direction = Terms.direction(literal);
      if (direction != null) {
        out.put(DIRECTION).put(direction).put('"');
      }
    } else if (!Terms.isPlainString(literal)) {
      out.put(" datatype=\"").put(Terms.datatype(literal), XML).put('"');
    }
    out.put('>').put(literal.getLiteralLexicalForm(), XML).put("</literal>");
  }
}
