package org.sqlib.discovery.schema;

import java.util.Collection;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.commons.text.similarity.LevenshteinDistance;
import org.sqlib.discovery.schema.Notes.Note;
import org.sqlib.discovery.schema.Profile.Term;
import org.sqlib.discovery.schema.Profile.Use;

/** A profile as discovery shows it: with its notes, and with no trace of what is hidden. */
public final class Schema {
  /** A class whose instances have a property. */
  public record Link(Term type, Use use) {}

  private final Profile profile;
  private final Map<String, Note> notes;
  private final Set<String> hidden;
  private final Map<String, Term> classes;
  private final Map<String, Term> properties;

  public Schema(Profile profile, Map<String, Note> notes, Collection<String> hiddenEverywhere) {
    this.profile = profile;
    this.notes = notes;
    hidden = new HashSet<>(hiddenEverywhere);
    notes.forEach(
        (iri, note) -> {
          if (note.hidden()) {
            hidden.add(iri);
          }
        });
    classes = shown(profile.classes());
    properties = shown(profile.properties());
  }

  public Map<String, Term> classes() {
    return classes;
  }

  public Map<String, Term> properties() {
    return properties;
  }

  /** For queries to leave out; never to be shown. */
  public Set<String> hidden() {
    return hidden;
  }

  public Profile asProfile() {
    return new Profile(
        profile.takenAt(),
        isEstimated(),
        graphs(),
        List.copyOf(classes.values()),
        List.copyOf(properties.values()));
  }

  public boolean isEstimated() {
    return profile.estimated();
  }

  public List<String> graphs() {
    return profile.graphs();
  }

  public Note note(Term term) {
    return notes.getOrDefault(term.iri(), Note.NONE);
  }

  public List<Link> links() {
    return classes.values().stream()
        .flatMap(type -> type.uses().stream().map(use -> new Link(type, use)))
        .toList();
  }

  public List<Link> linksBy(String property) {
    return links().stream().filter(link -> link.use().property().equals(property)).toList();
  }

  /** The term whose local name is closest, if one is close enough to be a slip. */
  public static Optional<String> nearest(String iri, Collection<String> candidates) {
    String name = plain(iri);
    var distance = new LevenshteinDistance(Math.max(1, name.length() / 3));
    return candidates.stream()
        .filter(candidate -> distance.apply(name, plain(candidate)) >= 0)
        .min(Comparator.comparingInt(candidate -> distance.apply(name, plain(candidate))));
  }

  private static String plain(String iri) {
    return Profile.localName(iri).toLowerCase(Locale.ROOT).replaceFirst("^has|[_-]", "");
  }

  private Map<String, Term> shown(List<Term> terms) {
    Map<String, Term> shown = new LinkedHashMap<>();
    for (Term term : terms) {
      if (!hidden.contains(term.iri())) {
        shown.put(term.iri(), hidden.isEmpty() ? term : scrubbed(term));
      }
    }
    return shown;
  }

  private Term scrubbed(Term term) {
    List<Use> uses =
        term.uses().stream()
            .filter(use -> !hidden.contains(use.property()))
            .map(
                use ->
                    new Use(
                        use.property(),
                        use.subjects(),
                        use.cardinality(),
                        use.shape(),
                        use.datatypes(),
                        use.languages(),
                        visible(use.targets()),
                        use.linksToResources()))
            .toList();
    Map<String, List<String>> says =
        term.says().entrySet().stream()
            .filter(relation -> !visible(relation.getValue()).isEmpty())
            .collect(Collectors.toMap(Map.Entry::getKey, relation -> visible(relation.getValue())));
    return new Term(
        term.iri(), term.label(), term.comment(), term.count(), says, uses, term.sampled());
  }

  private List<String> visible(List<String> iris) {
    return iris.stream().filter(iri -> !hidden.contains(iri)).toList();
  }
}
