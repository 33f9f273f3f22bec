package org.sqlib.conformance;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.jena.rdf.model.Model;
import org.apache.jena.rdf.model.Statement;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.sqlib.Api;
import org.sqlib.TestServer;
import org.sqlib.spi.kit.Prerequisites;

/** Production queries are saved and read back. None is run: they name other people's servers. */
class SibExamplesTest {
  private static final String SHACL = "http://www.w3.org/ns/shacl#";
  private static final Set<String> FORMS = Set.of("select", "ask", "construct", "describe");

  @TestFactory
  Stream<DynamicTest> everyQueryReadsBackByteForByte() throws IOException {
    List<Statement> statements;
    try (Stream<Path> files = Files.walk(Prerequisites.sharedData("sib-examples"))) {
      statements =
          files
              .filter(file -> file.toString().endsWith(".ttl"))
              .sorted()
              .map(file -> W3cCase.parser(file).toModel())
              .flatMap((Model model) -> model.listStatements().toList().stream())
              .toList();
    }
    List<Statement> queries =
        statements.stream().filter(s -> FORMS.contains(s.getPredicate().getLocalName())).toList();
    assertThat(queries).hasSizeGreaterThan(270);

    Api api = TestServer.shared().api();
    String library =
        api.create("/libraries", Map.of("name", "SIB examples", "prefixes", prefixes(statements)));
    return DynamicTest.stream(
        queries.stream(),
        query -> query.getSubject().toString(),
        query -> {
          String id = api.query(library, query.getSubject().toString(), query.getString());
          var saved = api.get("/queries/" + id + "/versions/1").expect(200).json();
          assertThat(saved.at("/queryVersion/queryString").textValue())
              .isEqualTo(query.getString());
        });
  }

  private static Map<String, String> prefixes(List<Statement> statements) {
    Map<String, String> prefixes = new HashMap<>();
    for (Statement statement : statements) {
      var namespace =
          statement
              .getSubject()
              .getProperty(statement.getModel().createProperty(SHACL + "namespace"));
      if (statement.getPredicate().getURI().equals(SHACL + "prefix") && namespace != null) {
        prefixes.put(statement.getString(), namespace.getString());
      }
    }
    return prefixes;
  }
}
