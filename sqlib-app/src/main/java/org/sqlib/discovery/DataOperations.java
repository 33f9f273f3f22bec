package org.sqlib.discovery;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.google.common.base.Strings;
import com.google.common.primitives.Doubles;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.jena.graph.Node;
import org.apache.jena.riot.out.NodeFmtLib;
import org.apache.jena.riot.system.PrefixMapFactory;
import org.jspecify.annotations.Nullable;
import org.sqlib.discovery.schema.Probe;
import org.sqlib.discovery.schema.Probe.Row;
import org.sqlib.execution.Outcome;
import org.sqlib.operation.Call;
import org.sqlib.operation.Operation;
import org.sqlib.operation.Page;
import org.sqlib.operation.Paging;
import org.sqlib.sparql.Terms;
import org.sqlib.spi.Description;
import org.sqlib.spi.SqlibException;

/** Looks at the data itself, with bounded queries under the caller's own grants. */
public final class DataOperations {
  private static final int DEFAULT_VALUES = 10;
  private static final int SCANNED_VALUES = 1_000_000;
  private static final int MAX_ENUM_ROWS = 20_000;

  record PropertyValues(
      String backendId,
      String property,
      @JsonProperty("class") @Nullable String type,
      @Description("Property to SPARQL term") @Nullable Map<String, String> filter,
      @Nullable Integer limit) {}

  record FindEntities(
      String backendId,
      String label,
      @JsonProperty("class") @Nullable String type,
      @Nullable Integer limit) {}

  record EnumValues(
      String backendId, String term, @Nullable Integer limit, @Nullable Integer offset) {}

  /** {@code value} is written as in SPARQL. */
  record Value(String value, @Nullable String label, @Nullable Long count) {}

  record Summary(
      List<Value> values,
      long count,
      long distinct,
      @Nullable String min,
      @Nullable String max,
      @Nullable Double mean,
      boolean estimated) {}

  record Entity(String id, String label, @JsonProperty("class") @Nullable String type) {}

  record Entities(List<Entity> items, @JsonProperty("has_more") boolean hasMore) {}

  private final Schemas schemas;

  public DataOperations(Schemas schemas) {
    this.schemas = schemas;
  }

  public List<Operation> operations() {
    return List.of(
        Operation.named("data_propertyValues")
            .post("/data/property-values")
            .describedAs("A property's commonest values, min, max and mean.")
            .returning(Summary.class)
            .handle(PropertyValues.class, this::propertyValues),
        Operation.named("data_findEntities")
            .post("/data/entities")
            .describedAs("Find IRIs by part of their label.")
            .returning(Entities.class)
            .handle(FindEntities.class, this::findEntities),
        Operation.named("schema_enumValues")
            .post("/schema/enum-values")
            .describedAs("The fixed values of a SKOS scheme, class or property.")
            .handle(EnumValues.class, this::enumValues));
  }

  private Summary propertyValues(Call call, PropertyValues in) {
    Explorer explorer = schemas.open(call, in.backendId());
    var where = new StringBuilder(ofType(explorer, in.type()));
    if (in.filter() != null) {
      in.filter()
          .forEach(
              (property, term) ->
                  where.append(
                      "?s %s %s . "
                          .formatted(
                              Probe.iri(explorer.property(property).iri()),
                              Terms.write(Terms.parse(term, explorer.prefixes())))));
    }
    String values =
        "{ SELECT ?v { %s ?s %s ?v . %s %s } LIMIT %d }"
            .formatted(
                where,
                Probe.iri(explorer.property(in.property()).iri()),
                explorer.notOfHiddenClass("s"),
                explorer.notHidden("v"),
                SCANNED_VALUES);
    List<Value> commonest =
        explorer
            .probe()
            .select(
                "SELECT ?v (COUNT(*) AS ?n) { %s } GROUP BY ?v ORDER BY DESC(?n) ?v LIMIT %d"
                    .formatted(values, limit(in.limit())))
            .stream()
            .filter(row -> row.term("v") != null)
            .map(row -> new Value(written(row.term("v")), null, row.number("n")))
            .toList();
    Row all =
        explorer
            .probe()
            .select(
                """
                SELECT (COUNT(*) AS ?n) (COUNT(DISTINCT ?v) AS ?kinds) (MIN(?v) AS ?min) (MAX(?v) AS ?max)
                  (SUM(IF(isNumeric(?v), ?v, 0)) AS ?sum) (SUM(IF(isNumeric(?v), 1, 0)) AS ?numbers) { %s }"""
                    .formatted(values))
            .get(0);
    Double sum = Doubles.tryParse(all.text("sum"));
    return new Summary(
        commonest,
        all.number("n"),
        all.number("kinds"),
        literal(all.term("min")),
        literal(all.term("max")),
        sum == null || all.number("numbers") == 0 ? null : sum / all.number("numbers"),
        all.number("n") >= SCANNED_VALUES);
  }

