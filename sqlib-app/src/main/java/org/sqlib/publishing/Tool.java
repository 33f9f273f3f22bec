package org.sqlib.publishing;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import java.util.Objects;
import org.sqlib.store.Entity;
import org.sqlib.store.Version;

/**
 * A published tool. It is immutable, and stays the same object until something about it changes.
 */
public final class Tool {
  /** What joins a library's slug and a tool's name where all libraries' tools are listed. */
  public static final String SEPARATOR = "__";

  /** The longest tool name that MCP clients take. */
  private static final int MAX_QUALIFIED_NAME = 64;

  final Entity library;
  final Entity entity;
  final Version version;
  final Signature signature;
  private final String name;
  private final List<String> tags;
  private final ObjectNode inputSchema;

  Tool(
      Entity library,
      Entity entity,
      Version version,
      String name,
      List<String> tags,
      Signature signature) {
    this.library = library;
    this.entity = entity;
    this.version = version;
    this.name = name;
    this.tags = tags;
    this.signature = signature;
    inputSchema = InputSchemas.of(signature);
  }

  static int maxNameLength(Entity library) {
    return MAX_QUALIFIED_NAME - SEPARATOR.length() - String.valueOf(library.slug()).length();
  }

  public String slug() {
    return Objects.requireNonNull(library.slug());
  }

  public String name() {
    return name;
  }

  /** The id of the query or group. */
  public String entityId() {
    return entity.id();
  }

  /** The tool's own, else its query's description, else its query's name. */
  public String description() {
    String own = signature.definition.description();
    return own != null
        ? own
        : Objects.requireNonNullElse(entity.text("description"), entity.name());
  }

  /** The names of the query's tags. */
  public List<String> tags() {
    return tags;
  }

  public boolean writes() {
    return shape().writes();
  }

  public Shape shape() {
    return signature.shape;
  }

  /** Shared: copy it before changing it. */
  public ObjectNode inputSchema() {
    return inputSchema;
  }

  /** Whether this argument chooses the page. */
  public boolean pagesBy(String argument) {
    return signature.pages.takes(argument);
  }

  /** Whether the tool runs without this argument. */
  public boolean mayOmit(String argument) {
    return signature.mayBeLeftOut(argument);
  }
}
