package org.sqlib.spi.jena;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.apache.jena.atlas.iterator.Iter;
import org.apache.jena.datatypes.TypeMapper;
import org.apache.jena.graph.Graph;
import org.apache.jena.graph.Node;
import org.apache.jena.graph.NodeFactory;
import org.apache.jena.query.ARQ;
import org.apache.jena.query.Query;
import org.apache.jena.query.QueryParseException;
import org.apache.jena.query.QueryType;
import org.apache.jena.riot.Lang;
import org.apache.jena.riot.RDFParser;
import org.apache.jena.sparql.ARQException;
import org.apache.jena.sparql.algebra.Algebra;
import org.apache.jena.sparql.algebra.Table;
import org.apache.jena.sparql.algebra.op.OpTable;
import org.apache.jena.sparql.core.DatasetGraph;
import org.apache.jena.sparql.core.DatasetGraphFactory;
import org.apache.jena.sparql.core.DatasetGraphMapLink;
import org.apache.jena.sparql.core.Var;
import org.apache.jena.sparql.engine.binding.Binding;
import org.apache.jena.sparql.exec.QueryExec;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.sqlib.spi.Backend;
import org.sqlib.spi.BoundQuery;
import org.sqlib.spi.PlannableQuery;
import org.sqlib.spi.QueryResult;
import org.sqlib.spi.kit.Kit;

/**
 * The oracles are unoptimised Jena and its reference engine. Each has faults of its own, so where
 * they differ either answer passes.
 */
class SameAnswersTest {
  private static final int QUERIES = Integer.getInteger("sqlib.randomQueries", 1000);
  private static final String MARKERS = "(<%1$s> <%1$s>)".formatted(PlannableQuery.slotMarker(0));

  record Call(BoundQuery bound, Query template, List<Table> slotRows, Map<Long, Long> numbers)
      implements PlannableQuery {
    @Override
    public QueryType type() {
      return bound.type();
    }

    @Override
    public String text() {
      return bound.text();
    }

    @Override
    public Query parsed() {
      throw new AssertionError("A planned call must not parse its text");
    }
  }

  @Test
  void plannedAndUnplannedRunsAgreeWithUnoptimisedJena() {
    int withRows = 0;
    List<String> faults = new ArrayList<>();
    for (int seed = 0; seed < QUERIES; seed++) {
      RandomQueries random = new RandomQueries(seed);
      DatasetGraph data = DatasetGraphFactory.create();
      String trig = "PREFIX : <" + Kit.NS + ">" + random.data();
      RDFParser.fromString(trig, Lang.TRIG).parse(data);
      String text = random.query();
      Query template;
      try {
        template = Kit.query(text.formatted(MARKERS)).parsed();
      } catch (QueryParseException bindsAVariableInScope) {
        continue;
      }
      Backend backend = DatasetBackend.immutable(data);
      Backend indexed = DatasetBackend.immutable(indexed(data));
      for (int call = 0; call < 4; call++) {
        String rows = random.slotRows();
        BoundQuery written = Kit.query(text.formatted(rows));
        List<String> unplanned = answer(backend, written);
        List<List<String>> oracles = oracles(written.parsed(), data);
        if (oracles.size() == 2 && !oracles.contains(unplanned)) {
          faults.add(
              "%s%n%s%ngave %s, not %s%n"
                  .formatted(text.formatted(rows), trig, unplanned, oracles));
        }
        Call planned = new Call(written, template, List.of(table(rows)), Map.of());
        assertThat(answer(backend, planned))
            .as("%d: %s", seed, written.text())
            .isEqualTo(unplanned);
        assertThat(answer(indexed, planned))
            .as("%d, indexed: %s", seed, written.text())
            .isEqualTo(unplanned);
        withRows += unplanned.isEmpty() ? 0 : 1;
      }
    }
    faults.sort(Comparator.comparing(fault -> fault.indexOf("PREFIX")));
    assertThat(faults.stream().distinct().limit(12)).as("%d faults", faults.size()).isEmpty();
    assertThat(withRows).isGreaterThan(QUERIES);
  }

