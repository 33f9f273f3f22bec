package org.sqlib.discovery;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.apache.jena.vocabulary.SKOS;
import org.jspecify.annotations.Nullable;
import org.sqlib.discovery.schema.Probe;
import org.sqlib.discovery.schema.Profile;
import org.sqlib.discovery.schema.Profile.Term;
import org.sqlib.discovery.schema.Profile.Use;
import org.sqlib.discovery.schema.QueryAdvice;
import org.sqlib.discovery.schema.Schema;
import org.sqlib.discovery.search.Audience;
import org.sqlib.discovery.search.Selection;
import org.sqlib.json.Json;
import org.sqlib.operation.Call;
import org.sqlib.operation.Operation;
import org.sqlib.operation.Page;
import org.sqlib.operation.Paging;
import org.sqlib.query.Detection;
import org.sqlib.query.Detection.Finding;
import org.sqlib.sparql.SparqlTemplate;
import org.sqlib.spi.SqlibException;
import org.sqlib.store.Entity;

/** Describing entities and terms, and checking a query against a backend's schema. */
public final class SchemaOperations implements Detection.BackendCheck {
  private static final int MAX_NAMES = 50;
  private static final int RANKED_PROPERTIES = 2000;

  record Ids(List<String> ids, @Nullable String backendId) {}

  record Names(String backendId, List<String> terms) {}

  record ClassProperties(
      String backendId,
      @JsonProperty("class") String type,
      @JsonProperty("relevance_query") @Nullable String relevanceQuery,
      @Nullable Integer limit,
      @Nullable Integer offset) {}

  record Described(List<ObjectNode> items, @JsonProperty("not_found") List<String> notFound) {}

  private final Schemas schemas;
  private final Describer describer;
  private final Catalog catalog;

  public SchemaOperations(Schemas schemas, Describer describer, Catalog catalog) {
    this.schemas = schemas;
    this.describer = describer;
    this.catalog = catalog;
  }

  public List<Operation> operations() {
    return List.of(
        Operation.named("catalog_describe")
            .post("/catalog/describe")
            .describedAs(
                "How to call queries; with backendId, the links of classes and properties.")
            .returning(Described.class)
            .handle(Ids.class, this::describe),
        Operation.named("catalog_classProperties")
            .post("/catalog/class-properties")
            .describedAs("A class's properties: datatypes, targets, cardinality.")
            .handle(ClassProperties.class, this::classProperties),
        Operation.named("schema_describeTerms")
            .post("/schema/terms")
            .describedAs("Say what IRIs or prefixed names are.")
            .returning(Described.class)
            .handle(Names.class, this::describeTerms));
  }

  @Override
  public List<Finding> warnings(Call call, Entity backend, SparqlTemplate template) {
    return schemas
        .current(schemas.explorable(call.caller(), backend.id()))
        .map(schema -> QueryAdvice.on(template, schema))
        .orElse(List.of(Schemas.notProfiled(backend)))
        .stream()
        .map(text -> new Finding(text, null, null))
        .toList();
  }

  private Described describe(Call call, Ids in) {
    Optional<Explorer> explorer =
        Optional.ofNullable(in.backendId()).map(id -> schemas.open(call, id));
    return each(
        in.ids(),
        id ->
            explorer
                .flatMap(open -> describer.term(call.caller(), open, id))
                .or(() -> describer.entity(call.caller(), id)));
  }

  private Described describeTerms(Call call, Names in) {
    Explorer explorer = schemas.open(call, in.backendId());
    Schema schema = explorer.schema();
    return each(
        in.terms(),
        name ->
            explorer
                .find(schema.classes(), name)
                .map(term -> identified(explorer, Entries.CLASS, term))
                .or(
                    () ->
                        explorer
                            .find(schema.properties(), name)
                            .map(term -> identified(explorer, Entries.PROPERTY, term)))
                .or(() -> individual(explorer, explorer.expand(name)))
                .map(json -> json.put("term", name)));
  }

