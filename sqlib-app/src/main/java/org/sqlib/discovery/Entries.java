package org.sqlib.discovery;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.collect.Sets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.sqlib.access.Caller;
import org.sqlib.discovery.schema.Notes;
import org.sqlib.discovery.schema.Notes.Note;
import org.sqlib.discovery.schema.Profile;
import org.sqlib.discovery.schema.Profile.Term;
import org.sqlib.discovery.schema.Schema;
import org.sqlib.discovery.search.Audience;
import org.sqlib.discovery.search.Entry;
import org.sqlib.execution.Executables;
import org.sqlib.library.BackendKind;
import org.sqlib.library.EntityKind;
import org.sqlib.library.TagKind;
import org.sqlib.library.VersionedKind;
import org.sqlib.publishing.PublishedTools;
import org.sqlib.publishing.Tool;
import org.sqlib.store.Entity;
import org.sqlib.store.EntityFilter;
import org.sqlib.store.Store;
import org.sqlib.store.Version;

/** Turns a library or a backend into what search finds. Every versioned kind is treated alike. */
public final class Entries {
  static final String CLASS = "class";
  static final String PROPERTY = "property";

  private static final int BODY_CHARACTERS = 20_000;
  private static final int MAX_IRI_LENGTH = 2000;

  /** Past this many changes, reading a whole library is quicker than reading each. */
  private static final int FEW = 100;

  /** A library's entries as last built; {@code context} is what they share, such as tags. */
  private record Shelf(
      List<Object> context, Map<String, Long> revisions, Map<String, Entry> entries) {}

  private final Store store;
  private final List<EntityKind<?>> kinds;
  private final Executables executables;
  private final PublishedTools tools;
  private final Schemas schemas;
  private final Notes notes;
  private final Map<String, Shelf> shelves = new HashMap<>();

  public Entries(
      Store store,
      List<EntityKind<?>> kinds,
      Executables executables,
      PublishedTools tools,
      Schemas schemas,
      Notes notes) {
    this.store = store;
    this.kinds = kinds;
    this.executables = executables;
    this.tools = tools;
    this.schemas = schemas;
    this.notes = notes;
  }

  Set<String> kinds() {
    return Stream.concat(
            versionedKinds(), Stream.of("tool", BackendKind.NAMING.kind(), CLASS, PROPERTY))
        .collect(Collectors.toCollection(TreeSet::new));
  }

  /** Nothing for a library or backend that is gone. */
  synchronized List<Entry> of(String scopeId) {
    Shelf before = shelves.remove(scopeId);
    Entity scope = store.entity(scopeId).orElse(null);
    if (scope == null || scope.kind().equals(BackendKind.NAMING.kind())) {
      return scope == null ? List.of() : ofBackend(scope);
    }
    Shelf now = ofLibrary(scope, before);
    shelves.put(scopeId, now);
    return List.copyOf(now.entries().values());
  }

  private Stream<String> versionedKinds() {
    return kinds.stream().filter(VersionedKind.class::isInstance).map(kind -> kind.naming().kind());
  }

  private Shelf ofLibrary(Entity library, @Nullable Shelf before) {
    Map<String, Long> revisions = store.withRows(rows -> rows.entities().revisions(library.id()));
    List<Entity> tags = store.all(EntityFilter.inLibrary(library.id(), TagKind.NAMING.kind()));
    Map<String, Note> noted = notes.in(library.id());
    List<Object> context = List.of(library.revision(), tags, noted);
    Map<String, Entry> entries = new HashMap<>();
    if (before != null && before.context().equals(context)) {
      entries = before.entries();
      entries
          .keySet()
          .removeIf(id -> !Objects.equals(revisions.get(id), before.revisions().get(id)));
    }
    List<String> missing = Sets.difference(revisions.keySet(), entries.keySet()).stream().toList();
    boolean few = missing.size() <= FEW + tags.size();
    Map<String, Entity> heads = new HashMap<>();
    (few
            ? missing.stream().flatMap(id -> store.entity(id).stream()).toList()
            : store.all(EntityFilter.inLibrary(library.id(), null)))
        .forEach(head -> heads.put(head.id(), head));
    List<Version> versions =
        few
            ? missing.stream().flatMap(id -> store.versionMeantBy(id).stream()).toList()
            : versionedKinds()
                .flatMap(kind -> store.currentVersions(library.id(), kind).stream())
                .toList();
    tags.forEach(tag -> heads.put(tag.id(), tag));
    Map<String, Tool> published = published(library, versions);
    for (Version version : versions) {
      String id = version.entityId();
      if (heads.containsKey(id)) {
        entries.put(
            id, member(heads, version, published.get(id), noted.getOrDefault(id, Note.NONE)));
      }
    }
    return new Shelf(context, revisions, entries);
  }

