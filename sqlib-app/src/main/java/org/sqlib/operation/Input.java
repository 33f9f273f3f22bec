package org.sqlib.operation;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.base.Suppliers;
import java.util.function.Function;
import java.util.function.Supplier;
import org.sqlib.json.Json;
import org.sqlib.json.Schemas;

/**
 * What an operation takes: a JSON Schema, made when first needed, and the strict way to read it.
 */
public final class Input<Q> {
  record Nothing() {}

  static final Input<Nothing> NONE = of(Nothing.class);

  private final Supplier<ObjectNode> schema;
  private final Function<JsonNode, Q> reader;

  public Input(Supplier<ObjectNode> schema, Function<JsonNode, Q> reader) {
    this.schema = Suppliers.memoize(schema::get);
    this.reader = reader;
  }

  public static <Q> Input<Q> of(Class<Q> type) {
    return new Input<>(() -> Schemas.of(type), json -> Json.bind(json, type));
  }

  /** An object schema without references. It is shared: copy it before changing it. */
  public ObjectNode schema() {
    return schema.get();
  }

  public Q read(JsonNode json) {
    return reader.apply(json);
  }
}