  private static DatasetGraph indexed(DatasetGraph data) {
    DatasetGraph copy = new DatasetGraphMapLink(indexed(data.getDefaultGraph()));
    data.listGraphNodes()
        .forEachRemaining(name -> copy.addGraph(name, indexed(data.getGraph(name))));
    return copy;
  }

  private static Graph indexed(Graph graph) {
    IndexedGraph.Builder builder = new IndexedGraph.Builder();
    graph.find().forEach(t -> builder.add(t.getSubject(), t.getPredicate(), t.getObject()));
    return builder.build();
  }

  /** Were these rows to share a hash code, comparing them would outlast the run's deadline. */
  @ParameterizedTest
  @ValueSource(
      strings = {
        "SELECT (COUNT(*) AS ?x) { SELECT DISTINCT ?a ?b { %s } }",
        "SELECT (COUNT(*) AS ?x) { SELECT ?a ?b { %s } GROUP BY ?a ?b }",
        "SELECT (COUNT(DISTINCT *) AS ?x) { SELECT ?a ?b { %s } }"
      })
  void rowsWithOneTermTwiceAreToldApartByHashing(String query) {
    String rows =
        "GRAPH :numbers { ?l :value ?i . ?m :value ?j . ?n :value ?k FILTER(?k < 20) }"
            + " BIND(?k * 10000 + ?i * 100 + ?j AS ?a) BIND(?a AS ?b)";

    assertThat(Kit.values(DatasetBackend.immutable(Kit.data()), query.formatted(rows)))
        .containsExactly("200000");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          100 | ?a :value ?i . ?b :value ?j FILTER(?a = ?b)
          1 | VALUES ?wanted { 7.0 } ?a :value ?i FILTER(?i = ?wanted)
          0 | VALUES ?wanted { 7.0 } ?a :value ?i FILTER(sameTerm(?i, ?wanted))
          1 | VALUES ?wanted { 7 UNDEF } ?a :value ?i FILTER(sameTerm(?i, ?wanted))
          0 | ?a :value ?i FILTER(?a = ?unbound)
          0 | ?a :value 1 FILTER EXISTS { ?b :value* ?c FILTER(?b = :absent) }
          # Without lookups, this tries ten billion rows.
          100 | ?a :value ?i . ?b :value ?j . ?c :value ?k . ?d :value ?l . ?e :value ?m . ?f :value ?n FILTER(?a = ?f && ?b = ?f && ?c = ?f && ?d = ?f && ?e = ?f)
          """)
  void aFilterThatEquatesVariablesIsALookup(String count, String pattern) {
    String query = "SELECT (COUNT(*) AS ?x) { GRAPH :numbers { " + pattern + " } }";

    assertThat(Kit.values(DatasetBackend.immutable(Kit.data()), query)).containsExactly(count);
  }

  @Test
  void aLookupFindsEveryKindOfStringThatAScanWould() {
    DatasetGraph data = DatasetGraphFactory.create();
    Node any = NodeFactory.createURI(Kit.NS + "any");
    TypeMapper.getInstance()
        .listTypes()
        .forEachRemaining(
            type -> data.getDefaultGraph().add(any, any, NodeFactory.createLiteralDT("a", type)));
    for (DatasetGraph stored : List.of(data, indexed(data))) {
      Backend backend = DatasetBackend.immutable(stored);
      String query = "SELECT ?o { VALUES ?given { 'a' } ?s ?p ?o FILTER(?o = %s) }";
      List<String> scanned = answer(backend, Kit.query(query.formatted("CONCAT('a')")));

      assertThat(scanned).hasSizeGreaterThan(1);
      assertThat(answer(backend, Kit.query(query.formatted("'a'")))).isEqualTo(scanned);
      assertThat(answer(backend, Kit.query(query.formatted("?given")))).isEqualTo(scanned);
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          3 2 1 | ORDER BY DESC(?x)
          2 1 | ORDER BY (0 - ?x) LIMIT 2 OFFSET 1
          2 3 1 | ORDER BY ?y
          1 3 2 | GROUP BY ?x ORDER BY DESC(MAX(?y)) DESC(?x)
          """)
  void distinctRowsKeepTheirOrder(String expected, String modifiers) {
    String query = "SELECT DISTINCT ?x { VALUES (?x ?y) { (1 9) (2 1) (3 5) (2 2) (1 7) } } ";

    assertThat(Kit.values(DatasetBackend.immutable(Kit.data()), query + modifiers))
        .containsExactly(expected.split(" "));
  }

