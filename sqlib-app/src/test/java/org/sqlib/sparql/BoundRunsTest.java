package org.sqlib.sparql;

import static org.assertj.core.api.Assertions.assertThat;
import static org.sqlib.sparql.Samples.PROLOGUE;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import org.apache.jena.query.ARQ;
import org.apache.jena.query.Query;
import org.apache.jena.query.QueryFactory;
import org.apache.jena.riot.Lang;
import org.apache.jena.riot.RDFParser;
import org.apache.jena.sparql.core.DatasetGraph;
import org.apache.jena.sparql.core.Var;
import org.apache.jena.sparql.engine.binding.Binding;
import org.apache.jena.sparql.exec.QueryExec;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.sqlib.spi.BoundQuery;
import org.sqlib.spi.Cancellation;
import org.sqlib.spi.QueryResult;
import org.sqlib.spi.RunContext;
import org.sqlib.spi.jena.DatasetBackend;

/** Every form of a bound query answers as the same query written by hand, on unoptimised Jena. */
class BoundRunsTest {
  private static final String SLOT = "VALUES (?a ?b) { (UNDEF UNDEF) }";
  private static final List<String> TERMS =
      List.of(":n0", ":n1", ":n2", ":n3", "1", "'x'@en", "UNDEF");
  private static final DatasetGraph DATA =
      RDFParser.fromString(
              PROLOGUE
                  + ":n0 :p :n1, :n2, 1 ; :q :n3 . :n1 :p :n2, 'x'@en ; :q :n0, :n1 ."
                  + " :n2 :p :n3, :n0 . :n3 :q 1, :n2 .",
              Lang.TURTLE)
          .toDatasetGraph();
  private static final DatasetBackend BACKEND = DatasetBackend.immutable(DATA);

  @ParameterizedTest
  @ValueSource(
      strings = {
        "SELECT * { SLOT ?a :p ?b }",
        "SELECT * { SLOT ?a :p ?o }",
        "SELECT * { ?a :p ?o SLOT ?o :q ?b }",
        "SELECT * { ?a :p ?o ; SLOT . SLOT ?o :q ?b }",
        "SELECT * { SLOT ?a :p ?b FILTER(isIRI(?a) && isIRI(?b)) }",
        "SELECT ?a ?b { ?a :p ?b } SLOT",
        "SELECT * { SLOT ?a :p ?o OPTIONAL { ?a :q ?b } }",
        "SELECT * { ?a :p ?o OPTIONAL { SLOT ?a :q ?b } }",
        "SELECT * { SLOT ?a :p ?o FILTER(!BOUND(?b) || ?o = ?b) }",
        "SELECT * { SLOT { ?a :p ?o } UNION { ?o :q ?b } }",
        "SELECT * { SLOT ?a :p ?o MINUS { ?a :q ?b } }",
        "SELECT * { ?a :p ?b MINUS { SLOT } }",
        "SELECT * { SLOT ?a :p ?o FILTER NOT EXISTS { ?a :q ?b } }",
        "SELECT * { ?s :p ?a FILTER EXISTS { SLOT ?a :q ?b } }",
        "SELECT * { SLOT ?a :p+ ?b }",
        "SELECT ?o { { SELECT ?o { SLOT ?a :p ?o . ?o :q ?b } } }",
        "SELECT * { { SELECT ?a ?b { ?a :p ?b } SLOT } ?a :q ?o }",
        "SELECT ?a (COUNT(*) AS ?n) { SLOT ?a :p ?b } GROUP BY ?a HAVING (COUNT(*) > 0) (COUNT(?b) < 3)",
        "SELECT ?a ?b { SLOT ?a :p ?b } ORDER BY ?a ?b LIMIT 0002 OFFSET 0001",
        "SELECT * { { SELECT ?a ?b { SLOT ?a :p ?b } ORDER BY ?b ?a LIMIT 0002 } ?a :q ?o }"
      })
  void everyFormAgreesWithTheQueryWrittenByHand(String text) {
    SparqlTemplate template = Samples.template(text.replace("SLOT", SLOT));
    Random random = new Random(text.hashCode());
    int answered = 0;
    for (int round = 0; round < 30; round++) {
      String rows = round == 0 ? "(?a ?b) { (UNDEF UNDEF) }" : rows(random);
      long limit = random.nextInt(5);
      Arguments arguments =
          new Arguments(
              round == 0 ? List.of() : Samples.arguments(rows).tables(),
              text.contains("LIMIT") ? Map.of("2", limit) : Map.of(),
              Map.of());
      String byHand = text.replace("SLOT", "VALUES " + rows).replace("0002", String.valueOf(limit));
      List<String> expected = unoptimised(QueryFactory.create(PROLOGUE + byHand));
      BoundQuery bound = template.bindQuery(arguments);

      assertThat(unoptimised(QueryFactory.create(bound.text()))).as(byHand).isEqualTo(expected);
      assertThat(unoptimised(bound.parsed())).as(byHand).isEqualTo(expected);
      assertThat(planned(bound)).as("planned " + byHand).isEqualTo(expected);
      answered += expected.size() > 1 ? 1 : 0;
    }
    assertThat(answered).isPositive();
  }

  private static String rows(Random random) {
    StringBuilder rows = new StringBuilder("(?a ?b) {");
    for (int left = random.nextInt(4); left > 0; left--) {
      String row = " (%s %s)".formatted(term(random), term(random));
      rows.append(row.replace(" (UNDEF UNDEF)", ""));
    }
    return rows + " }";
  }

  private static String term(Random random) {
    return random.nextInt(4) == 0 ? "UNDEF" : TERMS.get(random.nextInt(TERMS.size()));
  }

  private static List<String> unoptimised(Query query) {
    try (QueryExec run =
        QueryExec.dataset(DATA).query(query).set(ARQ.optimization, false).build()) {
      return sorted(query.getProjectVars(), run.select());
    }
  }

  private static List<String> planned(BoundQuery query) {
    RunContext run = RunContext.within(Duration.ofMinutes(1), new Cancellation());
    try (var rows = (QueryResult.Rows) BACKEND.query(query, run)) {
      return sorted(rows.variables(), rows.rows());
    }
  }

  /** The column names and each row, as lines in a fixed order. */
  private static List<String> sorted(List<Var> columns, Iterator<Binding> rows) {
    List<String> lines = new ArrayList<>();
    lines.add(Var.varNames(columns).stream().sorted().toList().toString());
    rows.forEachRemaining(
        row -> {
          Map<String, String> cells = new TreeMap<>();
          columns.forEach(column -> cells.put(column.getName(), String.valueOf(row.get(column))));
          lines.add(cells.toString());
        });
    return lines.stream().sorted().toList();
  }
}
