package org.sqlib.discovery;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.apache.jena.vocabulary.RDF;
import org.apache.jena.vocabulary.XSD;
import org.jspecify.annotations.Nullable;
import org.sqlib.access.Caller;
import org.sqlib.access.LibraryRight;
import org.sqlib.discovery.schema.Notes;
import org.sqlib.discovery.schema.Notes.Note;
import org.sqlib.discovery.schema.Patterns;
import org.sqlib.discovery.schema.Profile;
import org.sqlib.discovery.schema.Profile.Term;
import org.sqlib.discovery.schema.Profile.Use;
import org.sqlib.discovery.schema.Schema;
import org.sqlib.discovery.search.Audience;
import org.sqlib.discovery.search.Entry;
import org.sqlib.discovery.search.Selection;
import org.sqlib.execution.Executables;
import org.sqlib.json.Json;
import org.sqlib.library.Lookup;
import org.sqlib.publishing.PublishedTools;
import org.sqlib.publishing.Tool;
import org.sqlib.query.QueryKind;
import org.sqlib.query.SavedQueries;
import org.sqlib.query.SavedQuery;
import org.sqlib.store.Entity;

/** Says all that an agent needs to use an entity or a term, in as few tokens as will do. */
public final class Describer {
  private static final int MAX_LINKS = 30;
  private static final int MAX_QUERIES = 10;

  private final Catalog catalog;
  private final Lookup lookup;
  private final Executables executables;
  private final SavedQueries queries;
  private final PublishedTools tools;
  private final Notes notes;

  public Describer(
      Catalog catalog,
      Lookup lookup,
      Executables executables,
      SavedQueries queries,
      PublishedTools tools,
      Notes notes) {
    this.catalog = catalog;
    this.lookup = lookup;
    this.executables = executables;
    this.queries = queries;
    this.tools = tools;
    this.notes = notes;
  }

  Optional<ObjectNode> entity(Caller caller, String id) {
    return lookup
        .owner(caller, id)
        .flatMap(
            head ->
                catalog
                    .current(caller)
                    .entries(
                        new Selection(
                            Audience.of(caller.grants()),
                            Set.of(head.kind()),
                            Set.of(head.scopeId())))
                    .filter(entry -> entry.id().equals(head.id()))
                    .findFirst()
                    .map(entry -> entity(caller, head, entry)));
  }

  Optional<ObjectNode> term(Caller caller, Explorer explorer, String name) {
    Schema schema = explorer.schema();
    return explorer
        .find(schema.classes(), name)
        .map(type -> type(schema, type))
        .or(
            () ->
                explorer
                    .find(schema.properties(), name)
                    .map(property -> property(schema, property)))
        .map(
            json -> json.set("used_by", Json.tree(queriesUsing(caller, json.path("id").asText()))));
  }

  /** One property of a class; what is empty is left out. */
  static ObjectNode use(Use use) {
    ObjectNode json =
        Json.object().put("property", use.property()).put("cardinality", use.cardinality());
    putIfAny(json, "shape_cardinality", use.shape());
    putIfAny(
        json,
        "datatypes",
        use.datatypes().stream()
            .map(iri -> iri.replace(XSD.NS, "xsd:").replace(RDF.uri, "rdf:"))
            .toList());
    putIfAny(json, "languages", use.languages());
    putIfAny(json, "targets", use.targets());
    if (use.linksToResources() && use.targets().isEmpty()) {
      json.put("resources", true);
    }
    return json;
  }

  static void putIfAny(ObjectNode json, String field, @Nullable Object value) {
    if (value != null && !(value instanceof List<?> list && list.isEmpty())) {
      json.set(field, Json.tree(value));
    }
  }

