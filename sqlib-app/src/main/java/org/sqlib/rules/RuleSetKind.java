package org.sqlib.rules;

import com.google.common.collect.Maps;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.sqlib.access.Caller;
import org.sqlib.access.LibraryRight;
import org.sqlib.library.Content;
import org.sqlib.library.Lookup;
import org.sqlib.library.Member;
import org.sqlib.library.MemberKind;
import org.sqlib.library.Naming;
import org.sqlib.library.VersionedKind;
import org.sqlib.spi.Description;
import org.sqlib.spi.SqlibException;
import org.sqlib.srl.analysis.Analysis;
import org.sqlib.srl.analysis.Imports;
import org.sqlib.srl.analysis.Source;
import org.sqlib.store.Entity;
import org.sqlib.store.Version;

/** A whole document, or a list of members. Either way a version pins all that it draws on. */
public final class RuleSetKind extends MemberKind
    implements VersionedKind<Member, RuleSetKind.Draft> {
  public static final Naming NAMING = new Naming("rule-set", "rule-sets");

  /** What a version is saved from. */
  public record Draft(
      @Description("A whole SRL document") @Nullable String srl,
      @Description("Rule version ids, in place of srl") @Nullable List<String> rules,
      @Nullable List<String> dataBlocks,
      @Description("IRI in IMPORTS to the version id to pin; default: the current one")
          @Nullable Map<String, String> imports) {}

  private final RuleLibrary library;
  private final RuleRunner runner;

  public RuleSetKind(Lookup lookup, RuleLibrary library, RuleRunner runner) {
    super(NAMING, lookup);
    this.library = library;
    this.runner = runner;
  }

  @Override
  public boolean mayFormCircles() {
    return true;
  }

  @Override
  public Class<Draft> contentType() {
    return Draft.class;
  }

  @Override
  public Content accept(Caller caller, Entity entity, Draft draft) {
    String srl = draft.srl();
    if ((srl == null) == (draft.rules() == null && draft.dataBlocks() == null)) {
      throw SqlibException.invalid("Send either 'srl', or 'rules' and 'dataBlocks'.");
    }
    Map<String, String> chosen = Objects.requireNonNullElse(draft.imports(), Map.of());
    if (srl == null && !chosen.isEmpty()) {
      throw SqlibException.invalid("'imports' goes with 'srl'.");
    }
    return srl == null ? members(caller, entity, draft) : document(caller, entity, srl, chosen);
  }

  private Content document(Caller caller, Entity entity, String srl, Map<String, String> chosen) {
    Map<String, Version> pins = new LinkedHashMap<>();
    Function<String, Version> pin =
        iri ->
            pins.computeIfAbsent(
                iri,
                unused ->
                    inLibraryOf(
                        entity,
                        library.imported(caller, entity.scopeId(), chosen.getOrDefault(iri, iri))));
    Analysis.of(List.of(Source.of(srl)), library.imports(entity.id(), pin), runner.deadline())
        .requireValid();
    for (String iri : chosen.keySet()) {
      if (!pins.containsKey(iri)) {
        throw SqlibException.invalid(
            "'imports' names <" + iri + ">, which the document does not import.");
      }
    }
    Map<String, String> imports = pins.isEmpty() ? null : Maps.transformValues(pins, Version::id);
    return content(new SavedRules(srl, imports, null, null), entity, pins.values());
  }

  private Content members(Caller caller, Entity entity, Draft draft) {
    List<Version> rules = pin(caller, entity, PartKind.RULE, draft.rules());
    List<Version> dataBlocks = pin(caller, entity, PartKind.DATA_BLOCK, draft.dataBlocks());
    List<Version> members = Stream.concat(dataBlocks.stream(), rules.stream()).toList();
    Analysis.of(
            members.stream().flatMap(member -> library.sources(member).stream()).toList(),
            Imports.NONE,
            runner.deadline())
        .requireValid();
    return content(new SavedRules(null, null, ids(rules), ids(dataBlocks)), entity, members);
  }

  private List<Version> pin(
      Caller caller, Entity entity, Naming naming, @Nullable List<String> ids) {
    Map<String, Version> versions = new LinkedHashMap<>();
    for (String id : Objects.requireNonNullElse(ids, List.<String>of())) {
      Version version = inLibraryOf(entity, lookup.target(caller, LibraryRight.READ, naming, id));
      versions.put(version.id(), version);
    }
    return List.copyOf(versions.values());
  }

  /** Otherwise a right on this library would reveal the rules of another. */
  private static Version inLibraryOf(Entity ruleSet, Lookup.Target target) {
    if (!target.entity().scopeId().equals(ruleSet.scopeId())) {
      throw SqlibException.invalid(
          "'" + target.entity().name() + "' is in another library. Save a copy in this one.");
    }
    return target.version();
  }

  private static List<String> ids(List<Version> versions) {
    return versions.stream().map(Version::id).toList();
  }

  private static Content content(SavedRules stored, Entity ruleSet, Collection<Version> used) {
    Set<String> references =
        used.stream()
            .map(Version::entityId)
            .filter(id -> !id.equals(ruleSet.id()))
            .collect(Collectors.toSet());
    return new Content(stored, references, null);
  }
}
