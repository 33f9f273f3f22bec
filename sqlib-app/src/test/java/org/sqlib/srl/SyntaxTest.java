package org.sqlib.srl;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.sqlib.srl.analysis.Analysis;
import org.sqlib.srl.analysis.Issue;
import org.sqlib.srl.syntax.Fix;
import org.sqlib.srl.syntax.SrlFormatter;

class SyntaxTest {
  @ParameterizedTest
  @CsvSource(
      delimiterString = "=>",
      quoteCharacter = '`',
      textBlock =
          """
          RULE {} WHERE { ?s :p ?o BIND((?o + 1) * 2 AS ?n) } => RULE {} WHERE { ?s :p ?o SET(?n := (?o + 1) * 2) }
          RULE {} WHERE { SET(":)" AS ?n) }                   => RULE {} WHERE { SET(?n := ":)") }
          RULE {} WHERE { SET(?n = 1) }                       => RULE {} WHERE { SET(?n := 1) }
          RULE {} WHERE { FILTER NOT EXISTS { ?s :p "}" } }   => RULE {} WHERE { NOT { ?s :p "}" } }
          RULE {} WHERE { filter(!exists { ?s :p ?o }) }      => RULE {} WHERE { NOT { ?s :p ?o } }
          RULE {} WHERE { NOT EXISTS { ?s :p ?o } }           => RULE {} WHERE { NOT { ?s :p ?o } }
          RULE {} WHERE { MINUS { ?s :p ?o } }                => RULE {} WHERE { NOT { ?s :p ?o } }
          RULE {} WHERE DATA { }                              => RULE {} WHERE GROUND { }
          RULE {} WHERE { NOT DATA { ?s :p ?o } }             => RULE {} WHERE { NOT GROUND { ?s :p ?o } }
          RULE {} { }                                         => RULE {} WHERE { }
          CONSTRUCT { :s :p 1 } WHERE {}                      => RULE { :s :p 1 } WHERE {}
          INSERT DATA { :s :p 1 }                             => DATA { :s :p 1 }
          @prefix a: <urn:a> . DATA {}                        => PREFIX a: <urn:a> DATA {}
          IF { ?s :p ?o } THEN { ?o :p ?s }                   => RULE { ?o :p ?s } WHERE { ?s :p ?o }
          """)
  void aHabitIsAnsweredWithAFixThatParses(String habit, String srl) {
    Fix fix = Analysis.of(Srl.PREFIXES + habit).issues().get(0).fix();

    assertThat(fix.applyTo(Srl.PREFIXES + habit)).isEqualTo(Srl.PREFIXES + srl);
    assertThat(Analysis.of(Srl.PREFIXES + srl).issues()).isEmpty();
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = "=>",
      quoteCharacter = '`',
      textBlock =
          """
          DATA { :s ex:p 1 }                            => 11 => 'ex:' is not declared
          DATA { :s :p "open }                          => 14 => never closed
          DATA { :s :p "\\uD800" }                      => 15 => not a character
          DATA { :s :p <a b> }                          => 14 => cannot hold spaces
          DATA { :s :p “x” }                            => 14 => left double quotation mark
          DATA { :s :p 1 :s :p 2 }                      => 16 => Expected '.'
          RULE {} WHERE { ?s :p+ ?o }                   => 22 => recursive rule
          RULE {} WHERE { OPTIONAL { } }                => 17 => one with NOT
          RULE {} WHERE { FILTER(BOUND(?x)) }           => 24 => ever unbound
          RULE {} WHERE { FILTER(STR(1, 2)) }           => 24 => takes 1 argument
          RULE {} WHERE { FILTER(REGEX("a", "(")) }     => 24 => not valid
          RULE {} WHERE { NOT { NOT { } } }             => 23 => NOT cannot hold NOT
          RULE { ?s :p ?x } WHERE { ?s :p ?o }          => 1  => ?x has no value in the head
          RULE {} WHERE { FILTER(?o) ?s :p ?o }         => 17 => Bind it before the FILTER
          RULE {} WHERE { NOT { ?s :p 1 } ?s :q 2 }     => 36 => ?s is local to the NOT
          RULE {} WHERE { FILTER(<java:a.B>(1)) }       => 17 => would run code
          """)
  void anErrorSaysWhereAndWhat(String text, int column, String message) {
    for (String lineEnd : List.of("\n", "\r\n", "\r")) {
      Analysis analysis =
          Analysis.of("\ufeff" + (Srl.PREFIXES + "# note\n").replace("\n", lineEnd) + text);

      assertThat(analysis.isValid()).isFalse();
      Issue issue = analysis.issues().get(0);
      assertThat(issue.message()).contains(message);
      assertThat(List.of(issue.line(), issue.column())).containsExactly(3, column);
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        ":s :p (1 (2.0 -3e0) ()), [ :q true ; ; :r [] ] . [ :a :b ] . (:x) :p 'y'",
        ":s :p :o ~:r {| :q 1 |} {| :q 2 |} ~ . << :a :b << :c :d 1 ~_:r >> >> :p _:r",
        ":a.b :p :1%41\\~:c, :, <\\u0041:b>, '''a'b\n''', \"\\t\\U0001F600\", 'x'@en-gb--rtl, '1'^^xsd:byte.",
        ":s a <<( :a a <<( _:b :c 'd'@en )>> )>>"
      })
  void dataMeansWhatItDoesInTurtle(String triples) {
    Srl.assertIsomorphic(
        Srl.graph(Srl.program("DATA { " + triples + " }").data()), Srl.graph(triples), triples);
  }

