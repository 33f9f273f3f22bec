package org.sqlib.mcp;

import io.modelcontextprotocol.modern.McpSchema;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.sqlib.access.Caller;
import org.sqlib.spi.ErrorCode;
import org.sqlib.spi.SqlibException;

/** Decides which tools a caller has at an endpoint. What is not listed cannot be called. */
final class Toolbox {
  private final Catalogue catalogue;
  private final @Nullable Publications publications;

  Toolbox(Catalogue catalogue, @Nullable Publications publications) {
    this.catalogue = catalogue;
    this.publications = publications;
  }

  void requireServed(Caller caller, Endpoint endpoint) {
    catalogue.requireKnown(endpoint.toolsets());
    String library = endpoint.slug();
    if (library == null) {
      return;
    }
    if (publications == null) {
      throw new SqlibException(
          ErrorCode.NOT_FOUND, "This server gives libraries no endpoints of their own. Use /mcp.");
    }
    publications.requireLibrary(caller, library);
  }

  List<McpSchema.Tool> list(Caller caller, Endpoint endpoint) {
    return Stream.concat(catalogue.list(endpoint), published(caller, endpoint))
        .map(McpTool::definition)
        .toList();
  }

  /** The part of the list that can change while the server runs. */
  Stream<McpTool> published(Caller caller, Endpoint endpoint) {
    return publications == null ? Stream.empty() : publications.list(caller, endpoint);
  }

  Optional<McpTool> find(Caller caller, Endpoint endpoint, String name) {
    Optional<McpTool> own = catalogue.find(endpoint, name);
    return own.isPresent() || publications == null
        ? own
        : publications.find(caller, endpoint, name);
  }

  boolean offersOperation(Endpoint endpoint, String name) {
    return catalogue.offers(endpoint, name);
  }
}
