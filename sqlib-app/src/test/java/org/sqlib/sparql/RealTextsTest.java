package org.sqlib.sparql;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import org.apache.jena.query.QueryFactory;
import org.apache.jena.query.Syntax;
import org.apache.jena.shared.JenaException;
import org.apache.jena.sparql.algebra.Algebra;
import org.apache.jena.update.UpdateFactory;
import org.junit.jupiter.api.Test;
import org.sqlib.spi.BoundQuery;
import org.sqlib.spi.SqlibException;

/** The lexer and the formatter against Jena's parser, on real texts and on damaged ones. */
class RealTextsTest {
  private static final List<String> SPLINTERS =
      List.of(
          "\"",
          "'",
          "'''",
          "\\",
          "#",
          "\n",
          "<",
          ">",
          "{",
          "}",
          "(",
          ")",
          ".",
          ":",
          "?",
          "-",
          "1",
          "e",
          "@",
          " ",
          "\\u0022",
          "\\u",
          "😀",
          "\uD800",
          " VALUES ?z { UNDEF } ",
          " LIMIT 0001 ",
          "<<",
          "|");

  @Test
  void everySibQueryIsReadAndFormattedWithoutChange() {
    List<String> queries = Samples.sibQueries();
    assertThat(queries).hasSizeGreaterThan(200);
    for (String query : queries) {
      assertThat(SparqlTemplate.parse(query, Map.of()).text()).isEqualTo(query);
      assertFormatKeeps(query, meaning(query).orElseThrow());
    }
  }

  @Test
  void everyW3cTextThatJenaAcceptsIsReadAndFormattedWithoutChange() throws IOException {
    List<String> refused = new ArrayList<>();
    List<Path> files = Samples.files("w3c-sparql", ".rq", ".ru");
    assertThat(files).hasSizeGreaterThan(500);
    for (Path file : files) {
      String text = Files.readString(file);
      Optional<String> meaning = meaning(text);
      try {
        SparqlTemplate.parse(text, Map.of());
        assertFormatKeeps(text, meaning.orElseThrow(() -> new AssertionError("Accepted " + file)));
      } catch (SqlibException e) {
        meaning.ifPresent(unused -> refused.add(file.getFileName().toString()));
      }
    }
    // These are negative syntax tests, which Jena wrongly accepts.
    assertThat(refused).containsExactly("codepoint-esc-01-bad.rq", "codepoint-esc-03-bad.rq");
  }

  @Test
  void aDamagedTextIsRefusedCleanlyOrKeepsItsMeaning() {
    Random random = new Random(7);
    String original =
        """
        PREFIX e: <http://e/#a> SELECT ?s (-1 AS ?n) { # 'note
          VALUES ?s { UNDEF } ?s e:p/^e:q* "a\\"b"@en, 1.5e3, '''x''' ; a [ e:a.b (1 ?c) ] .
          FILTER(?s<3||!(?c>=+2)) <<?s e:p _:b>> e:r ?t {| e:x true |} } LIMIT 00010""";
    int accepted = 0;
    for (int round = 0; round < 4_000; round++) {
      StringBuilder damaged = new StringBuilder(original);
      for (int edits = random.nextInt(2); edits >= 0; edits--) {
        int at = random.nextInt(damaged.length());
        damaged.replace(
            at, at + random.nextInt(2), SPLINTERS.get(random.nextInt(SPLINTERS.size())));
      }
      String text = damaged.toString();
      SparqlTemplate template;
      try {
        template = SparqlTemplate.parse(text, Map.of());
      } catch (SqlibException refusal) {
        assertThat(refusal.fields()).as(text).containsKeys("line", "column");
        continue;
      }
      accepted++;
      assertFormatKeeps(text, meaning(text).orElseThrow());
      String[] rows =
          template.slots().stream()
              .map(slot -> "?" + slot.get(0) + " { 1 }")
              .toArray(String[]::new);
      assertThat(template.bindQuery(Samples.arguments(rows)).parsed().isSelectType()).isTrue();
    }
    assertThat(accepted).isGreaterThan(200);
  }

  @Test
  void formatsWithUndeclaredPrefixesAndKeepsCommentsSlotsAndNumbers() {
    assertThat(
            SparqlFormatter.format(
                """
                prefix a: <urn:a:> select ?s (count(?o) as ?n) where { # who
                values ?s {undef} ?s ex:p/ex:q* ?o;a ex:T,ex:U. optional{?o ex:r "x"@en}
                filter(!isIRI(?o)&&?o>1) {?s ?p 1}union{select * {?s ?p 2}}

                # last
                } group by ?s order by desc(?n) limit 00010"""))
        .isEqualTo(
            """
            PREFIX a: <urn:a:>

            SELECT ?s (COUNT(?o) AS ?n)
            WHERE { # who
              VALUES ?s { UNDEF }
              ?s ex:p/ex:q* ?o ;
                a ex:T, ex:U .
              OPTIONAL {
                ?o ex:r "x"@en
              }
              FILTER(!isIRI(?o) && ?o > 1)
              {
                ?s ?p 1
              } UNION {
                SELECT * {
                  ?s ?p 2
                }
              }

              # last
            }
            GROUP BY ?s
            ORDER BY DESC(?n)
            LIMIT 00010
            """);
  }

  private static void assertFormatKeeps(String text, String meaning) {
    String formatted = SparqlFormatter.format(text);
    assertThat(meaning(formatted)).as(text + "\n" + formatted).contains(meaning);
    assertThat(words(formatted)).as(text).isEqualTo(words(text));
    assertThat(SparqlFormatter.format(formatted)).isEqualTo(formatted);
  }

  private static List<String> words(String text) {
    return Lexer.tokens(text).stream()
        .map(token -> token.text().strip().toUpperCase(Locale.ROOT))
        .toList();
  }

  private static Optional<String> meaning(String text) {
    try {
      var query = QueryFactory.create(text, BoundQuery.DEFAULT_BASE, Syntax.syntaxSPARQL_12);
      return Optional.of(query + " " + Algebra.compile(query));
    } catch (JenaException notAQuery) {
      try {
        return Optional.of(
            UpdateFactory.create(text, BoundQuery.DEFAULT_BASE, Syntax.syntaxSPARQL_12).toString());
      } catch (JenaException notAnUpdate) {
        return Optional.empty();
      }
    }
  }
}
