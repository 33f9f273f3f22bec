package org.sqlib.query;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import org.jspecify.annotations.Nullable;
import org.sqlib.access.BackendRight;
import org.sqlib.access.Caller;
import org.sqlib.json.Json;
import org.sqlib.library.BackendKind;
import org.sqlib.library.Content;
import org.sqlib.library.DefaultBackend;
import org.sqlib.library.LibraryKind;
import org.sqlib.library.Lookup;
import org.sqlib.library.Member;
import org.sqlib.library.Naming;
import org.sqlib.library.VersionedKind;
import org.sqlib.sparql.SparqlTemplate;
import org.sqlib.spi.ErrorCode;
import org.sqlib.spi.SqlibException;
import org.sqlib.store.Entity;
import org.sqlib.store.EntityRows.Head;
import org.sqlib.store.Store;
import org.sqlib.store.Version;

/** A saved SPARQL query or update. */
public final class QueryKind implements VersionedKind<QueryKind.Definition, QueryKind.Text> {
  public static final Naming NAMING = new Naming("query", "queries");

  /** What a query is created with; its text is on its versions. */
  public record Definition(
      String name,
      List<String> isPartOf,
      @Nullable String description,
      @Nullable List<String> tags,
      @Nullable String defaultBackend) {}

  /**
   * What a version is saved from.
   *
   * @param optionalVariables the slot variables of an update that a caller may leave unbound
   */
  public record Text(
      String queryString,
      @Nullable ToolDefinition tool,
      @Nullable List<String> optionalVariables,
      @Nullable VendorSyntax vendorSyntax) {

    public static Text of(String queryString) {
      return new Text(queryString, null, null, null);
    }
  }

  private final Store store;
  private final Lookup lookup;
  private final List<VersionCheck> checks = new CopyOnWriteArrayList<>();

  public QueryKind(Store store, Lookup lookup) {
    this.store = store;
    this.lookup = lookup;
  }

  public void checkWith(VersionCheck check) {
    checks.add(check);
  }

  @Override
  public Naming naming() {
    return NAMING;
  }

  @Override
  public Class<Definition> definitionType() {
    return Definition.class;
  }

  @Override
  public Class<Text> contentType() {
    return Text.class;
  }

  @Override
  public void explainMisplaced(JsonNode definition) {
    if (definition.has("queryString")) {
      throw SqlibException.invalid(
          "A query has no field 'queryString'. Create it without, then save the text as"
              + " {\"queryVersion\": {\"queryString\": …}} with queries_createVersion"
              + " (POST /queries/{id}/versions).");
    }
  }

  @Override
  public Defined define(Caller caller, Definition sent, @Nullable Entity existing) {
    Defined member =
        new Member(sent.name(), sent.isPartOf(), sent.description(), sent.tags())
            .define(caller, lookup);
    Set<String> references = new HashSet<>(member.references());
    references.addAll(DefaultBackend.check(caller, lookup, sent.defaultBackend(), existing));
    ObjectNode stored = (ObjectNode) Json.tree(member.head().definition());
    if (sent.defaultBackend() != null) {
      stored.put("defaultBackend", sent.defaultBackend());
    }
    return new Defined(new Head(sent.name(), member.head().libraryId(), null, stored), references);
  }

  @Override
  public void conceal(Caller caller, Entity entity, ObjectNode definition) {
    DefaultBackend.conceal(caller, definition);
  }

  @Override
  public Content accept(Caller caller, Entity query, Text text) {
    Entity library = lookup.visible(caller, LibraryKind.NAMING, query.scopeId());
    return accept(caller, query, text, LibraryKind.prefixesOf(library));
  }

  /** As above with other prefixes than the library's, such as those an imported version froze. */
  public Content accept(Caller caller, Entity query, Text text, Map<String, String> prefixes) {
    VendorSyntax vendor = text.vendorSyntax();
    if (vendor != null) {
      requireUpdateRight(caller, vendor.backendId(), query.scopeId());
    }
    SparqlTemplate template = QueryContent.parse(text.queryString(), prefixes, vendor);
    checkOptionalVariables(text.optionalVariables(), template);
    if (vendor != null && vendor.attestsReading() && template.isUpdate()) {
      throw SqlibException.invalid("This text is an update, so it cannot be marked 'readsOnly'.");
    }
    var content =
        new QueryContent(
            text.queryString(),
            QueryTexts.typeName(template),
            template.usedLibraryPrefixes(),
            text.tool(),
            text.optionalVariables(),
            vendor);
    QueryContent previous = current(query);
    for (VersionCheck check : checks) {
      content = check.check(query, template, content, previous);
    }
    return new Content(content, vendor == null ? Set.of() : Set.of(vendor.backendId()), null);
  }

  @Override
  public void checkPromotion(Caller caller, Entity query, Version version) {
    checks.forEach(check -> check.checkPromotion(query, version));
  }

  private @Nullable QueryContent current(Entity query) {
    return store.versionMeantBy(query.id()).map(v -> v.contentAs(QueryContent.class)).orElse(null);
  }

  /** Nothing proves that vendor syntax only reads, so its author must be trusted to write. */
  private void requireUpdateRight(Caller caller, String backendId, String libraryId) {
    Entity backend = lookup.visible(caller, BackendKind.NAMING, backendId);
    if (!caller.grants().allows(BackendRight.UPDATE_SAVED, backend.id(), libraryId)
        && !caller.grants().allows(BackendRight.UPDATE_ADHOC, backend.id(), null)) {
      throw new SqlibException(
          ErrorCode.FORBIDDEN,
          "Saving vendor syntax needs the right to update the backend '" + backend.name() + "'.");
    }
  }

  private static void checkOptionalVariables(
      @Nullable List<String> names, SparqlTemplate template) {
    for (String name : names == null ? List.<String>of() : names) {
      if (template.slots().stream().noneMatch(slot -> slot.contains(name))) {
        throw SqlibException.invalid(
            "'optionalVariables' names '%s', which is in no slot. The slots are %s."
                .formatted(name, template.slots()));
      }
    }
  }
}