  @ParameterizedTest
  @ValueSource(strings = {":p+", "^:p*", "(:p|:q)+", ":p*/:q*", "^(:p+/:q?)|:q+"})
  void aLongPathBetweenTwoKnownNodesCountsAsFromEitherEnd(String path) {
    Random random = new Random(3);
    StringBuilder trees = new StringBuilder("PREFIX : <" + Kit.NS + ">");
    for (int n = 1; n < 300; n++) {
      trees.append(" :n%s :p :n%s ; :q :n%s .".formatted(n, random.nextInt(n), random.nextInt(n)));
    }
    Backend backend =
        DatasetBackend.immutable(
            RDFParser.fromString(trees.toString(), Lang.TURTLE).toDatasetGraph());
    String ends = "VALUES ?a { :n0 :n1 :n7 :n150 :n299 } VALUES ?b { :n0 :n2 :n9 :n200 :n298 }";

    List<String> open =
        answer(
            backend,
            Kit.query(
                "SELECT ?a ?b { %s ?a %s ?c FILTER(STR(?c) = STR(?b)) }".formatted(ends, path)));

    assertThat(answer(backend, Kit.query("SELECT ?a ?b { %s ?a %s ?b }".formatted(ends, path))))
        .isNotEmpty()
        .isEqualTo(open);
  }

  @Test
  void anExistsStopsAtTheFirstOfEndlessWays() {
    String thereAndBack = String.join("/", Collections.nCopies(40, "(:value|:value)/^:value"));
    String query =
        "SELECT (COUNT(*) AS ?x) { GRAPH :numbers { ?a :value 1 FILTER EXISTS { ?a %s ?a } } }";

    assertThat(Kit.values(DatasetBackend.immutable(Kit.data()), query.formatted(thereAndBack)))
        .containsExactly("1");
  }

  @Test
  void namedNumbersChangeFromCallToCallOfOnePlan() {
    Backend backend = DatasetBackend.immutable(Kit.data());
    BoundQuery query =
        Kit.query(
            "SELECT ?x { GRAPH :numbers { ?n :value ?x } } ORDER BY DESC(?x) LIMIT 777 OFFSET 888");
    for (long limit : new long[] {0, 1, 7, 100, Long.MAX_VALUE}) {
      for (long offset : new long[] {0, 3, 99, 500, Long.MAX_VALUE}) {
        var call = new Call(query, query.parsed(), List.of(), Map.of(777L, limit, 888L, offset));
        try (var result = (QueryResult.Rows) backend.query(call, Kit.run())) {
          assertThat(Iter.iter(result.rows()).map(row -> row.get("x").getLiteralValue()).toList())
              .isEqualTo(
                  IntStream.range(0, 100).mapToObj(n -> 99 - n).skip(offset).limit(limit).toList());
        }
      }
    }
  }

  private static List<List<String>> oracles(Query query, DatasetGraph data) {
    List<Var> variables = query.getProjectVars();
    try (var unoptimised =
        QueryExec.dataset(data).query(query).set(ARQ.optimization, false).build()) {
      return List.of(
          sorted(unoptimised.select(), variables),
          sorted(Algebra.execRef(Algebra.compile(query), data), variables));
    } catch (NullPointerException | ARQException jenaCrashed) {
      return List.of();
    }
  }

  private static Table table(String rows) {
    Query query = Kit.query("SELECT * { VALUES (?x ?y) { " + rows + " } }").parsed();
    return ((OpTable) Algebra.compile(query)).getTable();
  }

  private static List<String> answer(Backend backend, BoundQuery query) {
    try (var result = (QueryResult.Rows) backend.query(query, Kit.run())) {
      return sorted(result.rows(), result.variables());
    }
  }

  private static List<String> sorted(Iterator<Binding> rows, List<Var> variables) {
    return Iter.asStream(rows)
        .map(row -> variables.stream().map(row::get).toList().toString().replace(Kit.NS, ":"))
        .sorted()
        .toList();
  }
}
