package org.sqlib.arguments;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Throwables;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.UncheckedIOException;
import java.nio.charset.CharacterCodingException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.input.BOMInputStream;
import org.apache.commons.lang3.StringUtils;
import org.apache.jena.sparql.algebra.Table;
import org.apache.jena.sparql.algebra.table.TableData;
import org.apache.jena.sparql.engine.binding.Binding;
import org.apache.jena.sparql.engine.binding.BindingBuilder;
import org.jspecify.annotations.Nullable;
import org.sqlib.spi.ErrorCode;
import org.sqlib.spi.SqlibException;

/**
 * Reads argument rows from CSV or TSV. The caller names the columns, so the header is the first row
 * that holds those names, whatever stands above it and whichever separator it uses.
 */
final class Spreadsheet {
  private static final int HEADER_WITHIN_CHARACTERS = 1 << 16;
  private static final String HOW_TO_NAME_COLUMNS =
      "Name the columns and their kinds in the URL, such as ?columns=city:iri,year:integer.";

  private final @Nullable String declared;
  private final Map<String, String> prefixes;
  private final int maxRows;

  /** Without {@code declared} columns, only SPARQL's own TSV says what its cells are. */
  Spreadsheet(@Nullable String declared, Map<String, String> prefixes, int maxRows) {
    this.declared = declared;
    this.prefixes = prefixes;
    this.maxRows = maxRows;
  }

  Table read(InputStream bytes) throws IOException {
    var text =
        new BufferedReader(
            new InputStreamReader(
                BOMInputStream.builder().setInputStream(bytes).get(), UTF_8.newDecoder()));
    try {
      List<String> firstLines = peek(text);
      if (declared == null) {
        List<Column> columns = columnsOfResults(firstLines);
        return rows(
            text,
            CSVFormat.TDF.builder().setQuote(null).get(),
            columns,
            Header.in(firstLines, columns));
      }
      List<Column> columns = Column.parseAll(declared, prefixes);
      Header header = Header.in(firstLines, columns);
      return rows(text, header.format(), columns, header);
    } catch (CharacterCodingException e) {
      throw notUtf8();
    } catch (UncheckedIOException e) {
      throw e.getCause() instanceof CharacterCodingException
          ? notUtf8()
          : SqlibException.invalid(
              "The quotes in this file do not pair up: "
                  + Throwables.getRootCause(e).getMessage()
                  + ".");
    }
  }

  static SqlibException tooManyRows(int maxRows) {
    return new SqlibException(
        ErrorCode.TOO_LARGE,
        "An argument set holds at most " + maxRows + " rows (limits.argumentRows).");
  }

  private static SqlibException notUtf8() {
    return SqlibException.invalid("The file is not UTF-8. Save it again as 'CSV UTF-8'.");
  }

  private static List<String> peek(BufferedReader text) throws IOException {
    char[] start = new char[HEADER_WITHIN_CHARACTERS];
    text.mark(start.length + 1);
    int length = IOUtils.read(text, start);
    text.reset();
    return new String(start, 0, length).lines().toList();
  }

  private List<Column> columnsOfResults(List<String> lines) {
    if (lines.isEmpty() || !lines.get(0).startsWith("?")) {
      throw SqlibException.invalid(
          "A spreadsheet does not say what its cells are. " + HOW_TO_NAME_COLUMNS);
    }
    return Column.parseAll(lines.get(0).replace("\t", ":term,") + ":term", prefixes);
  }

  private Table rows(BufferedReader text, CSVFormat format, List<Column> columns, Header header)
      throws IOException {
    for (int line = 0; line < header.line(); line++) {
      text.readLine();
    }
    List<Binding> rows = new ArrayList<>();
    try (CSVParser parser = format.parse(text)) {
      for (CSVRecord cells : parser) {
        long line = header.line() + parser.getCurrentLineNumber();
        if (!header.isRepeatedBy(cells, columns)) {
          addRow(rows, cells, columns, header, line);
        }
      }
    }
    return new TableData(columns.stream().map(Column::variable).toList(), rows);
  }

  private void addRow(
      List<Binding> rows, CSVRecord cells, List<Column> columns, Header header, long line) {
    if (cells.stream().allMatch(cell -> Column.trim(cell).isEmpty())) {
      return;
    }
    if (cells.stream().skip(header.width()).anyMatch(cell -> !cell.isBlank())) {
      throw SqlibException.invalid(
              "Line %d has more cells than the header. Quote a value that holds the separator."
                  .formatted(line))
          .with("line", line);
    }
    BindingBuilder row = Binding.builder();
    for (int at = 0; at < columns.size(); at++) {
      Column column = columns.get(at);
      int position = header.positions().get(at);
      if (position >= cells.size()) {
        throw SqlibException.invalid(
                "Line %d ends before the column '%s'. Remove notes below the table; leave a cell empty for no value."
                    .formatted(line, column.heading()))
            .with("line", line);
      }
      String cell = Column.trim(cells.get(position));
      try {
        if (!cell.isEmpty()) {
          row.add(column.variable(), column.read(cell, header.separator() == ';'));
        }
      } catch (SqlibException e) {
        throw e.in(
                "Line %d, column '%s', value '%s'"
                    .formatted(line, column.heading(), StringUtils.abbreviate(cell, 60)))
            .with("line", line);
      }
    }
    if (row.isEmpty()) {
      throw SqlibException.invalid(
              "Line " + line + " has no value in the named columns. Fill it in, or remove it.")
          .with("line", line);
    }
    if (rows.size() == maxRows) {
      throw tooManyRows(maxRows);
    }
    rows.add(row.build());
  }
}