  @Test
  void aCycleIsNamedRuleByRule() {
    Analysis analysis =
        Analysis.of(
            Srl.PREFIXES
                + """
                RULE :first { ?x :a 1 } WHERE { ?x :given 1 NOT { ?x :c 1 } }
                RULE :second { ?x :b 1 } WHERE { ?x :a 1 }
                RULE { ?x :c 1 } WHERE { ?x :b 1 }
                """);

    assertThat(analysis.passes(Issue.Stage.WELL_FORMEDNESS)).isTrue();
    assertThat(analysis.issues())
        .singleElement()
        .extracting(Issue::message)
        .asString()
        .contains(
            "<http://example/first> (line 2) depends on the rule at line 4, which depends on"
                + " <http://example/second> (line 3), which depends on <http://example/first>");
  }

  @Test
  void whatWouldSilentlyDeriveNothingIsAWarning() {
    Analysis analysis =
        Analysis.of(
            Srl.PREFIXES + "DATA { 1 :p 2 } RULE { :s :p ?n } WHERE { SET(?n := xsd:integr(1)) }");

    assertThat(analysis.isValid()).isTrue();
    assertThat(analysis.issues())
        .extracting(Issue::severity)
        .containsExactly(Issue.Severity.WARNING, Issue.Severity.WARNING);
  }

  @Test
  void hugeOrDeepTextIsRefusedWithoutOverflowingTheStack() {
    int many = 100_000;
    Stream.of(
            "DATA { :s :p " + "(".repeat(many),
            "DATA { :s :p " + "[ :p ".repeat(many),
            "DATA { " + "<< ".repeat(many),
            "DATA { :s :p " + "<<( :s :p ".repeat(many),
            "DATA { :s :p :o " + "{| :p :o ".repeat(many),
            "DATA { :s :p " + "9".repeat(many),
            "RULE {} WHERE { ?s " + "(".repeat(many),
            "RULE {} WHERE { ?s :p" + "/:p".repeat(many),
            "RULE {} WHERE { " + "?s :p ?o . ".repeat(many),
            "RULE {} WHERE { FILTER" + "(".repeat(many),
            "RULE {} WHERE { FILTER(1" + "+1".repeat(many))
        .forEach(
            text ->
                assertThat(Analysis.of(Srl.PREFIXES + text).issues().get(0).message())
                    .containsPattern("(more than|at most) \\d+"));
  }

  @Test
  void formattingKeepsCommentsAndLaysOutOneStatementALine() {
    String formatted =
        SrlFormatter.format(
            """
            # Header
            prefix : <http://example/> # ours
            # Counts.
            rule :r{?x :n ?n;a :C,:D}where{?x :p/^:q [:r "#"@en] # why
            filter(?x!=:a&&!isIRI(?x))not ground{?x :s(1 2)}group by ?x{?x :p ?y}[?n:=count(*)]?x :t 1.}
            data{}  # end""");

    assertThat(formatted)
        .isEqualTo(
            """
            # Header
            PREFIX : <http://example/> # ours

            # Counts.
            RULE :r {
              ?x :n ?n ;
                a :C, :D
            } WHERE {
              ?x :p/^:q [ :r "#"@en ] # why
              FILTER(?x != :a && !isIRI(?x))
              NOT GROUND {
                ?x :s (1 2)
              }
              GROUP BY ?x {
                ?x :p ?y
              } [ ?n := COUNT(*) ]
              ?x :t 1 .
            }

            DATA {} # end
            """);
    assertThat(SrlFormatter.isSrl(formatted)).isTrue();
    assertThat(SrlFormatter.isSrl("PREFIX : <urn:a> INSERT DATA { :a :b 'RULE' }")).isFalse();
  }
}