  private static ObjectNode identified(Explorer explorer, String kind, Term term) {
    ObjectNode json =
        Json.object().put("kind", kind).put("id", term.iri()).put("name", term.name());
    Describer.putIfAny(json, "description", explorer.schema().note(term).over(term.comment()));
    return json.set(
        "next_call", Json.tree(NextCall.describeTerm(explorer.backend().id(), term.iri())));
  }

  private static Optional<ObjectNode> individual(Explorer explorer, String iri) {
    if (!Probe.canName(iri) || explorer.schema().hidden().contains(iri)) {
      return Optional.empty();
    }
    List<Probe.Row> rows =
        explorer
            .probe()
            .select(
                """
                SELECT DISTINCT ?type ?label {
                  VALUES ?s { %s } FILTER(EXISTS { ?s ?p ?o } || EXISTS { ?o ?p ?s }) %s
                  OPTIONAL { ?s a ?type } OPTIONAL { %s }
                } LIMIT 50"""
                    .formatted(
                        Probe.iri(iri),
                        explorer.notOfHiddenClass("s"),
                        Labels.pattern(explorer, "s")));
    if (rows.isEmpty()) {
      return Optional.empty();
    }
    List<String> types =
        rows.stream()
            .map(row -> row.text("type"))
            .filter(type -> !type.isEmpty())
            .distinct()
            .toList();
    String label = rows.get(0).text("label");
    ObjectNode json = Json.object().put("kind", "individual").put("id", iri);
    json.put("name", label.isEmpty() ? Profile.localName(iri) : label)
        .set("classes", Json.tree(types));
    String backendId = explorer.backend().id();
    NextCall next =
        types.contains(SKOS.ConceptScheme.getURI())
            ? new NextCall("schema_enumValues", Map.of("backendId", backendId, "term", iri))
            : new NextCall(
                "sparql_proxyQuery",
                Map.of(
                    "backendId",
                    backendId,
                    "query",
                    "SELECT * { " + Probe.iri(iri) + " ?p ?o } LIMIT 50"));
    return Optional.of(json.set("next_call", Json.tree(next)));
  }

  private Page<ObjectNode> classProperties(Call call, ClassProperties in) {
    Explorer explorer = schemas.open(call, in.backendId());
    Schema schema = explorer.schema();
    Term type = explorer.type(in.type());
    List<Use> uses = new ArrayList<>(type.uses());
    if (in.relevanceQuery() != null && !in.relevanceQuery().isBlank()) {
      var properties =
          new Selection(
              Audience.of(call.caller().grants()),
              Set.of(Entries.PROPERTY),
              Set.of(explorer.backend().id()));
      Map<String, Double> scores = new HashMap<>();
      catalog
          .current(call.caller())
          .search(in.relevanceQuery(), properties, RANKED_PROPERTIES)
          .hits()
          .forEach(hit -> scores.put(hit.entry().id(), hit.score()));
      uses.sort(Comparator.comparingDouble(use -> -scores.getOrDefault(use.property(), 0.0)));
    }
    return Page.within(uses, Paging.of(in.limit(), in.offset()))
        .map(
            use -> {
              ObjectNode json = Describer.use(use).put("subjects", use.subjects());
              Describer.putIfAny(json, "sampled_instances", type.sampled());
              Term property = schema.properties().get(use.property());
              Describer.putIfAny(
                  json,
                  "description",
                  property == null ? null : schema.note(property).over(property.comment()));
              return json;
            });
  }

  private static Described each(
      List<String> names, Function<String, Optional<ObjectNode>> describe) {
    if (names.size() > MAX_NAMES) {
      throw SqlibException.invalid("Ask about at most " + MAX_NAMES + " at a time.");
    }
    var described = new Described(new ArrayList<>(), new ArrayList<>());
    for (String name : names) {
      describe
          .apply(name)
          .ifPresentOrElse(described.items()::add, () -> described.notFound().add(name));
    }
    return described;
  }
}
