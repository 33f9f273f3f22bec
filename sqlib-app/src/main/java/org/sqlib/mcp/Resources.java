package org.sqlib.mcp;

import io.modelcontextprotocol.modern.McpSchema;
import io.modelcontextprotocol.modern.server.McpRequestContext;
import io.modelcontextprotocol.modern.server.McpSyncResponse;
import io.modelcontextprotocol.modern.server.feature.McpSyncResource;
import io.modelcontextprotocol.modern.server.feature.McpSyncResourceRepository;
import io.modelcontextprotocol.modern.server.feature.ResourcesPage;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.sqlib.mcp.McpAdditions.Document;
import org.sqlib.mcp.McpAdditions.View;

/** Views, at every endpoint, and documents, where the catalogue is. */
final class Resources implements McpSyncResourceRepository {
  private record Entry(
      McpSchema.Resource listing, String text, Predicate<String> answersTo, boolean everywhere) {}

  private final List<Entry> entries = new ArrayList<>();
  private final Catalogue catalogue;

  Resources(List<Document> documents, List<View> views, Catalogue catalogue) {
    this.catalogue = catalogue;
    for (Document document : documents) {
      var listing =
          McpSchema.Resource.builder(document.uri(), document.name())
              .description(document.description())
              .mimeType(document.mimeType());
      entries.add(new Entry(listing.build(), document.text(), document.uri()::equals, false));
    }
    for (View view : views) {
      var listing =
          McpSchema.Resource.builder(view.uri(), view.name())
              .description(view.description())
              .mimeType(Apps.MIME_TYPE)
              .meta(view.meta());
      entries.add(
          new Entry(listing.build(), view.html(), view.answersTo().or(view.uri()::equals), true));
    }
  }

  @Override
  public ResourcesPage list(McpRequestContext context, @Nullable String cursor) {
    return ResourcesPage.of(offered(context).map(Entry::listing).toList());
  }

  @Override
  public @Nullable McpSyncResource find(McpRequestContext context, String uri) {
    return offered(context)
        .filter(entry -> entry.answersTo().test(uri))
        .findFirst()
        .map(
            entry ->
                McpSyncResource.of((same, request) -> McpSyncResponse.result(read(entry, uri))))
        .orElse(null);
  }

  private Stream<Entry> offered(McpRequestContext context) {
    boolean withDocuments = catalogue.isAt(Exchange.of(context).endpoint());
    return entries.stream().filter(entry -> withDocuments || entry.everywhere());
  }

  private static McpSchema.ReadResourceResult read(Entry entry, String uri) {
    var contents =
        McpSchema.TextResourceContents.builder(uri, entry.text())
            .mimeType(entry.listing().mimeType())
            .meta(entry.listing().meta());
    return McpSchema.ReadResourceResult.builder(List.of(contents.build()))
        .ttlMs(0)
        .cacheScope(McpSchema.CacheScope.PRIVATE)
        .build();
  }
}
