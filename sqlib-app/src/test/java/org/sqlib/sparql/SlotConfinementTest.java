package org.sqlib.sparql;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** In these texts, {@code SLOT} stands for a slot for {@code ?t}. */
class SlotConfinementTest {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "SELECT * { SLOT ?a :of ?t }",
        "SELECT ?a { ?a :of ?t } SLOT",
        "ASK { ?a :of ?t OPTIONAL { ?b :of ?t } SLOT }",
        "SELECT * { SLOT { ?a :of ?t } UNION { GRAPH ?t { ?b ?p ?o } } }",
        "SELECT * { { SLOT ?a :of ?t } UNION { SLOT ?b :of ?t } ?c :of ?t }",
        "SELECT * { { SLOT ?a :of ?t } UNION { ?a a :Public } }",
        "SELECT * { ?a a :Public OPTIONAL { SLOT ?note :on ?a ; :of ?t } }",
        "SELECT * { ?a a :Order FILTER EXISTS { SLOT ?a :of ?t } }",
        "SELECT * { { SELECT ?t { SLOT } } ?a :of ?t }",
        "SELECT * { { SELECT ?a { SLOT ?a :of ?t } } }",
        "DELETE { ?a ?p ?o } WHERE { SLOT ?a :of ?t ; ?p ?o }"
      })
  void everyPatternIsHeldToTheSlot(String text) {
    assertThat(parse(text).unconfined()).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "SELECT * { ?a :of ?t OPTIONAL { SLOT } }",
        "SELECT * { OPTIONAL { SLOT ?a :of ?t } ?b :of/:in ?t }",
        "SELECT * { { SLOT ?a :of ?t } UNION { ?b :of ?t } }",
        "SELECT * { { SLOT } UNION { } GRAPH ?t { ?a ?p ?o } }",
        "SELECT * { ?a :of ?t MINUS { SLOT } }",
        "SELECT * { ?a :of ?t FILTER NOT EXISTS { SLOT } }",
        "SELECT * { ?a :of ?t SERVICE SILENT :there { SLOT } }",
        "SELECT * { ?a :says <<( ?s :of ?t )>> OPTIONAL { SLOT } }",
        "SELECT * { SLOT { SELECT ?a { ?a :of ?t OPTIONAL { SLOT } } } }",
        "DELETE { ?a ?p ?o } WHERE { ?a :of ?t ; ?p ?o OPTIONAL { SLOT } }"
      })
  void aPatternIsLeftFree(String text) {
    assertThat(parse(text).unconfined()).containsExactly("t");
    assertThat(parseVendor(text).unconfined()).containsExactly("t");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "SELECT ?t { SLOT ?a :of ?t OPTION (TRANSITIVE) } GROUP BY ?t",
        "SELECT * { { SLOT ?a :of $t } UNION { ?a a :Public } }",
        "SELECT * { SLOT ?a :of ?t {| :by ?t |} OPTIONAL { SLOT ?b :of ?t } }",
        "SELECT * WITH { SELECT ?a ?t { SLOT ?a :of ?t } } AS %mine { INCLUDE %mine }",
        "CONSTRUCT { GRAPH :g { ?a :of ?t } } { SLOT ?a :of ?t }",
        "DELETE { ?a :of ?t } INSERT { ?a :was ?t } WHERE { SLOT ?a :of ?t }"
      })
  void inVendorSyntaxASlotHoldsItsOwnBraces(String text) {
    assertThat(parseVendor(text).unconfined()).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "SELECT (COUNT(*) AS ?n) { ?a :of ?t } SLOT",
        "SELECT * { SLOT { SELECT ?a { ?a :of ?t } } }",
        "SELECT * { SLOT { ?a a :Order FILTER EXISTS { ?a :of $t } } }",
        "SELECT * WITH { SELECT ?a { ?a :of ?t } } AS %all { SLOT INCLUDE %all }",
        "INSERT { ?a a :Seen } WHERE { SLOT } ; DELETE WHERE { ?a :of ?t }",
        "SELECT * { { SLOT } ?a :of ?t"
      })
  void inVendorSyntaxItHoldsNothingElse(String text) {
    assertThat(parseVendor(text).unconfined()).containsExactly("t");
  }

  private static SparqlTemplate parseVendor(String text) {
    return SparqlTemplate.parseVendor(
        text.replace("SLOT", "VALUES ?t { UNDEF }"), Map.of("", "urn:x:"));
  }

  private static SparqlTemplate parse(String text) {
    return SparqlTemplate.parse(text.replace("SLOT", "VALUES ?t { UNDEF }"), Map.of("", "urn:x:"));
  }
}
