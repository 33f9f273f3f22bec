package org.sqlib.sparql;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;
import static org.sqlib.sparql.Samples.arguments;
import static org.sqlib.sparql.Samples.template;

import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.jena.query.QueryType;
import org.apache.jena.sparql.core.DatasetGraphFactory;
import org.apache.jena.sparql.modify.request.UpdateDataInsert;
import org.apache.jena.update.UpdateAction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.sqlib.spi.BoundQuery;
import org.sqlib.spi.ErrorCode;
import org.sqlib.spi.PlannableQuery;
import org.sqlib.spi.SqlibException;

class SparqlTemplateTest {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "SELECT * { VALUES ?x { UNDEF } }",
        "select*{values($x){(undef)}}",
        "SELECT * { ?s ?p ?x } VALUES ?x { UNDEF }",
        "SELECT * { ?x ?p 1.VALUES ?x #c\n { UnDef #c\n } }",
        "SELECT * { { SELECT ?x { ?x ?p ?o } VALUES ?x { UNDEF } } }",
        "ASK { ?s ?p ?o FILTER(?o<3 && EXISTS { VALUES ?x { UNDEF } ?s ?q ?x }) }",
        "DELETE { ?x ?p ?o } WHERE { VALUES ?x { UNDEF } ?x ?p ?o }",
        "\uFEFFSELECT *\r\n{ VALUES ?x { UNDEF } }\r\n"
      })
  void findsASlotWhereverItStands(String text) {
    assertThat(template(text).slots()).containsExactly(List.of("x"));
    assertThat(template(text).text()).isEqualTo(text);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "ASK { ?s ?p 'VALUES ?x { UNDEF } LIMIT 0001' }",
        "ASK { ?s ?p \"\"\"a\"\" \\\"\"\" VALUES ?x { UNDEF }\"\"\" }",
        "ASK { # VALUES ?x { UNDEF }\n }",
        "ASK { ?s :a\\#b <http://a/#VALUES> , :VALUES , ?VALUES , 'a'@VALUES }",
        "ASK { VALUES ?x { UNDEF UNDEF } VALUES (?a ?b) { (UNDEF 1) } VALUES () { () } }",
        "SELECT * { VALUES ?x { } } LIMIT 000 OFFSET 000010"
      })
  void takesNothingElseForAParameter(String text) {
    SparqlTemplate template = template(text);
    assertThat(template.slots()).isEmpty();
    assertThat(template.limits()).isEmpty();
    assertThat(template.offsets()).isEmpty();
  }

  @Test
  void rewritesOnlySlotsAndNumbersAndPrependsTheLibraryPrefixesInUse() {
    SparqlTemplate template =
        template(
            """
            # hint
            SELECT ?s { VALUES (?a ?b) { (UNDEF UNDEF) } ?s :p ?a, ?b .
              VALUES (?b ?a) { (UNDEF UNDEF) } } LIMIT 00010 OFFSET 0000""");
    Arguments given =
        new Arguments(arguments("(?b ?a) { (:b 'a') }").tables(), Map.of("10", 3L), Map.of());

    assertThat(template.slots()).containsExactly(List.of("a", "b"));
    assertThat(template.limits()).containsExactly(new NamedNumber("10", 10));
    assertThat(template.offsets()).containsExactly(new NamedNumber("0", 0));
    assertThat(template.usedLibraryPrefixes()).containsOnlyKeys("");
    assertThat(template.bindQuery(given).text())
        .isEqualTo(
            """
            PREFIX : <http://example.org/>
            # hint
            SELECT ?s { VALUES ( ?a ?b ) { ( "a" <http://example.org/b> ) } ?s :p ?a, ?b .
              VALUES ( ?b ?a ) { ( <http://example.org/b> "a" ) } } LIMIT 3 OFFSET 0""");
  }

  @Test
  void theAuthorsPrefixWinsOverTheLibrarys() {
    SparqlTemplate template = template("PREFIX : <urn:mine:> ASK { :a ?p ?o }");
    assertThat(template.usedLibraryPrefixes()).isEmpty();
    assertThat(template.prefixes()).isEqualTo(Map.of("", "urn:mine:"));
  }

  @Test
  void aLibraryPrefixCannotAddText() {
    assertThatThrownBy(
            () -> SparqlTemplate.parse("ASK { a:b ?p ?o }", Map.of("a", "urn:a> DROP ALL #")))
        .hasMessageContaining("prefix a");
  }

  @Test
  void aPageLeavesASubquerysLimitOfTheSameNameAlone() {
    SparqlTemplate template =
        template("SELECT * { { SELECT * { ?s ?p ?o } LIMIT 0005 } } ORDER BY ?s LIMIT 0005");
    assertThat(template.bindPage(Arguments.NONE, 2, 0).text())
        .contains("LIMIT 5 }")
        .endsWith("LIMIT 2");
    assertThat(template.bindQuery(new Arguments(List.of(), Map.of("5", 2L), Map.of())).text())
        .contains("LIMIT 2 }")
        .endsWith("LIMIT 2");
  }

  @Test
  void everyCallSharesOneParsedTemplate() {
    SparqlTemplate template = template("ASK { VALUES ?x { UNDEF } ?x ?p ?o }");
    assertThat(((PlannableQuery) template.bindQuery(Arguments.NONE)).template())
        .isSameAs(((PlannableQuery) template.bindQuery(arguments("?x { :a }"))).template());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          SELECT ?s~{ ?s :p ?o~  ?o ?q }      | 3 | 3 | ?o ?q
          SELECT ?s~{ ?s nope:p ?o }          | 2 | 6 | not declared
          SELECT ?s~{ ?s :p "open }           | 2 | 9 | never ends
          SELECT ?s { ?s :p ?o                | 1 | 20 | ends too early
          ~SELECT ?s { ?s ?p ?o } GROUP BY ?o | 2 | 8 | ?s
          INSERT DATA {~ ?s :p 1 }            | 2 | 2 | Variables
          ASK { ?s\u00A0?p ?o }               | 1 | 9 | NO-BREAK SPACE
          ASK { ?s ?p “a” }                   | 1 | 13 | QUOTATION MARK
          ASK { } # \\u000A LIMIT 1           | 1 | 11 | Servers disagree
          ASK { ?s ?p "\\U00000022" }         | 1 | 14 | Servers disagree
          ASK { \\u0053ERVICE <a:b> {} }      | 1 | 7 | escape
          ASK { VALUES (?a ?b) { (UNDEFUNDEF) } } | 1 | 1 | Put spaces
          ` `                         | 1 | 1 | empty
          """)
  void placesAnErrorInTheAuthorsText(String text, long line, long column, String reason) {
    SqlibException error =
        catchThrowableOfType(SqlibException.class, () -> template(text.replace("~", "\r\n")));
    assertThat(error.code()).isEqualTo(ErrorCode.SYNTAX_ERROR);
    assertThat(error.detail()).contains(reason);
    assertThat(error.fields()).isEqualTo(Map.of("line", line, "column", column));
  }

  @Test
  void readsLongUpdatesAndLongStringsWhole() {
    Random random = new Random(5);
    List<String> strings =
        Stream.of(3_000, 5_000, 1, 9_000, 70_000, 2, 2_000_000)
            .map(
                length ->
                    random
                        .ints(length, 'a', 'z')
                        .mapToObj(Character::toString)
                        .collect(Collectors.joining()))
            .toList();
    String triples = strings.stream().map(":s :p '%s' ."::formatted).collect(Collectors.joining());
    SparqlTemplate update = template("INSERT DATA {" + triples + " :s :q 1 .".repeat(50_000) + "}");

    var insert =
        (UpdateDataInsert)
            update.bindUpdate(Arguments.NONE, Set.of()).parsed().getOperations().get(0);
    assertThat(insert.getQuads()).hasSize(50_007);
    assertThat(insert.getQuads().subList(0, 7))
        .map(quad -> quad.getObject().getLiteralLexicalForm())
        .isEqualTo(strings);
  }

  @Test
  void refusesWhatWouldTakeJenaQuadraticTime() {
    String digits = "1".repeat(10_001);
    assertThatThrownBy(() -> template("ASK { FILTER(" + digits + ") }"))
        .hasMessageContaining("digits");
    assertThatThrownBy(() -> template("ASK { FILTER('" + digits + "'^^xsd:integer) }"))
        .hasMessageContaining("digits");
    assertThatThrownBy(() -> Terms.typed(digits, "urn:type:any")).hasMessageContaining("digits");
    assertThatThrownBy(() -> template("ASK {" + "{ BIND(1 AS ?x) }".repeat(2_001) + "}"))
        .hasMessageContaining("2000");
  }

  @Test
  void boundsNesting() {
    assertThatThrownBy(() -> template("ASK " + "{".repeat(100_000)))
        .hasMessageContaining("100 deep");
    assertThatThrownBy(() -> template("ASK { FILTER(" + "1 + ".repeat(200_000) + "1) }"))
        .hasMessageContaining("too many");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "ASK { OPTIONAL { SERVICE <a:b> {} } }",
        "ASK { FILTER(!(true && NOT EXISTS { SERVICE ?x {} })) }",
        "SELECT (SUM(IF(EXISTS { SERVICE <a:b> {} }, 1, 0)) AS ?n) {}",
        "SELECT * { { SELECT * {} ORDER BY (EXISTS { SERVICESILENT <a:b> {} }) } }",
        "SELECT ?k {} GROUP BY (EXISTS { SERVICE <a:b> {} } AS ?k)",
        "ASK {} HAVING (EXISTS { GRAPH ?g { {} UNION { SERVICE <a:b> {} } } })",
        "CLEAR ALL ; INSERT { :a :b :c } WHERE { MINUS { BIND(EXISTS { SERVICE <a:b> {} } AS ?x) } }"
      })
  void seesServiceAnywhere(String text) {
    assertThat(template(text).usesService()).isTrue();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "SELECT (<bif:exec>('x') AS ?x) {}",
        "PREFIX p: <SQL:> ASK { FILTER EXISTS { BIND(p:mine() AS ?x) } }",
        "PREFIX bif: <urn:harmless:> SELECT * {} ORDER BY bif:exec(1)",
        "SELECT (MAX(<http://www.openlinksw.com/schemas/bif#exec>(1)) AS ?x) {}"
      })
  void leavesServerProceduresToVendorSyntax(String text) {
    assertThatThrownBy(() -> template(text)).hasMessageContaining("vendorSyntax");
    assertThat(SparqlTemplate.parseVendor(text, Map.of()).isVendorSyntax()).isTrue();
  }

  @Test
  void aLabelServiceAndTextSearchStayInsideTheServer() {
    String text = "ASK { ?o <bif:contains> 'a' SERVICE <http://wikiba.se/ontology#label> { %s } }";
    assertThat(template(text.formatted("")).usesService()).isFalse();
    assertThat(template(text.formatted("SERVICE :other {}")).usesService()).isTrue();
  }

  @Test
  void seesLoadAndIsNotFooledByStrings() {
    assertThat(template("CLEAR ALL ; LOAD <a:b>").usesLoad()).isTrue();
    SparqlTemplate harmless = template("INSERT DATA { :a :b 'LOAD <a:b> SERVICE <a:b> {}' }");
    assertThat(harmless.usesLoad() || harmless.usesService()).isFalse();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          ?other { 1 }                   | The slots are: ["a", "b"]
          ?a { 1 }                       | No slot has the variables ["a"]
          (?a ?b) { (1 1) (UNDEF UNDEF) } | Row 2
          (?a ?b) { (<_:b> 1) }          | blank node
          """)
  void refusesArgumentsThatDoNotFit(String clause, String reason) {
    SparqlTemplate template = template("ASK { VALUES (?a ?b) { (UNDEF UNDEF) } ?a ?p ?b }");
    assertThatThrownBy(() -> template.bindQuery(arguments(clause))).hasMessageContaining(reason);
  }

  @Test
  void refusesRepeatedArgumentsAndBadNumbers() {
    SparqlTemplate template = template("SELECT * { VALUES ?a { UNDEF } } LIMIT 00010");
    assertThatThrownBy(() -> template.bindQuery(arguments("?a { 1 }", "?a { 2 }")))
        .hasMessageContaining("Two arguments");
    assertThatThrownBy(
            () -> template.bindQuery(new Arguments(List.of(), Map.of("10", -1L), Map.of())))
        .hasMessageContaining("from 0");
    assertThatThrownBy(
            () -> template.bindQuery(new Arguments(List.of(), Map.of(), Map.of("10", 1L))))
        .hasMessageContaining("No OFFSET is named '10'");
  }

  @Test
  void anUpdateNeedsEveryCellUnlessItIsOptional() {
    SparqlTemplate update =
        template("DELETE { ?s ?p ?o } WHERE { VALUES (?s ?p) { (UNDEF UNDEF) } ?s ?p ?o }");
    Arguments partial = arguments("(?s ?p) { (:a UNDEF) }");

    assertThatThrownBy(() -> update.bindUpdate(Arguments.NONE, Set.of("p")))
        .hasMessageContaining("?s needs");
    assertThatThrownBy(() -> update.bindUpdate(partial, Set.of())).hasMessageContaining("?p needs");
    assertThatThrownBy(() -> update.bindQuery(partial)).hasMessageContaining("/update");
    assertThat(update.bindUpdate(partial, Set.of("p")).text())
        .contains("VALUES ?s { <http://example.org/a> }");
  }

  @Test
  void eachRunOfAnUpdateMakesNewBlankNodes() {
    SparqlTemplate update = template("INSERT DATA { [] :p 1 }");
    var store = DatasetGraphFactory.create();
    for (int run = 0; run < 2; run++) {
      UpdateAction.execute(update.bindUpdate(Arguments.NONE, Set.of()).parsed(), store);
    }
    assertThat(store.getDefaultGraph().size()).isEqualTo(2);
  }

  @Test
  void bindsVendorSyntaxWithoutParsingIt() {
    SparqlTemplate template =
        SparqlTemplate.parseVendor(
            """
            DEFINE input:inference "rules"
            SELECT ?s (COUNT(?o) AS ?n) WITH { SELECT * { VALUES ?s { UNDEF } ?s :p ?o } } AS %a
            WHERE { INCLUDE %a . ?o bif:contains 'x' } LIMIT 0005""",
            Samples.PREFIXES);
    BoundQuery bound = template.bindQuery(arguments("?s { :a }"));

    assertThat(template.queryType()).isEqualTo(QueryType.SELECT);
    assertThat(template.variables()).containsExactly("s", "n");
    assertThat(bound.text())
        .startsWith("DEFINE input:inference \"rules\"\nPREFIX : <http://example.org/>\nSELECT")
        .contains("VALUES ?s { <http://example.org/a> }")
        .endsWith("LIMIT 5");
    assertThat(bound).isNotInstanceOf(PlannableQuery.class);
    assertThatThrownBy(bound::parsed).hasMessageContaining("vendor");
    assertThat(
            SparqlTemplate.parseVendor("DEFINE a:b 1 WITH <a:g> DELETE {} WHERE {}", Map.of())
                .isUpdate())
        .isTrue();
  }

  @Test
  void writesAConstantIntoThePatternsAfterItsSlot() {
    SparqlTemplate template =
        template("SELECT ?q ?s { VALUES ?q { UNDEF } SERVICE :fts { ?s :match (?q 10) } }")
            .withConstants(Map.of("q", Terms.string("example")));
    assertThat(template.bindQuery(arguments("?q { 'a\"b' }")).text())
        .endsWith(
            "SELECT ?q ?s { VALUES ?q { \"a\\\"b\" } SERVICE :fts { ?s :match ( \"a\\\"b\"  10) } }");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "ASK { ?s :p ?q VALUES ?q { UNDEF } }",
        "ASK { VALUES ?q { UNDEF } ?s ?q ?o }",
        "ASK { VALUES ?q { UNDEF } ?s :p ?o MINUS { ?x :p ?q } }",
        "ASK { VALUES ?q { UNDEF } { SELECT ?q { ?s :p ?q } LIMIT 1 } }",
        "ASK { VALUES ?q { UNDEF } FILTER(BOUND(?q)) }",
        "ASK { VALUES ?q { UNDEF } SERVICE ?q { } }"
      })
  void refusesAConstantThatWouldChangeTheQuery(String text) {
    SparqlTemplate template = template(text);
    assertThatThrownBy(() -> template.withConstants(Map.of("q", Terms.string("example"))))
        .hasMessageContaining("constant");
  }
}
