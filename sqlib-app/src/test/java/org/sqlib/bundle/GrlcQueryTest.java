package org.sqlib.bundle;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.apache.jena.query.ARQ;
import org.apache.jena.riot.Lang;
import org.apache.jena.riot.RDFParser;
import org.apache.jena.sparql.algebra.Table;
import org.apache.jena.sparql.algebra.TableFactory;
import org.apache.jena.sparql.core.DatasetGraph;
import org.apache.jena.sparql.core.Var;
import org.apache.jena.sparql.exec.QueryExec;
import org.apache.jena.sparql.exec.UpdateExec;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.sqlib.sparql.Arguments;
import org.sqlib.sparql.Terms;
import org.sqlib.spi.SqlibException;

/** Compares with what grlc does: the value written over the variable, run on unoptimised Jena. */
class GrlcQueryTest {
  private static final String PREFIX = "PREFIX : <http://example.org/>\n";
  private static final String VARIABLE = "?_n_integer";

  @ParameterizedTest
  @ValueSource(
      strings = {
        "SELECT * { ?s :p N }",
        "SELECT DISTINCT * { ?s :p ?n FILTER(?n > N) }",
        "SELECT ?s ?t { ?s :q ?m OPTIONAL { ?s :p ?t FILTER(?t = N) } }",
        "SELECT ?s { { ?s :p N } UNION { ?s :q N } }",
        "SELECT ?s { ?s :q ?m MINUS { ?s :p N } }",
        "SELECT ?s { ?s :q N FILTER NOT EXISTS { ?s :p N } }",
        "SELECT ?s ?c { ?s :q ?m { SELECT (COUNT(*) AS ?c) { ?t :p N } } FILTER(?m > N) }",
        "SELECT ?s { { SELECT ?s { ?s :p ?n } ORDER BY ABS(?n - N) ?s LIMIT 1 } }",
        "SELECT ?s (SUM(?n * N) + N AS ?t) { ?s :p ?n } GROUP BY ?s HAVING (COUNT(*) >= N)",
        "SELECT (COUNT(*) AS ?c) { ?s :p N }",
        "SELECT ?big (COUNT(*) AS ?c) { ?s :p ?n } GROUP BY (?n > N AS ?big)",
        "SELECT ?s (EXISTS { ?s :p N } AS ?has) { ?s :q ?m }",
        "SELECT ?g ?x { GRAPH ?g { ?s :p N } BIND(N + 1 AS ?x) }",
        "SELECT ?s { ?s :p [ :r N ] } VALUES ?s { :a :c }",
        "CONSTRUCT { ?s :is N } { ?s :q ?m }",
        "CONSTRUCT WHERE { ?s :p N }",
        "ASK { ?s :p N }",
        "INSERT DATA { GRAPH :g { :z :p N } }",
        "DELETE WHERE { ?s :p N } ; INSERT { ?s :was N } WHERE { ?s :q ?m }"
      })
  void answersAsSubstitutionDoes(String pattern) {
    GrlcQuery imported =
        GrlcQuery.of(PREFIX + pattern.replaceAll("\\bN\\b", VARIABLE), Map.of(), 0);
    assertThat(imported.whyNotStandard()).isNull();
    boolean isUpdate = imported.template().isUpdate();
    for (String value : List.of("1", "2", "3", "99")) {
      Table row =
          TableFactory.create(Var.alloc(VARIABLE.substring(1)), Terms.parse(value, Map.of()));
      Arguments arguments = new Arguments(List.of(row), Map.of(), Map.of());
      String bound =
          isUpdate
              ? imported.template().bindUpdate(arguments, Set.of()).text()
              : imported.template().bindQuery(arguments).text();

      assertThat(answer(bound, isUpdate))
          .as(bound)
          .containsExactlyInAnyOrderElementsOf(
              answer(PREFIX + pattern.replaceAll("\\bN\\b", value), isUpdate));
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "SELECT * FROM ?_g_iri { ?s ?p ?o }",
        "SELECT * { VALUES ?s { ?_s_iri } ?s ?p ?o }",
        "SELECT * { ?s ?p ?_o MINUS { ?t ?q ?_o } }"
      })
  void refusesWhatWouldAnswerDifferently(String query) {
    assertThatThrownBy(() -> GrlcQuery.of(query, Map.of(), 0)).isInstanceOf(SqlibException.class);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "SELECT ?s { ?s ?p }", "SELECT ?s { ?s ?p ?o ?s ?q ?r }", "SELECT ?s WERE { ?s ?p ?o }",
            "SELECT COUNT(*) { ?s ?p ?o FILTER(?o >) }",
        "SELECT ?s { ?s dbo:a ?o } LIMIT", "SELECT ?s (COUNT(*) AS ?n) { ?s ?p ?o } ; DROP ALL",
            "SELECT COUNT(*) { ?s ?p ?o } CLEAR GRAPH <urn:g>", "SELECT COUNT( { ?s ?p ?o }"
      })
  void aMistakeIsNoDialect(String query) {
    assertThatThrownBy(() -> GrlcQuery.of(query, Map.of(), 0)).isInstanceOf(SqlibException.class);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
    true  | SELECT ?s (COUNT(*) AS ?n) { ?s ?p ?_o }
    true  | SELECT DISTINCT ?s, AVG(?o) AS ?mean, COUNT(*) { ?s ?p ?o }
    true  | SELECT ?s { ?s dbo:abstract ?o . ?o bif:contains 'delete' }
    true  | PREFIX bif: <bif:> SELECT (bif:log(?o) AS ?l) { ?s ?p ?o }
    true  | DEFINE input:inference 'r' SELECT * { ?s <urn:p> ?o OPTION (TRANSITIVE, t_max(2)) }
    false | DEFINE get:soft 'replace' SELECT * { ?s ?p ?o }
    false | SELECT (sql:mine(?o) AS ?x) { ?s ?p ?o }
    false | SELECT (bif:sequence_next('s') AS ?x) {}
    false | SELECT (<bif:sequence_next>('s') AS ?x) {}
    false | PREFIX b: <bif:> SELECT (b:sequence_next('s') AS ?x) {}
    false | PREFIX b: <http://www.openlinksw.com/schemas/sql#> SELECT b:mine(1) {}
    false | SELECT (own:function(1) AS ?x) {}
    false | INSERT DATA { dbr:a dbo:b 1 }
    """)
  void aDialectOnlyReadsIfAllThatItCallsIsKnownTo(boolean onlyReads, String query) {
    GrlcQuery imported = GrlcQuery.of(query, Map.of(), 0);

    assertThat(imported.whyNotStandard()).isNotNull();
    assertThat(imported.onlyReads()).isEqualTo(onlyReads);
  }

  @Test
  void leavesStringsAndLongerNamesAlone() {
    GrlcQuery query = GrlcQuery.of("ASK { ?__a ?__a2 '?_b' } # ?_c", Map.of(), 0);

    assertThat(query.slots().parameters())
        .extracting(GrlcParameter::name)
        .containsExactly("a", "a2");
  }

  @ParameterizedTest
  @ValueSource(strings = {"\n", "\r"})
  void theDecoratorsAloneAreLeftOutOfTheText(String lineEnd) {
    String file = "#+ pagination: 2" + lineEnd + lineEnd + "SELECT ?s { ?s ?p ?o }";

    assertThat(GrlcQuery.of(file, Map.of(), 2).template().text()).startsWith("SELECT ?s");
  }

  @Test
  void pagingKeepsASubquerysLimit() {
    String text = "SELECT ?s { { SELECT ?s { ?s ?p ?o } LIMIT 7 } } LIMIT 100";

    assertThat(GrlcQuery.of(text, Map.of(), 5).template().text())
        .isEqualToIgnoringWhitespace(
            text.replace("LIMIT 100", "ORDER BY ?s LIMIT 0005 OFFSET 0000"));
  }

  @ParameterizedTest
  @CsvSource({
    "_x, string,",
    "_x_literal, string,",
    "_x_iri, iri,",
    "_x_integer, integer,",
    "_x_number, number,",
    "_x_en, langString, en",
    "_x_xsd_date, date,",
    "_x_ex_unit, string, urn:ex:unit"
  })
  void typesParametersByTheirSuffix(String variable, String kind, String detail) {
    var described = GrlcParameter.of(variable).orElseThrow().describe(Map.of("ex", "urn:ex:"));

    assertThat(described.get("name").asText()).isEqualTo("x");
    assertThat(described.get("kind").asText()).isEqualTo(kind);
    assertThat(described.path(kind.equals("string") ? "datatype" : "language").textValue())
        .isEqualTo(detail);
  }

  private static List<String> answer(String text, boolean isUpdate) {
    DatasetGraph data =
        RDFParser.fromString(
                PREFIX
                    + ":a :p 1, 2 ; :q 2 . :b :p 3 ; :q 1 . :c :q 3 ; :p :e . :e :r 2 . :g { :d :p 1 }",
                Lang.TRIG)
            .toDatasetGraph();
    List<String> answer = new ArrayList<>();
    if (isUpdate) {
      UpdateExec.dataset(data).update(text).execute();
      data.find().forEachRemaining(quad -> answer.add(quad.toString()));
      return answer;
    }
    try (QueryExec run = QueryExec.dataset(data).query(text).set(ARQ.optimization, false).build()) {
      if (run.getQuery().isAskType()) {
        answer.add(String.valueOf(run.ask()));
      } else if (run.getQuery().isConstructType()) {
        run.construct().find().forEach(triple -> answer.add(triple.toString()));
      } else {
        answer.add(run.getQuery().getResultVars().toString());
        run.select()
            .forEachRemaining(
                row -> {
                  Map<String, String> cells = new TreeMap<>();
                  row.forEach((variable, term) -> cells.put(variable.getName(), term.toString()));
                  answer.add(cells.toString());
                });
      }
    }
    return answer;
  }
}
