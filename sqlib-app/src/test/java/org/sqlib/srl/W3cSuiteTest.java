package org.sqlib.srl;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.OutputStream;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.jena.graph.Graph;
import org.apache.jena.rdf.model.Model;
import org.apache.jena.rdf.model.ModelFactory;
import org.apache.jena.rdf.model.RDFList;
import org.apache.jena.rdf.model.RDFNode;
import org.apache.jena.rdf.model.Resource;
import org.apache.jena.riot.Lang;
import org.apache.jena.riot.RDFDataMgr;
import org.apache.jena.riot.RDFParser;
import org.apache.jena.sparql.vocabulary.DOAP;
import org.apache.jena.sparql.vocabulary.EARL;
import org.apache.jena.vocabulary.RDF;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.sqlib.spi.kit.Prerequisites;
import org.sqlib.srl.analysis.Analysis;
import org.sqlib.srl.analysis.Issue;

/** The W3C's SRL tests. A run writes its EARL report to {@code target/earl-srl.ttl}. */
class W3cSuiteTest {
  private static final String MANIFEST =
      "http://www.w3.org/2001/sw/DataAccess/tests/test-manifest#";

  /** Tests of earlier drafts, with the check that the current draft fails them at. */
  private static final Map<String, Issue.Stage> OUTDATED =
      Map.ofEntries(
          Map.entry("2026-07/syntax/syntax-ruleset-structure-06.srl", Issue.Stage.SYNTAX),
          Map.entry("2026-07/syntax/syntax-ruleset-structure-07.srl", Issue.Stage.SYNTAX),
          Map.entry("2026-07/syntax/syntax-ruleset-structure-08.srl", Issue.Stage.SYNTAX),
          Map.entry("2026-07/syntax/syntax-ruleset-structure-09.srl", Issue.Stage.SYNTAX),
          Map.entry("2026-07/syntax/syntax-ruleset-structure-10.srl", Issue.Stage.SYNTAX),
          Map.entry("2026-07/syntax/syntax-ruleset-structure-11.srl", Issue.Stage.SYNTAX),
          Map.entry("2026-07/stratification/stratification-04.srl", Issue.Stage.WELL_FORMEDNESS),
          Map.entry("2026-07/eval2/eval-assign-error-1.srl", Issue.Stage.SYNTAX),
          Map.entry("2026-11/eval/eval-group-21.srl", Issue.Stage.SYNTAX),
          Map.entry("2026-11/stratification/stratification-06.srl", Issue.Stage.SYNTAX),
          Map.entry("2026-11/stratification/stratification-07.srl", Issue.Stage.SYNTAX));

  private static final Model REPORT =
      ModelFactory.createDefaultModel().setNsPrefix("earl", EARL.NS);
  private static final Resource SQLIB = REPORT.createResource("urn:sqlib:software");

  private record Case(String name, String type, Resource entry, Path rules) {}

  @TestFactory
  Stream<DynamicTest> suite() {
    List<Case> cases = cases();
    assertThat(cases).hasSize(279).extracting(Case::name).containsAll(OUTDATED.keySet());
    return cases.stream().map(test -> DynamicTest.dynamicTest(test.name, () -> runAndReport(test)));
  }

  @Test
  void testsThatSayDataForGroundPassOnceTheOfferedFixIsApplied() throws IOException {
    int fixed = 0;
    for (Case test : cases()) {
      if (test.name.startsWith("2026-11") && OUTDATED.containsKey(test.name)) {
        String text = Files.readString(test.rules);
        check(test, Analysis.of(text).issues().get(0).fix().applyTo(text));
        fixed++;
      }
    }
    assertThat(fixed).isEqualTo(3);
  }

  @AfterAll
  static void writeReport() throws IOException {
    if (!REPORT.isEmpty()) {
      SQLIB.addProperty(RDF.type, EARL.Software).addProperty(DOAP.name, "sqlib");
      Path target = Files.createDirectories(Prerequisites.checkout().resolve("sqlib-app/target"));
      try (OutputStream out = Files.newOutputStream(target.resolve("earl-srl.ttl"))) {
        RDFDataMgr.write(out, REPORT, Lang.TURTLE);
      }
    }
  }

