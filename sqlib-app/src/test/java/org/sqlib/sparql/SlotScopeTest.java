package org.sqlib.sparql;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** In these texts, {@code SLOT} stands for a slot of {@code ?v}. */
class SlotScopeTest {
  private static SparqlTemplate template(String text) {
    return Samples.template(text.replace("SLOT", "VALUES ?v { UNDEF }"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          SELECT (COUNT(*) AS ?n) { ?s :p ?v } SLOT                     | aggregate
          SELECT ?s (COUNT(?v) AS ?n) { ?s :p ?v } GROUP BY ?s SLOT     | aggregate
          SELECT ?s { ?s :p ?o FILTER(?o > ?v) } SLOT                   | FILTER
          SELECT (?o + ?v AS ?x) { ?s :p ?o } SLOT                      | SELECT
          SELECT ?s { SLOT { SELECT ?s { ?s :p ?v } } }                 | subquery
          SELECT ?s { { SELECT ?s { SLOT ?s :p ?v } } ?s :q ?v }        | pattern
          SELECT ?v { { SELECT ?s { SLOT ?s :p ?v } } }                 | SELECT
          SELECT ?s { SLOT { ?s :p ?o FILTER(?o = ?v) } UNION { ?s :q ?v } } | FILTER
          SELECT ?s { BIND(STR(?v) AS ?s) SLOT }                        | BIND
          SELECT ?s { SLOT OPTIONAL { BIND(?v AS ?s) } }                | BIND
          SELECT ?s { ?s :p ?o OPTIONAL { ?s :q ?x FILTER(?x = ?v) } SLOT } | FILTER
          SELECT ?s { SLOT ?s :p ?o MINUS { ?s :q ?x FILTER(?x = ?v) } } | FILTER
          SELECT ?s { ?s :p ?o MINUS { ?s :q ?v } SLOT }                | pattern
          SELECT ?s { ?s :p ?o FILTER NOT EXISTS { ?s :q ?v } } SLOT    | pattern
          CONSTRUCT { ?v :p 1 } { { SELECT ?s { SLOT ?s :p ?v } } }     | template
          INSERT { ?v :p 1 } WHERE { SLOT } ; DELETE WHERE { ?v ?p ?o } | DELETE WHERE
          INSERT { ?v :p 1 } WHERE { SLOT } ; DELETE { ?v ?p ?o } WHERE { ?v ?p ?o } | pattern
          """)
  void refusesASlotThatCannotReachAUse(String text, String advice) {
    assertThatThrownBy(() -> template(text))
        .hasMessageContaining("?v cannot reach")
        .hasMessageContaining(advice);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "SELECT ?s { ?s :p ?v FILTER(?v > 1) } SLOT",
        "SELECT ?v (COUNT(*) AS ?n) { ?s :p ?v } GROUP BY ?v SLOT",
        "SELECT ?s { SLOT { SELECT ?s ?v { ?s :p ?v } } }",
        "SELECT ?s { SLOT ?s :q ?v { SELECT ?s { SLOT ?s :p ?v } } }",
        "SELECT ?s { SLOT { ?s :p ?v } UNION { ?s :q ?v } }",
        "SELECT ?s { SLOT ?s :p ?o MINUS { ?s :q ?v } }",
        "SELECT ?s { SLOT ?s :p ?o FILTER NOT EXISTS { ?s :q ?v } }",
        "SELECT ?s { SLOT ?s :p <<( ?a ?b ?v )>> FILTER(?v) }",
        "SELECT ?s { SLOT GRAPH ?v { ?s ?p ?o } }",
        "SELECT ?s { SLOT ?s :p ?o FILTER(!BOUND(?v) || ?o > ?v) }",
        "SELECT ?s { SLOT ?s :p ?o FILTER(?o > COALESCE(?v, 0)) }",
        "CONSTRUCT { ?v :p ?o } { ?v :p ?o } SLOT",
        "DESCRIBE ?v SLOT"
      })
  void runsWithTheSlotOmitted(String text) {
    assertThat(template(text).bindQuery(Arguments.NONE).parsed()).isNotNull();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "SELECT ?s { ?s :p ?o FILTER(?o > ?v) SLOT }",
        "SELECT ?s { { SLOT } ?s :p ?o FILTER(?o > ?v) }",
        "SELECT ?s { SLOT BIND(IRI(?v) AS ?s) }",
        "SELECT ?s { SLOT ?s :p ?o OPTIONAL { ?s :q ?x FILTER(?x = ?v) } }",
        "SELECT ?s { SLOT ?s :p ?o FILTER EXISTS { ?s :q ?x FILTER(?x = ?v) } }",
        "SELECT ?s { SLOT ?s :p ?o FILTER(?o > ?v) FILTER(!BOUND(?v) || ?v > 0) }",
        "SELECT (SUM(?o * ?v) AS ?n) { SLOT ?s :p ?o }"
      })
  void needsAValueThatOnlyExpressionsRead(String text) {
    SparqlTemplate template = template(text);
    assertThatThrownBy(() -> template.bindQuery(Arguments.NONE))
        .hasMessageContaining("?v needs a value");
    assertThat(template.bindQuery(Samples.arguments("?v { 1 }")).text()).contains("?v { \"1\"");
  }

  @Test
  void warnsOfASlotThatNothingUses() {
    assertThat(template("SELECT ?s { SLOT ?s :p ?vv }").warnings())
        .singleElement()
        .asString()
        .contains("?v");
  }
}
