package org.sqlib.srl.syntax;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.sqlib.spi.BoundQuery;

/** Joins documents into one that means their union, changing as little of them as it can. */
public final class Concatenation {
  private final StringBuilder out = new StringBuilder();
  private final Set<String> labelsTaken = new HashSet<>();
  private boolean baseDeclared;

  private Concatenation() {}

  /** Each text must parse. */
  public static String of(List<String> texts) {
    Concatenation joined = new Concatenation();
    for (int number = 0; number < texts.size(); number++) {
      String text = texts.get(number);
      joined.append(text.startsWith("\ufeff") ? text.substring(1) : text, "_" + (number + 1));
    }
    return joined.out.toString();
  }

  private void append(String text, String suffix) {
    out.append(out.isEmpty() ? "" : "\n");
    if (baseDeclared) {
      out.append("BASE <").append(BoundQuery.DEFAULT_BASE).append(">\n");
      baseDeclared = false;
    }
    Map<String, String> labels = new HashMap<>();
    Lexer lexer = new Lexer(text);
    int copied = 0;
    for (Token token = lexer.next(); token.kind() != Token.Kind.END; token = lexer.next()) {
      baseDeclared |= token.is("BASE");
      if (token.kind() == Token.Kind.BLANK_NODE) {
        out.append(text, copied, token.start())
            .append("_:")
            .append(labels.computeIfAbsent(token.value(), label -> unused(label, suffix)));
        copied = token.end();
      }
    }
    out.append(text.substring(copied).stripTrailing()).append('\n');
  }

  private String unused(String label, String suffix) {
    String candidate = label;
    while (!labelsTaken.add(candidate)) {
      candidate += suffix;
    }
    return candidate;
  }
}
