package org.sqlib.spi.jena;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import org.apache.commons.lang3.StringUtils;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.sqlib.spi.Backend;
import org.sqlib.spi.ErrorCode;
import org.sqlib.spi.kit.Kit;

@Tag("slow")
class HeapGuardTest {
  private static final String HUGE =
      "GRAPH :numbers { ?a :value ?b . ?c :value ?d . ?e :value ?f . ?g :value ?h . ?i :value ?j }";

  @Test
  void runsThatHoardRowsAreStoppedBeforeMemoryRunsOut() throws Exception {
    Process smallHeap =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xmx48m",
                "-XX:TieredStopAtLevel=1",
                "-XX:+ExitOnOutOfMemoryError",
                "-cp",
                System.getProperty("java.class.path"),
                HeapGuardTest.class.getName())
            .redirectErrorStream(true)
            .start();
    String output = new String(smallHeap.getInputStream().readAllBytes(), UTF_8);
    assertThat(smallHeap.waitFor()).as(output).isZero();
  }

  public static void main(String[] arguments) {
    Backend backend = DatasetBackend.scratch(Kit.data());
    for (String query :
        List.of(
            "ASK { SELECT * { %s } ORDER BY ?b }",
            "ASK { SELECT (COUNT(*) AS ?n) { SELECT DISTINCT * { %s } } }",
            "ASK { SELECT ?a { %s } GROUP BY ?a ?c ?e ?g ?i }",
            "ASK { ?a ?p ?o MINUS { %s } }")) {
      Kit.assertFails(ErrorCode.TOO_LARGE, () -> Kit.ask(backend, query.formatted(HUGE)));
    }
    String text = "BIND('" + "x".repeat(100_000) + "' AS ?t) ";
    String many = "?t" + ", ?t".repeat(2000);
    for (String query :
        List.of(
            "SELECT (GROUP_CONCAT(?t) AS ?all) { %s } GROUP BY ?a ?c ?e",
            "SELECT (GROUP_CONCAT(?a; SEPARATOR = '"
                + "x".repeat(100_000)
                + "') AS ?all) { %s } GROUP BY ?i",
            "SELECT ?u { %s BIND(UCASE(?t) AS ?u) } ORDER BY ?b",
            "SELECT (CONCAT(" + many + ") AS ?all) { %s }",
            "SELECT (<http://www.w3.org/2005/xpath-functions#concat>(" + many + ") AS ?all) { %s }",
            "SELECT (<http://jena.apache.org/ARQ/function#strjoin>("
                + many
                + ") AS ?all) { %s }")) {
      System.out.println(StringUtils.abbreviate(query, 80));
      String ask = "ASK { " + query.formatted(text + HUGE) + " }";
      Kit.assertFails(ErrorCode.TOO_LARGE, () -> Kit.ask(backend, ask));
    }
    Kit.assertFails(
        ErrorCode.TOO_LARGE, () -> Kit.update(backend, "INSERT { [] :p ?a } WHERE {" + HUGE + "}"));
    assertThat(Kit.ask(backend, "ASK { ?s ?p ?o }")).isTrue();
  }
}
