package org.sqlib.publishing;

import com.fasterxml.jackson.databind.JsonNode;
import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import com.google.common.base.CharMatcher;
import com.google.common.base.Suppliers;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Supplier;
import org.sqlib.library.LibraryKind;
import org.sqlib.store.ChangeFeed;
import org.sqlib.store.Entity;
import org.sqlib.store.EntityFilter;
import org.sqlib.store.Ids;
import org.sqlib.store.Store;
import org.sqlib.store.Version;

/** Which tools each library publishes, kept until the library changes. It checks no grants. */
final class Catalogue {
  private static final int ID_SUFFIX_LENGTH = 8;

  private record Libraries() {}

  private record Listing(String libraryId) {}

  private record Identity(
      String versionId,
      long entityRevision,
      long libraryRevision,
      String name,
      List<String> tags) {}

  private final Store store;
  private final Signatures signatures;
  private final Cache<Identity, Tool> tools =
      Caffeine.newBuilder().weakValues().executor(Runnable::run).build();

  Catalogue(Store store, Signatures signatures) {
    this.store = store;
    this.signatures = signatures;
  }

  /** Whether a topic of the change feed is about an entity. */
  static boolean isLibraryChange(String topic) {
    return topic.equals(ChangeFeed.EVERYTHING) || Ids.isId(topic);
  }

  List<Entity> libraries() {
    return store.cached(
        new Libraries(), () -> store.all(EntityFilter.ofKind(LibraryKind.NAMING.kind())));
  }

  /** In the order of their names. Each is compiled when it is first asked for. */
  Map<String, Supplier<Tool>> toolsOf(Entity library) {
    return store.cached(new Listing(library.id()), () -> list(library.id()));
  }

  /** The name that a version's own tool is published under. */
  static Optional<String> publishedName(Version version) {
    JsonNode tool = version.content().path("tool");
    return Optional.ofNullable(tool.path("name").textValue())
        .filter(name -> tool.path("published").asBoolean(true));
  }

  private Map<String, Supplier<Tool>> list(String libraryId) {
    // Read again: the caller's copy may be older than the cache that this will be kept in.
    Entity library = store.entity(libraryId).orElse(null);
    if (library == null) {
      return Map.of();
    }
    Map<String, Version> versions = new HashMap<>();
    for (String kind : signatures.kinds()) {
      store
          .currentVersions(libraryId, kind)
          .forEach(version -> versions.put(version.entityId(), version));
    }
    Map<String, Entity> members = new LinkedHashMap<>();
    store
        .all(EntityFilter.inLibrary(libraryId, null))
        .forEach(member -> members.put(member.id(), member));

    Map<String, Supplier<Tool>> listing = new TreeMap<>();
    List<Runnable> unnamed = new ArrayList<>();
    for (Entity entity : members.values()) {
      Version version = versions.get(entity.id());
      if (version != null && Signatures.hasTool(version)) {
        publishedName(version)
            .ifPresent(name -> listing.put(name, lazily(library, entity, version, name, members)));
      } else if (version != null && Signatures.publishesAll(library)) {
        unnamed.add(
            () -> {
              String name = nameFor(entity, Tool.maxNameLength(library), listing);
              listing.putIfAbsent(name, lazily(library, entity, version, name, members));
            });
      }
    }
    // Names that authors chose come first.
    unnamed.forEach(Runnable::run);
    return listing;
  }

  private Supplier<Tool> lazily(
      Entity library, Entity entity, Version version, String name, Map<String, Entity> members) {
    List<String> tags =
        entity
            .definition()
            .path("tags")
            .valueStream()
            .flatMap(id -> Optional.ofNullable(members.get(id.asText())).stream())
            .map(Entity::name)
            .toList();
    var identity = new Identity(version.id(), entity.revision(), library.revision(), name, tags);
    return Suppliers.memoize(
        () ->
            tools.get(
                identity,
                unused ->
                    new Tool(
                        library,
                        entity,
                        version,
                        name,
                        tags,
                        signatures.of(library, entity, version))));
  }

  private static String nameFor(Entity entity, int maxLength, Map<String, ?> taken) {
    String name = entity.name();
    if (!Signature.NAME.matcher(name).matches()) {
      name =
          CharMatcher.is('_')
              .trimFrom(
                  Normalizer.normalize(name, Normalizer.Form.NFKD)
                      .replaceAll("\\p{M}", "")
                      .toLowerCase(Locale.ROOT)
                      .replaceAll("[^a-z0-9-]+", "_"));
    }
    if (!name.isEmpty() && name.length() <= maxLength && !taken.containsKey(name)) {
      return name;
    }
    String stem = name.substring(0, Math.min(name.length(), maxLength - ID_SUFFIX_LENGTH - 1));
    return (stem.isEmpty() ? "tool" : stem)
        + "_"
        + entity.id().substring(entity.id().length() - ID_SUFFIX_LENGTH);
  }
}