  private static void runAndReport(Case test) throws IOException {
    Resource outcome = EARL.failed;
    try {
      String text = Files.readString(test.rules);
      Issue.Stage refusedAt = OUTDATED.get(test.name);
      if (refusedAt == null) {
        check(test, text);
        outcome = EARL.passed;
      } else {
        assertThat(Analysis.of(text).issues()).extracting(Issue::stage).containsOnly(refusedAt);
        outcome = EARL.inapplicable;
      }
    } finally {
      REPORT
          .createResource(EARL.Assertion)
          .addProperty(EARL.subject, SQLIB)
          .addProperty(EARL.assertedBy, SQLIB)
          .addProperty(EARL.mode, EARL.automatic)
          .addProperty(EARL.test, test.entry)
          .addProperty(
              EARL.result,
              REPORT.createResource(EARL.TestResult).addProperty(EARL.outcome, outcome));
    }
  }

  private static void check(Case test, String text) {
    Analysis analysis = Analysis.of(text);
    if (test.type.equals("RulesEvalTest")) {
      Graph base = read(value(value(test.entry, "action"), "data"));
      Graph inferred = Srl.graph(Srl.infer(analysis.program(), base).triples());
      Srl.assertIsomorphic(inferred, read(value(test.entry, "result")), text);
      return;
    }
    Issue.Stage stage =
        switch (test.type.replaceAll("Rules(Positive|Negative)|Test", "")) {
          case "Syntax" -> Issue.Stage.SYNTAX;
          case "WellFormedness" -> Issue.Stage.WELL_FORMEDNESS;
          case "Stratification" -> Issue.Stage.STRATIFICATION;
          default -> throw new AssertionError("Unknown kind of test: " + test.type);
        };
    if (test.type.contains("Positive")) {
      assertThat(analysis.passes(stage)).as("%s %s", text, analysis.issues()).isTrue();
    } else {
      assertThat(analysis.issues()).as(text).extracting(Issue::stage).contains(stage);
    }
  }

  private static List<Case> cases() {
    Path root = Prerequisites.sharedData("w3c-srl");
    List<Case> cases = new ArrayList<>();
    Stream.of(
            "2026-07/manifest-rules.ttl",
            "2026-07/eval2/manifest.ttl",
            "2026-11/manifest-subset.ttl")
        .forEach(manifest -> collect(root.resolve(manifest).toUri().toString(), root, cases));
    return cases;
  }

  private static void collect(String manifest, Path root, List<Case> cases) {
    Model model = RDFDataMgr.loadModel(manifest);
    members(model, "include").forEach(included -> collect(included.getURI(), root, cases));
    for (Resource entry : members(model, "entries")) {
      Resource action = value(entry, "action");
      Path rules =
          Path.of(URI.create((action.isAnon() ? value(action, "ruleset") : action).getURI()));
      cases.add(
          new Case(
              root.relativize(rules).toString(),
              value(entry, "type").getLocalName(),
              entry,
              rules));
    }
  }

  private static List<Resource> members(Model model, String property) {
    return model.listObjectsOfProperty(model.createProperty(MANIFEST, property)).toList().stream()
        .flatMap(list -> list.as(RDFList.class).asJavaList().stream())
        .map(RDFNode::asResource)
        .toList();
  }

  /** By local name, since the two parts of the suite use different namespaces. */
  private static Resource value(Resource subject, String property) {
    return subject
        .listProperties()
        .filterKeep(s -> s.getPredicate().getLocalName().equals(property))
        .next()
        .getResource();
  }

  private static Graph read(Resource file) {
    Graph graph = Srl.emptyGraph();
    RDFParser.source(file.getURI()).parse(graph);
    return graph;
  }
}
