package org.sqlib.sparql;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.jena.graph.Node;
import org.apache.jena.query.QueryFactory;
import org.apache.jena.riot.Lang;
import org.apache.jena.riot.RDFParser;
import org.apache.jena.sparql.algebra.Table;
import org.sqlib.spi.kit.Prerequisites;

/** Templates, arguments and real texts for the tests of this package. */
final class Samples {
  static final Map<String, String> PREFIXES =
      Map.of("", "http://example.org/", "xsd", "http://www.w3.org/2001/XMLSchema#");
  static final String PROLOGUE =
      "PREFIX : <http://example.org/> PREFIX xsd: <http://www.w3.org/2001/XMLSchema#> ";

  private Samples() {}

  static SparqlTemplate template(String text) {
    return SparqlTemplate.parse(text, PREFIXES);
  }

  /** One table for each VALUES clause, given without that keyword. */
  static Arguments arguments(String... clauses) {
    return new Arguments(Stream.of(clauses).map(Samples::table).toList(), Map.of(), Map.of());
  }

  private static Table table(String clause) {
    var query = QueryFactory.create(PROLOGUE + "ASK {} VALUES " + clause);
    return Patterns.trailingValues(query).getTable();
  }

  static List<Path> files(String folder, String... extensions) {
    try (Stream<Path> files = Files.walk(Prerequisites.sharedData(folder))) {
      return files
          .filter(file -> Stream.of(extensions).anyMatch(file.toString()::endsWith))
          .sorted()
          .toList();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  static List<String> sibQueries() {
    Set<String> forms = Set.of("select", "ask", "construct", "describe");
    List<String> queries = new ArrayList<>();
    for (Path file : files("sib-examples", ".ttl")) {
      RDFParser.source(file).lang(Lang.TURTLE).checking(false).toGraph().stream()
          .filter(triple -> forms.contains(triple.getPredicate().getLocalName()))
          .map(triple -> triple.getObject())
          .filter(Node::isLiteral)
          .forEach(text -> queries.add(text.getLiteralLexicalForm()));
    }
    return queries;
  }
}
