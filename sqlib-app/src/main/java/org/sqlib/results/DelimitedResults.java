package org.sqlib.results;

import java.io.IOException;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.apache.jena.graph.Node;
import org.apache.jena.sparql.core.Var;
import org.apache.jena.sparql.engine.binding.Binding;

/** SPARQL 1.2 Query Results CSV and TSV. */
abstract class DelimitedResults implements TableWriter {
  private static final Pattern NUMBER =
      Pattern.compile("[+-]?(([0-9]++(\\.[0-9]*+)?|\\.[0-9]++)([eE][+-]?[0-9]++)?|INF)");

  final Output out;
  private final char separator;
  private final String endOfLine;
  private final String variableMark;

  private DelimitedResults(Output out, char separator, String endOfLine, String variableMark) {
    this.out = out;
    this.separator = separator;
    this.endOfLine = endOfLine;
    this.variableMark = variableMark;
  }

  abstract void cell(Node term) throws IOException;

  /** The standard leaves ASK out; this is the header that Jena writes and reads. */
  @Override
  public final void write(boolean truth) throws IOException {
    out.put(variableMark + "_askResult" + endOfLine + truth + endOfLine);
  }

  @Override
  public final void write(List<Var> variables, Iterator<Binding> rows) throws IOException {
    List<String> names = variables.stream().map(name -> variableMark + name.getVarName()).toList();
    out.put(String.join(String.valueOf(separator), names)).put(endOfLine);
    while (rows.hasNext()) {
      Binding row = rows.next();
      for (int i = 0; i < variables.size(); i++) {
        if (i > 0) {
          out.put(separator);
        }
        Node term = row.get(variables.get(i));
        if (term != null) {
          cell(term);
        }
      }
      out.put(endOfLine);
    }
  }

  private static boolean looksLikeFormula(String text) {
    return !text.isEmpty()
        && "=+-@\t\r".indexOf(text.charAt(0)) >= 0
        && !NUMBER.matcher(text).matches();
  }

  static final class Csv extends DelimitedResults {
    private final boolean forSpreadsheet;

    Csv(Output out, boolean forSpreadsheet) {
      super(out, ',', "\r\n", "");
      this.forSpreadsheet = forSpreadsheet;
    }

    @Override
    void cell(Node term) throws IOException {
      String plain = TurtleTerms.plainText(term);
      String text = forSpreadsheet && looksLikeFormula(plain) ? "'" + plain : plain;
      if (needsQuotes(text)) {
        out.put('"').put(text, Escaping.CSV).put('"');
      } else {
        out.put(text);
      }
    }

    /** Some spreadsheets also split at a semicolon or a tab, and a formula could follow it. */
    private static boolean needsQuotes(String text) {
      for (int i = 0; i < text.length(); i++) {
        char c = text.charAt(i);
        if (c <= ';' && (c == '"' || c == ',' || c == ';' || c < ' ')) {
          return true;
        }
      }
      return text.isEmpty();
    }
  }

  static final class Tsv extends DelimitedResults {
    private final TurtleTerms terms;

    Tsv(Output out) {
      super(out, '\t', "\n", "?");
      this.terms = new TurtleTerms(out, Map.of(), true);
    }

    @Override
    void cell(Node term) throws IOException {
      if (term.isLiteral() && looksLikeFormula(term.getLiteralLexicalForm())) {
        // Turtle's escape gives a SPARQL client the same literal.
        String text = term.getLiteralLexicalForm();
        out.put('"').put(Escaping.unicode(text.charAt(0)));
        out.put(text.substring(1), Escaping.QUOTED).put('"');
        terms.literalSuffix(term);
      } else {
        terms.write(term);
      }
    }
  }
}
