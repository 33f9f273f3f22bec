package org.sqlib.srl;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import org.apache.jena.graph.Graph;
import org.apache.jena.graph.NodeFactory;
import org.apache.jena.graph.Triple;
import org.apache.jena.sparql.core.DatasetGraph;
import org.apache.jena.sparql.core.DatasetGraphFactory;
import org.junit.jupiter.api.Test;
import org.sqlib.spi.BoundQuery;
import org.sqlib.spi.Cancellation;
import org.sqlib.spi.QueryResult;
import org.sqlib.spi.RunContext;
import org.sqlib.spi.SqlibException;
import org.sqlib.spi.jena.DatasetBackend;
import org.sqlib.srl.analysis.Program;
import org.sqlib.srl.analysis.SparqlTranslation;
import org.sqlib.srl.engine.Derivation;
import org.sqlib.srl.engine.Inferences;
import org.sqlib.srl.syntax.Rule;

/** Compares the engine with other ways to get the same graph. -Dsrl.programs=N tries more seeds. */
class RandomProgramsTest {
  private static final int PROGRAMS = Integer.getInteger("srl.programs", 400);

  @Test
  void theEngineAgreesWithTheNaiveEvaluatorInAnyOrderOfRules() throws IOException {
    int derived = 0;
    for (int seed = 0; seed < PROGRAMS; seed++) {
      RandomPrograms random = new RandomPrograms(seed, seed % 4 == 0);
      String triples = random.triples(18);
      List<String> strata = random.strata();
      String data = "DATA { " + random.triples(2) + "}\n";
      List<String> lines = new ArrayList<>(String.join("", strata).lines().toList());
      Collections.shuffle(lines, new Random(seed));
      String text = data + String.join("\n", lines);
      Program program = Srl.program(text);
      Graph base = Srl.graph(triples);

      Inferences inferred = Srl.infer(program, base);

      List<List<Rule>> rules =
          strata.stream().map(stratum -> Srl.program(stratum).rules()).toList();
      Graph expected = NaiveEvaluator.infer(rules, program.data(), base);
      Srl.assertIsomorphic(
          Srl.graph(inferred.triples()), expected, "seed " + seed + "\n" + text + "\n" + triples);
      Srl.assertIsomorphic(Srl.inferAndWrite(program, base), expected, "untraced, seed " + seed);
      assertThat(inferred.size()).isEqualTo(expected.size());
      assertEveryDerivationRestsOnEarlierTriples(inferred, program, base);
      derived += inferred.size();
    }
    assertThat(derived).as("the programs do something").isGreaterThan(8 * PROGRAMS);
  }

  @Test
  void theSparqlTranslationGivesTheSameGraphOnJena() {
    for (int seed = 0; seed < PROGRAMS / 2; seed++) {
      RandomPrograms random = new RandomPrograms(seed, false);
      String triples = random.triples(18);
      String text = String.join("", random.strata());
      Program program = Srl.program(text);
      Graph base = Srl.graph(triples);
      DatasetGraph dataset = DatasetGraphFactory.create(Srl.graph(triples));
      dataset.addGraph(NodeFactory.createURI(SparqlTranslation.BASE_GRAPH), base);
      StringBuilder context = new StringBuilder("seed " + seed + "\n" + text + triples);

      for (Program.Step step : program.steps()) {
        List<String> queries =
            step.rules().stream()
                .map(
                    rule ->
                        SparqlTranslation.of(
                            program.rules().get(rule),
                            program.prefixes(),
                            SparqlTranslation.Form.CONSTRUCT))
                .toList();
        queries.forEach(context::append);
        int size;
        do {
          size = dataset.getDefaultGraph().size();
          queries.forEach(query -> construct(query, dataset));
        } while (step.recursive() && size != dataset.getDefaultGraph().size());
      }

      base.stream().forEach(dataset.getDefaultGraph()::delete);
      Srl.assertIsomorphic(
          dataset.getDefaultGraph(),
          Srl.graph(Srl.infer(program, base).triples()),
          context.toString());
    }
  }

  private static void construct(String query, DatasetGraph dataset) {
    RunContext run = RunContext.within(Duration.ofMinutes(1), new Cancellation());
    List<Triple> constructed = new ArrayList<>();
    try (QueryResult result = DatasetBackend.immutable(dataset).query(BoundQuery.of(query), run)) {
      ((QueryResult.Quads) result)
          .quads()
          .forEachRemaining(quad -> constructed.add(quad.asTriple()));
    } catch (SqlibException e) {
      throw new AssertionError(query, e);
    }
    constructed.forEach(dataset.getDefaultGraph()::add);
  }

  private static void assertEveryDerivationRestsOnEarlierTriples(
      Inferences inferred, Program program, Graph base) {
    Set<Triple> known = new HashSet<>(base.find().toSet());
    for (Triple triple : inferred.triples()) {
      Optional<Derivation> derivation = inferred.explain(triple);
      assertThat(derivation.isEmpty()).isEqualTo(program.data().contains(triple));
      assertThat(derivation.stream().flatMap(step -> step.premises().stream()))
          .allMatch(known::contains);
      known.add(triple);
    }
  }
}
