package org.sqlib.operation;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/**
 * Something a caller can do, declared once. The REST route, the MCP tool, its schema and the
 * OpenAPI entry all come from this.
 *
 * <p>A handler returns an {@link Answer}, a {@link Download} or a value to be written as JSON.
 *
 * @param name the tool's name and the OpenAPI operation id
 * @param input the query string of a GET or DELETE, otherwise the JSON body
 * @param nestsBody whether the tool takes the input under {@code body} rather than beside the path
 *     values
 * @param rawInput what else the route takes as its body
 */
public record Operation(
    String name,
    Route route,
    String description,
    Effect effect,
    Exposure exposure,
    Input<?> input,
    boolean nestsBody,
    Class<?> responseType,
    BiFunction<Call, JsonNode, Object> handler,
    @Nullable RawInput rawInput) {

  /** What an operation can do to the library or a store, whatever its arguments. */
  public enum Effect {
    READS,
    ADDS,
    /** Overwrites or deletes. */
    CHANGES
  }

  /** Who is offered the operation. */
  public enum Exposure {
    EVERYWHERE,
    REST_ONLY
  }

  /** A body that is not JSON, such as RDF or CSV. */
  public record RawInput(List<String> mediaTypes, BiFunction<Call, RawBody, Object> handler) {}

  public static OperationBuilder named(String name) {
    return new OperationBuilder(name);
  }

  public boolean writes() {
    return effect != Effect.READS;
  }

  public Object invoke(Call call, JsonNode arguments) {
    return handler.apply(admit(call), arguments);
  }

  public Object invoke(Call call, RawInput raw, RawBody body) {
    return raw.handler().apply(admit(call), body);
  }

  /** An operation that says it reads runs as a caller who cannot write, so the claim holds. */
  private Call admit(Call call) {
    if (!writes()) {
      return call.as(call.caller().asReadOnly());
    }
    call.caller().requireWritable();
    return call;
  }
}
