package org.sqlib.arguments;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;
import org.sqlib.spi.SqlibException;

/**
 * The row of a spreadsheet that names its columns.
 *
 * @param line counted from 1
 * @param positions where each wanted column stands
 */
record Header(int line, char separator, int width, List<Integer> positions) {
  private static final List<Character> SEPARATORS = List.of(',', ';', '\t', '|');

  static Header in(List<String> lines, List<Column> columns) {
    for (int at = 0; at < lines.size(); at++) {
      for (char separator : SEPARATORS) {
        Header header = of(at + 1, separator, cells(lines.get(at), separator), columns);
        if (header != null) {
          return header;
        }
      }
    }
    throw SqlibException.invalid(
        "No row names all the columns %s. The file begins: %s"
            .formatted(
                columns.stream().map(Column::heading).toList(),
                StringUtils.abbreviate(
                    lines.stream()
                        .filter(line -> !line.isBlank())
                        .findFirst()
                        .orElse("(it is empty)"),
                    200)));
  }

  CSVFormat format() {
    return format(separator);
  }

  /** Joined exports and printed pages repeat it. One column alone could be a value. */
  boolean isRepeatedBy(CSVRecord cells, List<Column> columns) {
    return columns.size() > 1
        && IntStream.range(0, columns.size())
            .allMatch(
                at ->
                    positions.get(at) < cells.size()
                        && columns.get(at).isNamedBy(cells.get(positions.get(at))));
  }

  private static CSVFormat format(char separator) {
    return CSVFormat.DEFAULT
        .builder()
        .setDelimiter(separator)
        .setIgnoreSurroundingSpaces(true)
        .get();
  }

  private static @Nullable Header of(
      int line, char separator, List<String> cells, List<Column> columns) {
    List<List<Integer>> places =
        columns.stream()
            .map(
                column ->
                    IntStream.range(0, cells.size())
                        .filter(at -> column.isNamedBy(cells.get(at)))
                        .boxed()
                        .toList())
            .toList();
    if (places.stream().anyMatch(List::isEmpty)) {
      return null;
    }
    for (int at = 0; at < columns.size(); at++) {
      if (places.get(at).size() > 1) {
        throw SqlibException.invalid(
            "Line %d has two columns named '%s'. Rename one."
                .formatted(line, columns.get(at).heading()));
      }
    }
    return new Header(line, separator, cells.size(), places.stream().map(p -> p.get(0)).toList());
  }

  private static List<String> cells(String line, char separator) {
    try (CSVParser parser = CSVParser.parse(line, format(separator))) {
      return parser.stream().findFirst().map(CSVRecord::toList).orElse(List.of());
    } catch (IOException | UncheckedIOException notWithThisSeparator) {
      return List.of();
    }
  }
}
