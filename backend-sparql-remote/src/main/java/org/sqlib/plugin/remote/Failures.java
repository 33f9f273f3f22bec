package org.sqlib.plugin.remote;

import java.net.SocketTimeoutException;
import java.util.List;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.apache.hc.client5.http.ConnectTimeoutException;
import org.sqlib.spi.ErrorCode;
import org.sqlib.spi.SqlibException;

/**
 * Words one backend's failures. Whatever the server said passes through here, and loses its secrets
 * and stack traces. Causes are not kept, since a parser's exception quotes its input.
 */
final class Failures {
  private static final int MAX_QUOTE = 600;
  private static final Pattern STACK_FRAME =
      Pattern.compile("(?m)^[ \\t]++(at \\S+\\(.*|\\.\\.\\. \\d+ .*)$");
  private static final Pattern SPACE = Pattern.compile("[\\s\\p{Cntrl}]+");
  private static final Pattern TIMEOUT =
      Pattern.compile(
          "TimeoutException|TimeLimitExceeded|S1TAT|timed out|due to timeout",
          Pattern.CASE_INSENSITIVE);

  private final String backendName;
  private final Supplier<List<String>> secrets;

  Failures(String backendName, Supplier<List<String>> secrets) {
    this.backendName = backendName;
    this.secrets = secrets;
  }

  static boolean mentionsTimeout(String message) {
    return TIMEOUT.matcher(message).find();
  }

  /** The server's own message is the start of what it said. */
  SqlibException quotingStart(boolean timeout, String what, String said) {
    String text = clean(said);
    boolean isLong = text.codePointCount(0, text.length()) > MAX_QUOTE;
    return of(
        timeout,
        what,
        isLong ? text.substring(0, text.offsetByCodePoints(0, MAX_QUOTE)) + "…" : text);
  }

  /** The server's own message, if there is one, was appended to a half-sent result. */
  SqlibException quotingEnd(String what, String said) {
    String text = clean(said);
    boolean isLong = text.codePointCount(0, text.length()) > MAX_QUOTE;
    String end =
        isLong ? "…" + text.substring(text.offsetByCodePoints(text.length(), -MAX_QUOTE)) : text;
    return of(mentionsTimeout(end), clean(what), end);
  }

  SqlibException because(String what) {
    return of(false, clean(what), "");
  }

  SqlibException ofConnection(String what, Exception cause) {
    if (cause instanceof SocketTimeoutException && !(cause instanceof ConnectTimeoutException)) {
      return of(true, "did not answer before the deadline", "");
    }
    String reason = cause.getClass().getSimpleName();
    return quotingStart(
        false, what, cause.getMessage() == null ? reason : reason + ": " + cause.getMessage());
  }

  private SqlibException of(boolean timeout, String what, String quote) {
    return new SqlibException(
        timeout ? ErrorCode.DEADLINE_EXCEEDED : ErrorCode.BACKEND_FAILED,
        "The backend '" + backendName + "' " + what + (quote.isEmpty() ? "." : ": " + quote));
  }

  private String clean(String said) {
    String text = said;
    for (String secret : secrets.get()) {
      text = secret.isEmpty() ? text : text.replace(secret, "[secret]");
    }
    return SPACE.matcher(STACK_FRAME.matcher(text).replaceAll("")).replaceAll(" ").strip();
  }
}