  private Map<String, Tool> published(Entity library, List<Version> versions) {
    Map<String, Tool> published = new HashMap<>();
    if (library.definition().path("publishAll").asBoolean()
        || versions.stream().anyMatch(version -> version.content().has("tool"))) {
      tools
          .inLibrary(Caller.LOCAL, library.id())
          .forEach(tool -> published.put(tool.entityId(), tool));
    }
    return published;
  }

  private Entry member(Map<String, Entity> heads, Version version, @Nullable Tool tool, Note note) {
    Entity head = Objects.requireNonNull(heads.get(version.entityId()));
    JsonNode definition = version.content().path("tool");
    String own = definition.path("description").asText(head.text("description"));
    Stream<@Nullable String> tags =
        head.definition()
            .path("tags")
            .valueStream()
            .map(id -> heads.get(id.asText()))
            .filter(Objects::nonNull)
            .map(Entity::name);
    Stream<@Nullable String> more =
        Stream.of(
            tool == null || tool.name().equals(head.name()) ? null : tool.name(),
            Objects.equals(note.over(own), head.text("description"))
                ? null
                : head.text("description"),
            note.longDescription());
    var body = new StringBuilder();
    collectText(version.content(), body);
    return new Entry(
        head.kind(),
        head.id(),
        head.scopeId(),
        executables.runs(head.kind())
            ? Audience.anyoneIn(head.scopeId())
            : Audience.readersOf(head.scopeId()),
        head.name(),
        note.over(own),
        note.isModelWrittenOver(own),
        Stream.concat(tags, more).filter(Objects::nonNull).collect(Collectors.joining(" ")),
        body.toString(),
        tool == null ? null : tool.name());
  }

  private static void collectText(JsonNode content, StringBuilder body) {
    if (content.isTextual()) {
      String text = content.textValue();
      body.append(text, 0, Math.min(text.length(), BODY_CHARACTERS)).append('\n');
    }
    for (JsonNode part : content) {
      if (body.length() < BODY_CHARACTERS) {
        collectText(part, body);
      }
    }
  }

  private List<Entry> ofBackend(Entity backend) {
    Note note = notes.in(backend.id()).getOrDefault(backend.id(), Note.NONE);
    List<Entry> entries = new ArrayList<>();
    entries.add(
        new Entry(
            backend.kind(),
            backend.id(),
            backend.id(),
            Audience.anyoneIn(backend.id()),
            backend.name(),
            note.over(backend.text("description")),
            null,
            Objects.requireNonNullElse(note.longDescription(), ""),
            "",
            null));
    schemas
        .last(backend)
        .ifPresent(
            schema -> {
              schema
                  .classes()
                  .values()
                  .forEach(term -> entries.add(term(CLASS, backend, schema, term)));
              schema
                  .properties()
                  .values()
                  .forEach(term -> entries.add(term(PROPERTY, backend, schema, term)));
            });
    entries.removeIf(entry -> entry.id().length() > MAX_IRI_LENGTH);
    return entries;
  }

  private static Entry term(String kind, Entity backend, Schema schema, Term term) {
    Note note = schema.note(term);
    String localName = Profile.localName(term.iri());
    return new Entry(
        kind,
        term.iri(),
        backend.id(),
        Audience.explorersOf(backend.id()),
        term.name(),
        note.over(term.comment()),
        note.isModelWrittenOver(term.comment()),
        (localName.equals(term.name()) ? "" : localName + " ")
            + Objects.requireNonNullElse(note.longDescription(), ""),
        "",
        null);
  }
}
