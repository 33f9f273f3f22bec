package org.sqlib.arguments;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.jena.sparql.algebra.Table;
import org.jspecify.annotations.Nullable;
import org.sqlib.access.Caller;
import org.sqlib.access.LibraryRight;
import org.sqlib.json.Json;
import org.sqlib.library.Content;
import org.sqlib.library.LibraryKind;
import org.sqlib.library.Lookup;
import org.sqlib.library.Member;
import org.sqlib.library.MemberKind;
import org.sqlib.library.Naming;
import org.sqlib.library.VersionedKind;
import org.sqlib.operation.RawBody;
import org.sqlib.sparql.ArgumentDocument;
import org.sqlib.sparql.Arguments;
import org.sqlib.sparql.NamedValue;
import org.sqlib.spi.ErrorCode;
import org.sqlib.spi.SqlibException;
import org.sqlib.store.Entity;
import org.sqlib.store.Store;
import org.sqlib.store.Version;

/** Saved, versioned inputs for a query or a group. */
public final class ArgumentSetKind extends MemberKind
    implements VersionedKind<Member, ArgumentSetKind.Inputs> {
  public static final Naming NAMING = new Naming("argument-set", "argument-sets");

  private static final String RESULTS_JSON = "application/sparql-results+json";

  /** The content of a version, in the form that {@code /execute} takes. */
  public record Inputs(
      List<ArgumentDocument> arguments,
      @Nullable List<NamedValue> limits,
      @Nullable List<NamedValue> offsets) {

    Arguments read() {
      return Arguments.from(arguments, limits, offsets);
    }
  }

  private final Store store;
  private final int maxRows;

  public ArgumentSetKind(Store store, Lookup lookup, int maxRows) {
    super(NAMING, lookup);
    this.store = store;
    this.maxRows = maxRows;
  }

  @Override
  public Class<Inputs> contentType() {
    return Inputs.class;
  }

  @Override
  public List<String> rawMediaTypes() {
    return List.of("text/csv", "text/tab-separated-values", RESULTS_JSON);
  }

  @Override
  public Content accept(Caller caller, Entity entity, Inputs inputs) {
    Arguments arguments = merge(List.of(inputs.read()));
    for (Table table : arguments.tables()) {
      if (table.size() > maxRows) {
        throw Spreadsheet.tooManyRows(maxRows);
      }
      table.rows().forEachRemaining(row -> requireAValue(row.isEmpty(), table));
    }
    return Content.of(inputs);
  }

  private static void requireAValue(boolean rowIsEmpty, Table table) {
    if (rowIsEmpty) {
      throw new SqlibException(
          ErrorCode.INVALID_ARGUMENT,
          "A row for %s has no value at all, and would match everything. Remove it."
              .formatted(table.getVarNames()));
    }
  }

  @Override
  public Content acceptRaw(Caller caller, Entity entity, RawBody body) {
    VersionedKind.allowParameters(body, "columns");
    Entity library = lookup.visible(caller, LibraryKind.NAMING, entity.scopeId());
    try {
      ArgumentDocument document =
          body.mediaType().equals(RESULTS_JSON)
              ? Json.bind(Json.parse(body.content()), ArgumentDocument.class)
              : ArgumentDocument.of(
                  new Spreadsheet(
                          body.parameters().get("columns"),
                          LibraryKind.prefixesOf(library),
                          maxRows)
                      .read(body.content()));
      return accept(caller, entity, new Inputs(List.of(document), null, null));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Saved sets together with a call's own arguments. */
  public Arguments combine(Caller caller, @Nullable List<String> ids, Arguments inline) {
    if (ids == null || ids.isEmpty()) {
      return inline;
    }
    record Key(String versionId) {}
    List<Arguments> parts = new ArrayList<>(List.of(inline));
    for (String id : ids) {
      Version version = lookup.target(caller, LibraryRight.READ, NAMING, id).version();
      parts.add(store.cached(new Key(version.id()), () -> version.contentAs(Inputs.class).read()));
    }
    return merge(parts);
  }

  /** Refuses two arguments for one slot, or two values for one number. */
  public static Arguments merge(List<Arguments> parts) {
    List<Table> tables = new ArrayList<>();
    Set<Set<String>> slots = new HashSet<>();
    Map<String, Long> limits = new HashMap<>();
    Map<String, Long> offsets = new HashMap<>();
    for (Arguments part : parts) {
      for (Table table : part.tables()) {
        requireOnce(slots.add(Set.copyOf(table.getVarNames())), "slot " + table.getVarNames());
        tables.add(table);
      }
      part.limits().forEach((name, n) -> requireOnce(limits.put(name, n) == null, "limit " + name));
      part.offsets()
          .forEach((name, n) -> requireOnce(offsets.put(name, n) == null, "offset " + name));
    }
    return new Arguments(tables, limits, offsets);
  }

  private static void requireOnce(boolean isFirst, String what) {
    if (!isFirst) {
      throw new SqlibException(
          ErrorCode.INVALID_ARGUMENT,
          "The " + what + " is given twice. Give it once, inline or in one argument set.");
    }
  }
}
