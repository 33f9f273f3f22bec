package org.sqlib.bundle;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.sqlib.spi.SqlibException;

/**
 * A text under the {@code #+} comments that hold its metadata. One empty line may part the two.
 *
 * @param lines how many lines come before the text
 */
record Header(ObjectNode metadata, String text, int lines) {
  static final String MARK = "#+";

  static Header split(String file) {
    StringBuilder yaml = new StringBuilder();
    int start = 0;
    int lines = 0;
    while (file.startsWith(MARK, start)) {
      int end = file.indexOf('\n', start);
      end = end < 0 ? file.length() : end + 1;
      int indent = file.startsWith(" ", start + MARK.length()) ? 1 : 0;
      yaml.append(file, start + MARK.length() + indent, end);
      start = end;
      lines++;
    }
    if (lines > 0 && file.startsWith("\n", start)) {
      start++;
      lines++;
    }
    try {
      return new Header(Yaml.read(yaml.toString()), file.substring(start), lines);
    } catch (SqlibException e) {
      if (e.fields().get("column") instanceof Number column) {
        e.with("column", column.longValue() + MARK.length() + 1);
      }
      throw e;
    }
  }

  /** Refuses metadata that was written too low to be read, and would silently do nothing. */
  Header requireAtTop() {
    int line = lines == 0 ? firstMarkedComment(text) : 0;
    if (line > 0) {
      throw SqlibException.syntax("Move the #+ lines to the very top of the file.", line, 1);
    }
    return this;
  }

  /** The number of the first {@code #+} line among the leading comments, or 0. */
  private static int firstMarkedComment(String text) {
    List<String> leading =
        text.lines()
            .map(String::strip)
            .takeWhile(line -> line.isEmpty() || line.startsWith("#"))
            .toList();
    return IntStream.range(0, leading.size())
            .filter(index -> leading.get(index).startsWith(MARK))
            .findFirst()
            .orElse(-1)
        + 1;
  }

  static String join(ObjectNode metadata, String text) {
    if (metadata.isEmpty() && firstMarkedComment(text) == 0) {
      return text;
    }
    String yaml = Yaml.write(metadata);
    return Arrays.stream(yaml.substring(0, yaml.length() - 1).split("\n", -1))
        .map(line -> line.isEmpty() ? MARK : MARK + " " + line)
        .collect(Collectors.joining("\n", "", "\n\n" + text));
  }
}
