package org.sqlib.operation;

import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.sqlib.access.Caller;
import org.sqlib.spi.Cancellation;
import org.sqlib.spi.SqlibException;

/**
 * One call, as any door hands it over.
 *
 * @param pathValues the route's path parameters, decoded
 * @param ifMatch the revision that the caller expects, as an {@code If-Match} value
 * @param cancellation fires when the caller leaves or cancels
 * @param traceHeaders the W3C trace context that the call arrived with
 */
public record Call(
    Caller caller,
    Map<String, String> pathValues,
    @Nullable String ifMatch,
    Cancellation cancellation,
    Map<String, String> traceHeaders) {

  public static Call by(Caller caller) {
    return new Call(caller, Map.of(), null, new Cancellation(), Map.of());
  }

  public Call as(Caller other) {
    return new Call(other, pathValues, ifMatch, cancellation, traceHeaders);
  }

  public Call cancelledBy(Cancellation other) {
    return new Call(caller, pathValues, ifMatch, other, traceHeaders);
  }

  public String path(String name) {
    return Objects.requireNonNull(pathValues.get(name), name);
  }

  public String id() {
    return path("id");
  }

  public int version() {
    String text = path("version");
    if (!text.matches("[0-9]{1,9}")) {
      throw SqlibException.invalid("version must be a number such as 1, not '" + text + "'.");
    }
    return Integer.parseInt(text);
  }
}
