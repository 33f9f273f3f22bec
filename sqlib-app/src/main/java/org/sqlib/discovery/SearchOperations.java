package org.sqlib.discovery;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;
import org.sqlib.access.Caller;
import org.sqlib.discovery.search.Audience;
import org.sqlib.discovery.search.Entry;
import org.sqlib.discovery.search.SearchIndex.Found;
import org.sqlib.discovery.search.Selection;
import org.sqlib.library.BackendKind;
import org.sqlib.library.DefaultBackend;
import org.sqlib.library.LibraryKind;
import org.sqlib.library.Lookup;
import org.sqlib.operation.Call;
import org.sqlib.operation.Operation;
import org.sqlib.operation.Page;
import org.sqlib.operation.Paging;
import org.sqlib.spi.SqlibException;
import org.sqlib.store.Entity;

/** Searching and listing the catalogue. */
public final class SearchOperations {
  private static final int DEFAULT_HITS = 10;
  private static final int DEEPEST_HIT = 2000;
  private static final int MAX_QUESTION = 2000;
  private static final int SHORT_DESCRIPTION = 240;

  record Search(
      String query,
      @Nullable List<String> kinds,
      @Nullable String libraryId,
      @Nullable String backendId,
      @Nullable Integer limit,
      @Nullable Integer offset,
      @JsonProperty("min_score") @Nullable Double minScore) {}

  record Listing(
      String kind,
      @Nullable String libraryId,
      @Nullable String backendId,
      @Nullable String prefix,
      @Nullable Integer limit,
      @Nullable Integer offset) {}

  record Item(
      String kind,
      String id,
      String name,
      String description,
      @JsonProperty("model_written") @Nullable Boolean modelWritten,
      @Nullable Double score,
      @JsonProperty("next_call") NextCall nextCall) {

    static Item of(Entry entry, @Nullable Double score) {
      return new Item(
          entry.toolName() == null ? entry.kind() : "tool",
          entry.id(),
          entry.name(),
          StringUtils.abbreviate(StringUtils.defaultString(entry.description()), SHORT_DESCRIPTION),
          entry.modelWritten(),
          score,
          NextCall.about(entry));
    }
  }

  record Hits(
      List<Item> items,
      int limit,
      int offset,
      @JsonProperty("has_more") boolean hasMore,
      @JsonProperty("filtered_out") int filteredOut,
      boolean lexical,
      @JsonProperty("lexical_reason") @Nullable String lexicalReason) {}

  private final Catalog catalog;
  private final Entries entries;
  private final Lookup lookup;

  public SearchOperations(Catalog catalog, Entries entries, Lookup lookup) {
    this.catalog = catalog;
    this.entries = entries;
    this.lookup = lookup;
  }

  public List<Operation> operations() {
    return List.of(
        Operation.named("catalog_search")
            .post("/catalog/search")
            .describedAs("Start here: find tools, queries, classes and properties by a question.")
            .returning(Hits.class)
            .handle(Search.class, this::search),
        Operation.named("catalog_list")
            .get("/catalog")
            .describedAs("List all of a kind: tool, query, backend, class, property…")
            .handle(Listing.class, this::list));
  }

  private Hits search(Call call, Search in) {
    Paging paging = Paging.of(in.limit() == null ? DEFAULT_HITS : in.limit(), in.offset());
    if (in.query().isBlank()
        || in.query().length() > MAX_QUESTION
        || paging.offset() > DEEPEST_HIT) {
      throw SqlibException.invalid(
          "Send a 'query' of 1 to %d characters, and an 'offset' of at most %d."
              .formatted(MAX_QUESTION, DEEPEST_HIT));
    }
    Selection selection =
        select(
            call.caller(),
            in.kinds() == null ? List.of() : in.kinds(),
            in.libraryId(),
            in.backendId());
    int wanted = paging.offset() + paging.limit();
    Found found = catalog.current(call.caller()).search(in.query(), selection, wanted + 1);
    List<Item> good =
        found.hits().stream()
            .filter(hit -> in.minScore() == null || hit.score() >= in.minScore())
            .map(hit -> Item.of(hit.entry(), Math.round(hit.score() * 1000) / 1000.0))
            .toList();
    return new Hits(
        Page.within(good, paging).items(),
        paging.limit(),
        paging.offset(),
        good.size() > wanted,
        found.withheld(),
        found.lexicalReason() != null,
        found.lexicalReason());
  }

  private Page<Item> list(Call call, Listing in) {
    Selection selection = select(call.caller(), List.of(in.kind()), in.libraryId(), in.backendId());
    String prefix = StringUtils.defaultString(in.prefix());
    List<Entry> all =
        catalog
            .current(call.caller())
            .entries(selection)
            .filter(entry -> entry.name().regionMatches(true, 0, prefix, 0, prefix.length()))
            .sorted(
                Comparator.comparing(Entry::name, String.CASE_INSENSITIVE_ORDER)
                    .thenComparing(Entry::id)
                    .thenComparing(Entry::scopeId))
            .toList();
    return Page.within(all, Paging.of(in.limit(), in.offset())).map(entry -> Item.of(entry, null));
  }

  /** A library brings the terms of its default backend along. */
  private Selection select(
      Caller caller, List<String> kinds, @Nullable String libraryId, @Nullable String backendId) {
    for (String kind : kinds) {
      if (!entries.kinds().contains(kind)) {
        throw SqlibException.invalid(
            "There is no kind '" + kind + "'. The kinds are " + entries.kinds() + ".");
      }
    }
    Set<String> scopes = new HashSet<>();
    if (backendId != null) {
      scopes.add(lookup.visible(caller, BackendKind.NAMING, backendId).id());
    }
    if (libraryId != null) {
      Entity library = lookup.visible(caller, LibraryKind.NAMING, libraryId);
      scopes.add(library.id());
      String defaultBackend = DefaultBackend.of(library);
      if (backendId == null && defaultBackend != null) {
        scopes.add(defaultBackend);
      }
    }
    return new Selection(Audience.of(caller.grants()), Set.copyOf(kinds), scopes);
  }
}
