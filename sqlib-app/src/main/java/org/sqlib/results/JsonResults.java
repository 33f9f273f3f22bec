package org.sqlib.results;

import static org.sqlib.results.Escaping.QUOTED;
import static org.sqlib.results.Output.bytes;

import java.io.IOException;
import java.util.Iterator;
import java.util.List;
import org.apache.jena.graph.Node;
import org.apache.jena.graph.Triple;
import org.apache.jena.sparql.core.Var;
import org.apache.jena.sparql.engine.binding.Binding;

/** SPARQL 1.2 Query Results JSON. */
final class JsonResults implements TableWriter {
  private static final byte[] IRI = bytes("{\"type\":\"uri\",\"value\":\"");
  private static final byte[] LITERAL = bytes("{\"type\":\"literal\",\"value\":\"");
  private static final byte[] BLANK = bytes("{\"type\":\"bnode\",\"value\":\"");
  private static final byte[] LANGUAGE = bytes("\",\"xml:lang\":\"");
  private static final byte[] DATATYPE = bytes("\",\"datatype\":\"");

  private final Output out;

  JsonResults(Output out) {
    this.out = out;
  }

  @Override
  public void write(boolean truth) throws IOException {
    out.put("{\"head\":{},\"boolean\":" + truth + "}\n");
  }

  @Override
  public void write(List<Var> variables, Iterator<Binding> rows) throws IOException {
    out.put("{\"head\":{\"vars\":[");
    for (int i = 0; i < variables.size(); i++) {
      out.put(i == 0 ? "\"" : ",\"").put(variables.get(i).getVarName(), QUOTED).put('"');
    }
    out.put("]},\"results\":{\"bindings\":[");
    JsonRow row = new JsonRow(out, variables, this::term);
    for (boolean first = true; rows.hasNext(); first = false) {
      if (!first) {
        out.put(',');
      }
      row.write(rows.next());
    }
    out.put("]}}\n");
  }

  private void term(Node term) throws IOException {
    if (term.isURI()) {
      out.put(IRI).put(term.getURI(), QUOTED);
    } else if (term.isLiteral()) {
      literal(term);
    } else if (term.isBlank()) {
      out.put(BLANK).put(Terms.label(term));
    } else if (term.isTripleTerm()) {
      triple(term.getTriple());
      return;
    } else {
      throw Terms.notRdf(term);
    }
    out.put('"').put('}');
  }

  private void literal(Node literal) throws IOException {
    out.put(LITERAL).put(literal.getLiteralLexicalForm(), QUOTED);
    if (!literal.getLiteralLanguage().isEmpty()) {
      out.put(LANGUAGE).put(literal.getLiteralLanguage(), QUOTED);
      String direction = Terms.direction(literal);
      if (direction != null) {
        out.put("\",\"its:dir\":\"").put(direction);
      }
    } else if (!Terms.isPlainString(literal)) {
      out.put(DATATYPE).putRecurring(Terms.datatype(literal), QUOTED);
    }
  }

  private void triple(Triple triple) throws IOException {
    out.put("{\"type\":\"triple\",\"value\":{\"subject\":");
    term(triple.getSubject());
    out.put(",\"predicate\":");
    term(triple.getPredicate());
    out.put(",\"object\":");
    term(triple.getObject());
    out.put("}}");
  }
}
