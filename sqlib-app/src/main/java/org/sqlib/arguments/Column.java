package org.sqlib.arguments;

import com.fasterxml.jackson.databind.node.DecimalNode;
import com.fasterxml.jackson.databind.node.TextNode;
import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import java.math.BigDecimal;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.jena.graph.Node;
import org.apache.jena.sparql.core.Var;
import org.sqlib.json.Json;
import org.sqlib.query.TermReader;
import org.sqlib.query.ToolDefinition.Kind;
import org.sqlib.query.ToolDefinition.Parameter;
import org.sqlib.spi.SqlibException;

/** One column to read: {@code variable:kind}, or {@code variable=Heading:kind}. */
record Column(Var variable, String heading, Kind kind, TermReader reader) {
  private static final Pattern DECLARATION =
      Pattern.compile("\\??([\\p{L}\\p{N}_]+)(?:=(.+))?:(\\w+)");
  private static final Pattern NOT_PART_OF_A_NAME = Pattern.compile("[\\h\\v_?-]+");
  private static final Pattern SCIENTIFIC =
      Pattern.compile("[+-]?[0-9](\\.[0-9]{1,30})?[eE][+-]?[0-9]{1,3}");
  private static final Pattern MAYBE_THOUSANDS = Pattern.compile("[+-]?[1-9][0-9]{0,2}\\.[0-9]{3}");

  static List<Column> parseAll(String declarations, Map<String, String> prefixes) {
    List<Column> columns =
        Splitter.on(',')
            .trimResults()
            .splitToStream(declarations)
            .map(text -> parse(text, prefixes))
            .toList();
    if (columns.stream().map(Column::variable).distinct().count() < columns.size()) {
      throw SqlibException.invalid("'columns' names a variable twice. Name each once.");
    }
    return columns;
  }

  private static Column parse(String declaration, Map<String, String> prefixes) {
    Matcher parts = DECLARATION.matcher(declaration);
    if (!parts.matches()) {
      throw SqlibException.invalid(
          "'"
              + declaration
              + "' in 'columns' must have the form variable:kind or variable=Heading:kind.");
    }
    Kind kind;
    try {
      kind = Json.bind(TextNode.valueOf(parts.group(3)), Kind.class);
    } catch (SqlibException e) {
      throw e.in("The kind of '" + parts.group(1) + "'");
    }
    return new Column(
        Var.alloc(parts.group(1)),
        parts.group(2) == null ? parts.group(1) : parts.group(2),
        kind,
        new TermReader(Parameter.of(kind, parts.group(1), true, false), prefixes));
  }

  static String trim(String cell) {
    return CharMatcher.whitespace().trimFrom(cell);
  }

  boolean isNamedBy(String cell) {
    return plain(cell).equals(plain(heading));
  }

  /** {@code commaIsDecimal}: semicolons come from places where a point groups thousands. */
  Node read(String cell, boolean commaIsDecimal) {
    if ((kind == Kind.DECIMAL || kind == Kind.NUMBER)
        && commaIsDecimal
        && MAYBE_THOUSANDS.matcher(cell).matches()) {
      throw SqlibException.invalid(
          "In a file with semicolons this point may group thousands. Save the file with commas between cells.");
    }
    // Not for integers: a spreadsheet rounds a long identifier when it writes one this way.
    if (kind == Kind.DECIMAL && SCIENTIFIC.matcher(cell).matches()) {
      return reader.read(DecimalNode.valueOf(new BigDecimal(cell).stripTrailingZeros()));
    }
    return reader.read(
        TextNode.valueOf(kind == Kind.BOOLEAN ? cell.toLowerCase(Locale.ROOT) : cell));
  }

  private static String plain(String name) {
    return NOT_PART_OF_A_NAME.matcher(name).replaceAll("").toLowerCase(Locale.ROOT);
  }
}
