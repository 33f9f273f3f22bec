package org.sqlib.results;

import java.io.IOException;
import java.math.BigDecimal;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.jena.datatypes.xsd.XSDDatatype;
import org.apache.jena.graph.Node;
import org.apache.jena.sparql.core.Var;
import org.apache.jena.sparql.engine.binding.Binding;
import org.jspecify.annotations.Nullable;

/** One JSON object a line. Numbers and booleans are JSON's own; every other value is a string. */
final class PlainRows implements TableWriter {
  private static final Pattern JSON_NUMBER =
      Pattern.compile("-?(0|[1-9][0-9]*)(\\.[0-9]+)?([eE][+-]?[0-9]+)?");
  private static final Set<String> NUMERIC_TYPES =
      Stream.of(
              "integer decimal double float long int short byte nonNegativeInteger positiveInteger"
                  .concat(" nonPositiveInteger negativeInteger unsignedLong unsignedInt")
                  .concat(" unsignedShort unsignedByte")
                  .split(" "))
          .map(name -> XSDDatatype.XSD + "#" + name)
          .collect(Collectors.toUnmodifiableSet());

  private final Output out;

  PlainRows(Output out) {
    this.out = out;
  }

  @Override
  public void write(boolean truth) throws IOException {
    out.put("{\"boolean\":" + truth + "}\n");
  }

  @Override
  public void write(List<Var> variables, Iterator<Binding> rows) throws IOException {
    JsonRow row = new JsonRow(out, variables, this::value);
    while (rows.hasNext()) {
      row.write(rows.next());
      out.put('\n');
    }
  }

  private void value(Node term) throws IOException {
    String bare = term.isLiteral() ? bareValue(term) : null;
    if (bare != null) {
      out.put(bare);
    } else {
      out.put('"').put(TurtleTerms.plainText(term), Escaping.QUOTED).put('"');
    }
  }

  private static @Nullable String bareValue(Node literal) {
    String text = literal.getLiteralLexicalForm();
    String type = Terms.datatype(literal);
    if (NUMERIC_TYPES.contains(type)) {
      if (Terms.isPlainInteger(text) || JSON_NUMBER.matcher(text).matches()) {
        return text;
      }
      return respelt(text);
    }
    if (type.equals(XSDDatatype.XSDboolean.getURI())) {
      return switch (text) {
        case "true", "1" -> "true";
        case "false", "0" -> "false";
        default -> null;
      };
    }
    return null;
  }

  /** JSON's spelling of a number such as +1, 007 or .5; there is none for INF or NaN. */
  private static @Nullable String respelt(String number) {
    try {
      return new BigDecimal(number).toString();
    } catch (NumberFormatException notFinite) {
      return null;
    }
  }
}
