package org.sqlib.rules;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.sqlib.access.Caller;
import org.sqlib.access.LibraryRight;
import org.sqlib.library.LibraryKind;
import org.sqlib.library.Lookup;
import org.sqlib.spi.Cancellation;
import org.sqlib.spi.ErrorCode;
import org.sqlib.spi.SqlibException;
import org.sqlib.srl.analysis.Analysis;
import org.sqlib.srl.analysis.Imports;
import org.sqlib.srl.analysis.Source;
import org.sqlib.srl.syntax.Concatenation;
import org.sqlib.store.Entity;
import org.sqlib.store.EntityFilter;
import org.sqlib.store.Ids;
import org.sqlib.store.Store;
import org.sqlib.store.Version;

/** Turns saved versions into programs, and is all that IMPORTS can reach on a server. */
public final class RuleLibrary {
  private static final int CACHED_PROGRAMS = 200;

  private final Store store;
  private final Lookup lookup;

  /** Never stale: a version does not change, and pins everything that it uses. */
  private final Cache<String, Analysis> analyses =
      Caffeine.newBuilder().maximumSize(CACHED_PROGRAMS).softValues().build();

  public RuleLibrary(Store store, Lookup lookup) {
    this.store = store;
    this.lookup = lookup;
  }

  /** A saved rule or rule set. It checks no grants. */
  Analysis analyse(Version version, Cancellation cancellation) {
    Analysis analysis = analyses.getIfPresent(version.id());
    if (analysis == null) {
      analysis =
          Analysis.of(
              sources(version),
              imports(version.entityId(), iri -> pinned(version.id(), iri)),
              cancellation);
      analyses.put(version.id(), analysis);
    }
    return analysis;
  }

  /** Unsaved text, which may import what the caller can read. */
  Analysis analyse(
      Caller caller, String srl, @Nullable String libraryId, Cancellation cancellation) {
    String scope =
        libraryId == null
            ? null
            : lookup.permitted(caller, LibraryRight.READ, LibraryKind.NAMING, libraryId).id();
    return Analysis.of(
        List.of(Source.of(srl)),
        imports(null, iri -> imported(caller, scope, iri).version()),
        cancellation);
  }

  /**
   * Follows the pins of saved documents, for one analysis. A rule set is read once, in the version
   * nearest to the root, so that a cycle does not bring back the rules of an earlier version.
   *
   * @param ownId the rule set at the root, if it is saved
   * @param ofUnsavedText resolves the IMPORTS of a text that is not a version
   */
  Imports imports(@Nullable String ownId, Function<String, Version> ofUnsavedText) {
    Set<String> read = new HashSet<>();
    return (iri, importer) -> {
      Version version =
          Ids.isVersion(importer.id()) ? pinned(importer.id(), iri) : ofUnsavedText.apply(iri);
      boolean isNew = !version.entityId().equals(ownId) && read.add(version.entityId());
      return isNew ? sources(version) : List.of();
    };
  }

  /** The rule set with this id, or with this name in the given library. */
  Lookup.Target imported(Caller caller, @Nullable String libraryId, String iri) {
    if (iri.startsWith("urn:sqlib:")) {
      return lookup.target(caller, LibraryRight.READ, RuleSetKind.NAMING, iri);
    }
    // A folder's files import each other as <name.srl>, and are saved under their names.
    String name = iri.replaceAll("^\\./|\\.srl$", "").replace("%20", " ");
    List<Entity> named =
        libraryId == null
            ? List.of()
            : store.all(EntityFilter.inLibrary(libraryId, RuleSetKind.NAMING.kind())).stream()
                .filter(ruleSet -> ruleSet.name().equals(name) || ruleSet.name().equals(iri))
                .toList();
    if (named.size() != 1) {
      throw SqlibException.invalid(
          named.isEmpty()
              ? "Nothing is fetched: give a saved rule set's id, or its name in the same library ('libraryId' for unsaved text)."
              : "Several rule sets have that name. Give the id of one.");
    }
    return lookup.target(caller, LibraryRight.READ, RuleSetKind.NAMING, named.get(0).id());
  }

  /** A version's own text, or those of its members. */
  List<Source> sources(Version version) {
    SavedRules saved = SavedRules.of(version);
    String srl = saved.srl();
    if (srl == null) {
      return saved.memberIds().stream().flatMap(id -> sources(version(id)).stream()).toList();
    }
    String name = store.entity(version.entityId()).map(Entity::name).orElse(version.entityId());
    return List.of(new Source(version.id(), "'" + name + "' version " + version.number(), srl));
  }

  /** A document as it was written, or one document made of the members. */
  String export(Version ruleSet) {
    String srl = SavedRules.of(ruleSet).srl();
    return srl != null
        ? srl
        : Concatenation.of(sources(ruleSet).stream().map(Source::text).toList());
  }

  private Version pinned(String importerId, String iri) {
    Map<String, String> pins = Objects.requireNonNull(SavedRules.of(version(importerId)).imports());
    return version(Objects.requireNonNull(pins.get(iri)));
  }

  private Version version(String id) {
    return store
        .version(id)
        .orElseThrow(() -> new SqlibException(ErrorCode.CONFLICT, id + " was deleted meanwhile."));
  }
}
