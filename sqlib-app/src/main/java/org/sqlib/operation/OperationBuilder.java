package org.sqlib.operation;

import java.util.List;
import java.util.Objects;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.sqlib.operation.Operation.Effect;
import org.sqlib.operation.Operation.Exposure;
import org.sqlib.operation.Operation.RawInput;

/** Declares an {@link Operation}. It only reads unless it says otherwise. */
public final class OperationBuilder {
  private final String name;
  private @Nullable Route route;
  private @Nullable String description;
  private Effect effect = Effect.READS;
  private Exposure exposure = Exposure.EVERYWHERE;
  private boolean nestsBody;
  private Class<?> responseType = Object.class;
  private @Nullable RawInput rawInput;

  OperationBuilder(String name) {
    this.name = name;
  }

  public OperationBuilder get(String path) {
    return at(new Route("GET", path, 200));
  }

  public OperationBuilder post(String path) {
    return at(new Route("POST", path, 200));
  }

  /** A POST that adds something and answers 201. */
  public OperationBuilder creates(String path) {
    return at(new Route("POST", path, 201)).effect(Effect.ADDS);
  }

  public OperationBuilder put(String path) {
    return at(new Route("PUT", path, 200)).effect(Effect.CHANGES);
  }

  public OperationBuilder patch(String path) {
    return at(new Route("PATCH", path, 200)).effect(Effect.CHANGES);
  }

  public OperationBuilder delete(String path) {
    return at(new Route("DELETE", path, 204)).effect(Effect.CHANGES);
  }

  private OperationBuilder at(Route route) {
    this.route = route;
    return this;
  }

  public OperationBuilder effect(Effect effect) {
    this.effect = effect;
    return this;
  }

  public OperationBuilder exposure(Exposure exposure) {
    this.exposure = exposure;
    return this;
  }

  public OperationBuilder describedAs(String description) {
    this.description = description;
    return this;
  }

  public OperationBuilder nestingBody() {
    nestsBody = true;
    return this;
  }

  public OperationBuilder returning(Class<?> responseType) {
    this.responseType = responseType;
    return this;
  }

  public OperationBuilder orRawBody(
      List<String> mediaTypes, BiFunction<Call, RawBody, Object> handler) {
    rawInput = new RawInput(mediaTypes, handler);
    return this;
  }

  public Operation handle(Function<Call, Object> handler) {
    return handle(Input.NONE, (call, nothing) -> handler.apply(call));
  }

  public <Q> Operation handle(Class<Q> requestType, BiFunction<Call, Q, Object> handler) {
    return handle(Input.of(requestType), handler);
  }

  public <Q> Operation handle(Input<Q> input, BiFunction<Call, Q, Object> handler) {
    return new Operation(
        name,
        Objects.requireNonNull(route, "route"),
        Objects.requireNonNull(description, "description"),
        effect,
        exposure,
        input,
        nestsBody,
        responseType,
        (call, arguments) -> handler.apply(call, input.read(arguments)),
        rawInput);
  }
}
