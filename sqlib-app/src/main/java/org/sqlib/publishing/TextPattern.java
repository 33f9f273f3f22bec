package org.sqlib.publishing;

import com.google.re2j.Pattern;
import com.google.re2j.PatternSyntaxException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.regex.Matcher;
import org.sqlib.spi.SqlibException;

/** An author's pattern, matched in time linear in the text. */
final class TextPattern {
  private static final int MAX_LENGTH = 1000;
  private static final int MAX_EXPANDED_LENGTH = 10_000;
  private static final java.util.regex.Pattern PIECE =
      java.util.regex.Pattern.compile(
          "(?s)\\{(?:[0-9]{1,4},)?([0-9]{1,4}),?}|\\(\\?[imsU-]*\\)|\\\\Q.*?(?:\\\\E|$)|\\\\."
              + "|\\[\\^?]?(?:\\[:\\^?\\w+:]|\\\\.|[^]])*+]|.");

  private final Pattern pattern;

  TextPattern(String source) {
    if (source.length() > MAX_LENGTH || expandsTooFar(source)) {
      throw SqlibException.invalid(
          "'pattern' is too large. Shorten it, or lower its repeat counts.");
    }
    try {
      pattern = Pattern.compile(source);
    } catch (PatternSyntaxException e) {
      throw SqlibException.invalid(
          "'pattern' must be in RE2 syntax, which has no backreferences or lookaround: "
              + e.getDescription()
              + ".");
    }
  }

  boolean matches(String text) {
    return pattern.matches(text);
  }

  /** RE2/J writes repeats out, so {@code ((a{999}){999}){999}} would fill the heap. */
  private static boolean expandsTooFar(String source) {
    Deque<Long> enclosing = new ArrayDeque<>();
    long size = 0;
    long last = 0;
    for (Matcher piece = PIECE.matcher(source); piece.find() && size <= MAX_EXPANDED_LENGTH; ) {
      if (piece.group(1) != null) {
        long repeated = last * Math.max(1, Long.parseLong(piece.group(1)));
        size += repeated - last;
        last = repeated;
      } else if (piece.group().startsWith("(?") || piece.group().equals("\\Q\\E")) {
        // These match nothing, so a repeat after one applies to what came before.
        size++;
      } else if (piece.group().equals("(")) {
        enclosing.push(size);
        last = 0;
      } else if (piece.group().equals(")") && !enclosing.isEmpty()) {
        last = size - enclosing.pop();
      } else {
        size++;
        last = "*+?".contains(piece.group()) ? last + 1 : 1;
      }
    }
    return size > MAX_EXPANDED_LENGTH;
  }
}
