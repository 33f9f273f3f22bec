package org.sqlib.query;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import org.sqlib.access.Caller;
import org.sqlib.access.LibraryRight;
import org.sqlib.library.Lookup;
import org.sqlib.sparql.SparqlTemplate;
import org.sqlib.store.Entity;
import org.sqlib.store.Version;

/** Keeps versions parsed. A version never changes, so nothing here can go stale. */
public final class SavedQueries {
  private static final int CACHED_CHARACTERS = 4_000_000;

  private record Parsed(String versionId, QueryContent content, SparqlTemplate template) {}

  private final Lookup lookup;
  private final Cache<String, Parsed> parsedVersions =
      Caffeine.newBuilder()
          .maximumWeight(CACHED_CHARACTERS)
          .<String, Parsed>weigher((id, parsed) -> 200 + parsed.content().queryString().length())
          .executor(Runnable::run)
          .build();

  public SavedQueries(Lookup lookup) {
    this.lookup = lookup;
  }

  /** The version that a query id or a version id means, if the caller may run it. */
  public SavedQuery executable(Caller caller, String targetId) {
    Lookup.Target target = lookup.target(caller, LibraryRight.EXECUTE, QueryKind.NAMING, targetId);
    return of(target.entity(), target.version());
  }

  public SavedQuery of(Entity query, Version version) {
    // The current version is kept under its query's id, so that the next one takes its place.
    String key = version.id().equals(query.currentVersionId()) ? query.id() : version.id();
    Parsed parsed = parsedVersions.get(key, unused -> parse(version));
    if (!parsed.versionId().equals(version.id())) {
      parsed = parse(version);
      parsedVersions.put(key, parsed);
    }
    return new SavedQuery(query, version, parsed.content(), parsed.template());
  }

  private static Parsed parse(Version version) {
    QueryContent content = version.contentAs(QueryContent.class);
    return new Parsed(
        version.id(),
        content,
        QueryContent.parse(content.queryString(), content.prefixes(), content.vendorSyntax()));
  }
}
