package org.sqlib.mcp;

import io.modelcontextprotocol.modern.McpSchema;
import java.util.List;
import java.util.Optional;
import org.sqlib.access.Caller;
import org.sqlib.spi.ErrorCode;
import org.sqlib.spi.SqlibException;

/** Decides which tools a caller has at an endpoint. What is not listed cannot be called. */
final class Toolbox {
  private final Catalogue catalogue;

  Toolbox(Catalogue catalogue) {
    this.catalogue = catalogue;
  }

  void requireServed(Caller caller, Endpoint endpoint) {
    catalogue.requireKnown(endpoint.toolsets());
    if (endpoint.slug() != null) {
      throw new SqlibException(ErrorCode.NOT_FOUND, "There is no such endpoint. Use /mcp.");
    }
  }

  List<McpSchema.Tool> list(Caller caller, Endpoint endpoint) {
    return catalogue.list(endpoint).map(Tool::definition).toList();
  }

  Optional<Tool> find(Caller caller, Endpoint endpoint, String name) {
    return catalogue.find(endpoint, name);
  }

  boolean offersOperation(Endpoint endpoint, String name) {
    return catalogue.offers(endpoint, name);
  }
}
