package org.sqlib.conformance;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.jena.sparql.core.DatasetGraph;
import org.apache.jena.sparql.util.IsoMatcher;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;
import org.sqlib.Api;
import org.sqlib.patch.PatchStores;
import org.sqlib.patch.PatchStores.Kind;
import org.sqlib.spi.kit.Kit;
import org.sqlib.spi.kit.Prerequisites;

/**
 * In the W3C's update tests, applying the patch gives the expected store, and reverting undoes it.
 */
@Tag("slow")
class W3cPatchTest {
  private static final List<String> FOLDERS =
      List.of(
          "add",
          "basic-update",
          "clear",
          "copy",
          "delete",
          "delete-data",
          "delete-insert",
          "delete-where",
          "drop",
          "move",
          "update-silent");
  private static final Set<String> LOADS = Set.of("load-silent", "load-into-silent");

  /** The first copies blank nodes; in the others, one operation reads what another changes. */
  private static final Set<String> REFUSED_REMOTELY =
      Set.of(
          "insert-05a",
          "insert-data-same-bnode",
          "insert-where-same-bnode",
          "insert-where-same-bnode2",
          "dawg-delete-insert-01b",
          "dawg-delete-insert-01c");

  private static PatchStores stores;

  @BeforeAll
  static void start(@TempDir Path folder) {
    stores = new PatchStores(folder);
  }

  @AfterAll
  static void stop() {
    stores.close();
  }

  @TestFactory
  Stream<DynamicTest> updates() {
    List<W3cCase> cases =
        FOLDERS.stream()
            .flatMap(
                folder -> W3cCase.in(Prerequisites.sharedData("w3c-sparql/sparql11/" + folder)))
            .filter(test -> test.type().equals("UpdateEvaluationTest"))
            .toList();
    assertThat(cases).hasSize(94);
    return Stream.of(Kind.values())
        .flatMap(
            kind ->
                cases.stream()
                    .map(test -> dynamicTest(kind + " " + test.name(), () -> run(kind, test))));
  }

  private static void run(Kind kind, W3cCase test) {
    String backend = stores.backend(kind);
    DatasetGraph before = W3cCase.load(test.input());
    stores.update(backend, "DROP ALL ; " + Kit.insertion(before));
    Api.Reply preview = stores.preview(backend, test.text());
    assertHolds(backend, before);
    String name = test.name().replaceFirst(".*/", "");
    if (LOADS.contains(name) || (kind == Kind.FUSEKI && REFUSED_REMOTELY.contains(name))) {
      assertThat(preview.problem(400)).contains("cannot be previewed exactly");
      return;
    }
    stores.apply(preview).expect(200);
    assertHolds(backend, W3cCase.load(test.dataAfterwards()));
    if (kind == Kind.FUSEKI && preview.text().contains("_:")) {
      assertThat(stores.revert(preview).problem(400)).contains("blank nodes");
    } else {
      stores.revert(preview).expect(200);
      assertHolds(backend, before);
    }
  }

  private static void assertHolds(String backend, DatasetGraph expected) {
    DatasetGraph contents = stores.contents(backend);
    assertThat(IsoMatcher.isomorphic(contents, expected)).as("%s", contents).isTrue();
  }
}