  private Entities findEntities(Call call, FindEntities in) {
    Explorer explorer = schemas.open(call, in.backendId());
    if (in.label().isBlank()) {
      throw SqlibException.invalid("Send some of the label to look for.");
    }
    int limit = limit(in.limit());
    // The shortest label that holds the text is the closest to it.
    List<Entity> found =
        explorer
            .probe()
            .select(
                """
                SELECT ?s (MIN(STRLEN(STR(?label))) AS ?length) (MIN(STR(?label)) AS ?name) (MIN(STR(?type)) AS ?class) {
                  %s %s FILTER(isIRI(?s) && CONTAINS(LCASE(STR(?label)), LCASE(%s))) %s
                  OPTIONAL { ?s a ?known } BIND(COALESCE(?known, "") AS ?type)
                } GROUP BY ?s ORDER BY ?length ?s LIMIT %d"""
                    .formatted(
                        ofType(explorer, in.type()),
                        Labels.pattern(explorer, "s"),
                        Terms.write(Terms.string(in.label().strip())),
                        explorer.notHidden("s"),
                        limit + 1))
            .stream()
            .filter(row -> row.term("s") != null)
            .map(
                row ->
                    new Entity(
                        row.text("s"), row.text("name"), Strings.emptyToNull(row.text("class"))))
            .toList();
    return new Entities(found.stream().limit(limit).toList(), found.size() > limit);
  }

  private Page<Value> enumValues(Call call, EnumValues in) {
    Explorer explorer = schemas.open(call, in.backendId());
    String iri =
        explorer
            .find(explorer.schema().classes(), in.term())
            .or(() -> explorer.find(explorer.schema().properties(), in.term()))
            .map(term -> term.iri())
            .orElse(explorer.expand(in.term()));
    List<Row> rows =
        explorer.schema().hidden().contains(iri)
            ? List.of()
            : explorer
                .probe()
                .select(
                    """
                    SELECT DISTINCT ?v ?label {
                      { ?v skos:inScheme|skos:topConceptOf|^skos:hasTopConcept %1$s }
                      UNION { %1$s (rdfs:range|^sh:path|^sh:targetClass)?/owl:equivalentClass?/(owl:oneOf|sh:in) ?list .
                              ?list rdf:rest*/rdf:first ?v }
                      %2$s OPTIONAL { %3$s }
                    } ORDER BY ?v LIMIT %4$d"""
                        .formatted(
                            Probe.iri(iri),
                            explorer.notHidden("v"),
                            Labels.pattern(explorer, "v"),
                            MAX_ENUM_ROWS));
    Outcome.requireAtMost(MAX_ENUM_ROWS - 1, rows.size());
    Map<String, Value> values = new LinkedHashMap<>();
    for (Row row : rows) {
      String value = written(row.term("v"));
      values.putIfAbsent(value, new Value(value, Strings.emptyToNull(row.text("label")), null));
    }
    return Page.within(List.copyOf(values.values()), Paging.of(in.limit(), in.offset()));
  }

  private static String ofType(Explorer explorer, @Nullable String type) {
    return type == null ? "" : "?s a " + Probe.iri(explorer.type(type).iri()) + " . ";
  }

  private static int limit(@Nullable Integer limit) {
    return Paging.of(limit == null ? DEFAULT_VALUES : limit, 0).limit();
  }

  private static @Nullable String literal(@Nullable Node term) {
    return term != null && term.isLiteral() ? written(term) : null;
  }

  private static String written(@Nullable Node term) {
    return term == null || term.isBlank()
        ? "[]"
        : NodeFmtLib.str(term, PrefixMapFactory.emptyPrefixMap());
  }
}