  private ObjectNode entity(Caller caller, Entity head, Entry entry) {
    ObjectNode json =
        Json.object().put("kind", entry.kind()).put("id", entry.id()).put("name", entry.name());
    putIfAny(json, "description", entry.description());
    putIfAny(json, "model_written", entry.modelWritten());
    putIfAny(
        json,
        "long_description",
        notes.in(head.scopeId()).getOrDefault(head.id(), Note.NONE).longDescription());
    putIfAny(json, "libraryId", head.libraryId());
    boolean reads =
        head.libraryId() != null && caller.grants().allows(LibraryRight.READ, head.scopeId());
    if (!executables.runs(head.kind())) {
      return json;
    }
    var target =
        executables.target(caller, reads ? LibraryRight.READ : LibraryRight.EXECUTE, head.id());
    boolean writes = executables.prepare(target).writes();
    json.put("version", target.version().number()).put("writes", writes);
    Optional<Tool> tool =
        Optional.ofNullable(entry.toolName())
            .flatMap(name -> tools.find(caller, head.scopeId(), name));
    json.set("call", Json.tree(howToCall(head, tool, writes)));
    tool.ifPresent(published -> json.set("parameters", published.inputSchema()));
    if (head.kind().equals(QueryKind.NAMING.kind())) {
      SavedQuery saved = queries.of(head, target.version());
      putIfAny(json, "variables", saved.template().variables());
      if (tool.isEmpty()) {
        putIfAny(json, "valuesInputs", saved.template().slots());
        putIfAny(json, "limitParameters", saved.template().limits());
        putIfAny(json, "offsetParameters", saved.template().offsets());
      }
      if (reads) {
        json.put("queryString", saved.content().queryString());
        putIfAny(
            json,
            "prefixes",
            saved.content().prefixes().isEmpty() ? null : saved.content().prefixes());
      }
    }
    return json;
  }

  private static NextCall howToCall(Entity head, Optional<Tool> published, boolean writes) {
    if (published.isEmpty()) {
      return new NextCall(writes ? "execute_update" : "execute_run", Map.of("targetId", head.id()));
    }
    Tool tool = published.get();
    return writes
        ? new NextCall(tool.slug() + Tool.SEPARATOR + tool.name(), Map.of())
        : new NextCall(
            "tools_call", Map.of("slug", tool.slug(), "name", tool.name(), "arguments", Map.of()));
  }

  private static ObjectNode type(Schema schema, Term type) {
    ObjectNode json = common(Entries.CLASS, schema, type);
    putIfAny(json, "sampled_instances", type.sampled());
    json.set(
        "links_out", Json.tree(type.uses().stream().limit(MAX_LINKS).map(Describer::use).toList()));
    json.put("links_out_total", type.uses().size());
    List<Schema.Link> incoming =
        schema.links().stream().filter(link -> link.use().targets().contains(type.iri())).toList();
    json.set(
        "links_in",
        Json.tree(
            incoming.stream()
                .limit(MAX_LINKS)
                .map(
                    link ->
                        Json.object()
                            .put("from", link.type().iri())
                            .put("property", link.use().property()))
                .toList()));
    return json.put("links_in_total", incoming.size());
  }

  private static ObjectNode property(Schema schema, Term property) {
    List<Schema.Link> links = schema.linksBy(property.iri());
    List<ObjectNode> uses =
        links.stream()
            .limit(MAX_LINKS)
            .map(
                link ->
                    use(link.use()).put("class", link.type().iri()).<ObjectNode>without("property"))
            .toList();
    return common(Entries.PROPERTY, schema, property)
        .put("used_on_total", links.size())
        .set("used_on", Json.tree(uses));
  }

  private static ObjectNode common(String kind, Schema schema, Term term) {
    ObjectNode json =
        Json.object().put("kind", kind).put("id", term.iri()).put("name", term.name());
    Note note = schema.note(term);
    putIfAny(json, "description", note.over(term.comment()));
    putIfAny(json, "model_written", note.isModelWrittenOver(term.comment()));
    putIfAny(json, "long_description", note.longDescription());
    json.put("count", term.count());
    putIfAny(json, "estimated", schema.isEstimated() ? true : null);
    term.says().forEach((relation, iris) -> putIfAny(json, relation, iris));
    return json;
  }

  private boolean mentions(Caller caller, String queryId, String iri) {
    var target = lookup.target(caller, LibraryRight.READ, QueryKind.NAMING, queryId);
    return Patterns.of(queries.of(target.entity(), target.version()).template(), true)
        .iris()
        .contains(iri);
  }

  /** What a query mentions is part of its text, so only its readers are told. */
  private List<ObjectNode> queriesUsing(Caller caller, String iri) {
    Audience audience = Audience.of(caller.grants());
    String localName = Profile.localName(iri);
    return catalog
        .current(caller)
        .entries(new Selection(audience, Set.of(QueryKind.NAMING.kind()), Set.of()))
        .filter(entry -> audience.reads(entry) && entry.body().contains(localName))
        .filter(entry -> mentions(caller, entry.id(), iri))
        .limit(MAX_QUERIES)
        .map(entry -> Json.object().put("id", entry.id()).put("name", entry.name()))
        .toList();
  }
}
