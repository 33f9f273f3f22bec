package org.sqlib.conformance;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Properties;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.jena.query.Query;
import org.apache.jena.rdf.model.Model;
import org.apache.jena.riot.Lang;
import org.apache.jena.riot.RDFLanguages;
import org.apache.jena.riot.RDFParser;
import org.apache.jena.riot.resultset.ResultSetLang;
import org.apache.jena.sparql.core.DatasetGraph;
import org.apache.jena.sparql.core.DatasetGraphFactory;
import org.apache.jena.sparql.resultset.RDFInput;
import org.apache.jena.sparql.resultset.ResultsReader;
import org.apache.jena.sparql.resultset.SPARQLResult;
import org.apache.jena.sparql.util.IsoMatcher;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;
import org.sqlib.TestServer;
import org.sqlib.spi.BoundQuery;
import org.sqlib.spi.kit.Prerequisites;

/**
 * The SPARQL 1.1 and 1.2 syntax, query and update tests, through the HTTP API. A test may fail only
 * if it is listed in {@code w3c-exceptions.properties}, and then plain Jena must fail it too.
 */
class W3cTest {
  private static final Set<String> NOT_FOR_THIS_API = Set.of("service", "protocol");

  @TempDir private static Path dataDirectory;
  private static TestServer server;

  @AfterAll
  static void stop() {
    if (server != null) {
      server.close();
    }
  }

  @TestFactory
  Stream<DynamicTest> w3c() throws IOException {
    List<W3cCase> cases = cases();
    Properties exceptions = new Properties();
    try (var file = W3cTest.class.getResourceAsStream("w3c-exceptions.properties")) {
      exceptions.load(file);
    }
    assertThat(cases).hasSizeGreaterThan(700);
    assertThat(cases.stream().map(W3cCase::name)).containsAll(exceptions.stringPropertyNames());

    server = TestServer.builder().embeddedIn(dataDirectory).start();

    var sqlib =
        new Implementation.Sqlib(
            server.api(), server.api().library("W3C"), server.api().scratchBackend());
    return DynamicTest.stream(
        cases.stream(),
        W3cCase::name,
        test -> {
          if (exceptions.containsKey(test.name())) {
            assertThat(catchThrowable(() -> check(test, sqlib))).as("sqlib now passes").isNotNull();
            assertThat(catchThrowable(() -> check(test, new Implementation.PlainJena())))
                .as("plain Jena passes")
                .isNotNull();
          } else {
            Throwable failure = catchThrowable(() -> check(test, sqlib));
            if (failure != null) {
              boolean jenaPasses =
                  catchThrowable(() -> check(test, new Implementation.PlainJena())) == null;
              throw new AssertionError(
                  "Plain Jena " + (jenaPasses ? "passes" : "fails too"), failure);
            }
          }
        });
  }

  private static List<W3cCase> cases() throws IOException {
    Path root = Prerequisites.sharedData("w3c-sparql");
    try (Stream<Path> files = Files.walk(root)) {
      return files
          .filter(file -> file.endsWith("manifest.ttl"))
          .map(Path::getParent)
          .filter(folder -> !NOT_FOR_THIS_API.contains(folder.getFileName().toString()))
          .sorted()
          .flatMap(W3cCase::in)
          .toList();
    }
  }

  private static void check(W3cCase test, Implementation implementation) {
    if (test.type().contains("Syntax")) {
      assertThat(implementation.accepts(test))
          .as(test.text())
          .isEqualTo(test.type().startsWith("Positive"));
    } else if (test.isUpdate()) {
      DatasetGraph actual = implementation.dataAfter(test);
      DatasetGraph expected = W3cCase.load(test.dataAfterwards());
      assertThat(IsoMatcher.isomorphic(withoutEmptyGraphs(actual), withoutEmptyGraphs(expected)))
          .as("%s", actual)
          .isTrue();
    } else {
      checkAnswer(test, implementation);
    }
  }

  private static void checkAnswer(W3cCase test, Implementation implementation) {
    Query query = BoundQuery.of(test.text()).parsed();
    if (query.isConstructType()) {
      String answer = implementation.answer(test, Lang.TURTLE);
      Model actual = RDFParser.fromString(answer, Lang.TURTLE).checking(false).toModel();
      assertThat(IsoMatcher.isomorphic(actual.getGraph(), W3cCase.parser(test.result()).toGraph()))
          .as(answer)
          .isTrue();
      return;
    }
    Lang written = RDFLanguages.filenameToLang(test.result().toString());
    boolean asRdf = Lang.TURTLE.equals(written);
    Lang format = asRdf ? ResultSetLang.RS_JSON : written;
    String answer = implementation.answer(test, format);
    if (Lang.CSV.equals(format)) {
      assertThat(csvLines(answer)).isEqualTo(csvLines(W3cCase.read(test.result())));
      return;
    }
    SPARQLResult actual = results(answer, format);
    SPARQLResult expected =
        asRdf
            ? new SPARQLResult(RDFInput.fromRDF(W3cCase.parser(test.result()).toModel()))
            : results(W3cCase.read(test.result()), format);
    if (query.isAskType()) {
      assertThat(actual.getBooleanResult()).isEqualTo(expected.getBooleanResult());
    } else {
      var rows = ResultGraph.of(actual.getResultSet(), query.isOrdered());
      assertThat(rows.isIsomorphicWith(ResultGraph.of(expected.getResultSet(), query.isOrdered())))
          .as(answer)
          .isTrue();
    }
  }

  static SPARQLResult results(String text, Lang format) {
    return ResultsReader.create()
        .lang(format)
        .build()
        .readAny(new ByteArrayInputStream(text.getBytes(UTF_8)));
  }

  private static List<String> csvLines(String csv) {
    return csv.replaceAll("_:\\w+", "_:b").lines().toList();
  }

  private static DatasetGraph withoutEmptyGraphs(DatasetGraph data) {
    DatasetGraph copy = DatasetGraphFactory.create();
    data.stream().forEach(copy::add);
    return copy;
  }
}
