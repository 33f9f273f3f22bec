package org.sqlib.publishing;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import org.sqlib.json.Json;
import org.sqlib.library.LibraryKind;
import org.sqlib.query.QueryKind;
import org.sqlib.query.SavedQueries;
import org.sqlib.query.SavedQuery;
import org.sqlib.query.ToolDefinition;
import org.sqlib.query.ToolDefinition.Kind;
import org.sqlib.query.ToolDefinition.Parameter;
import org.sqlib.spi.ErrorCode;
import org.sqlib.spi.SqlibException;
import org.sqlib.store.Entity;
import org.sqlib.store.Version;

/** Compiles each version's tool once. A version without one gets a tool made from its slots. */
final class Signatures {
  private static final int CACHED = 20_000;

  private record Key(String versionId, String currentVersionId, long libraryRevision) {}

  private final SavedQueries queries;
  private final Map<String, ToolSource> sources = new ConcurrentHashMap<>();
  private final Cache<Key, Signature> compiled =
      Caffeine.newBuilder().maximumSize(CACHED).softValues().executor(Runnable::run).build();

  Signatures(SavedQueries queries) {
    this.queries = queries;
  }

  static boolean hasTool(Version version) {
    return version.content().hasNonNull("tool");
  }

  static boolean publishesAll(Entity library) {
    return library.definition().path("publishAll").asBoolean();
  }

  void add(ToolSource source) {
    sources.put(source.kind(), source);
  }

  List<String> kinds() {
    List<String> kinds = new ArrayList<>(List.of(QueryKind.NAMING.kind()));
    sources.keySet().stream().sorted().forEach(kinds::add);
    return kinds;
  }

  /** Null for a query. */
  @Nullable ToolSource sourceOf(Entity entity) {
    return sources.get(entity.kind());
  }

  Signature of(Entity library, Entity entity, Version version) {
    return of(library, entity, version, version);
  }

  /** A version as it is called while {@code current} is the current one. */
  Signature of(Entity library, Entity entity, Version version, Version current) {
    Key key = new Key(version.id(), current.id(), library.revision());
    Signature signature = compiled.getIfPresent(key);
    if (signature == null) {
      signature = compile(library, entity, version, current);
      compiled.put(key, signature);
    }
    return signature;
  }

  private Signature compile(Entity library, Entity entity, Version version, Version current) {
    Shape shape = shapeOf(entity, version);
    ToolDefinition own = toolOf(version);
    ToolDefinition definition =
        own != null && version.id().equals(current.id())
            ? own
            : complete(shape, own, toolOf(current));
    try {
      return Signature.lenient(definition, shape, LibraryKind.prefixesOf(library));
    } catch (SqlibException e) {
      throw new SqlibException(
          ErrorCode.CONFLICT, "This version cannot be called as a tool. " + e.detail(), e);
    }
  }

  Shape shapeOf(Entity entity, Version version) {
    ToolSource source = sourceOf(entity);
    if (source != null) {
      return source.shape(entity, version);
    }
    SavedQuery saved = queries.of(entity, version);
    return Shape.of(saved.template(), saved.content().writes());
  }

  private static @Nullable ToolDefinition toolOf(Version version) {
    return hasTool(version)
        ? Json.bind(version.content().path("tool"), ToolDefinition.class)
        : null;
  }

  /** The current tool's claims come first, then the version's own tool, then the current one. */
  private static ToolDefinition complete(
      Shape shape, @Nullable ToolDefinition own, @Nullable ToolDefinition current) {
    Map<String, Parameter> parameters = new LinkedHashMap<>();
    for (String variable : shape.slots().stream().flatMap(List::stream).distinct().toList()) {
      Parameter fromOwn = own == null ? null : own.parameters().get(variable);
      Parameter fromCurrent = current == null ? null : current.parameters().get(variable);
      boolean isClaim = fromCurrent != null && fromCurrent.claim() != null;
      Parameter declared = fromOwn == null || isClaim ? fromCurrent : fromOwn;
      parameters.put(
          variable,
          Objects.requireNonNullElse(declared, anyTerm(variable, parameters.size(), shape)));
    }
    return own == null
        ? new ToolDefinition("tool", null, parameters, null, null, null, null)
        : new ToolDefinition(
            own.name(),
            null,
            parameters,
            own.maxLimit(),
            own.cacheSeconds(),
            null,
            own.numberedPages());
  }

  private static Parameter anyTerm(String variable, int position, Shape shape) {
    String name = variable;
    if (!Signature.NAME.matcher(variable).matches()) {
      name = "parameter-" + (position + 1);
    } else if (Signature.RESERVED.contains(variable)
        || List.of(Pages.LIMIT, Pages.OFFSET).contains(variable)) {
      // No variable has a hyphen in its name, so this one is free.
      name = variable + "-value";
    }
    return Parameter.of(Kind.TERM, name, shape.writes() || shape.needsValue(variable), true);
  }
}
