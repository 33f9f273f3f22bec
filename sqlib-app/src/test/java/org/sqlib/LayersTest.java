package org.sqlib;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import java.util.Collection;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.sqlib.cli.Main;

/** Packages depend on their own layer and those below it, and never in a circle. */
class LayersTest {
  private static final List<String> LANGUAGES = List.of("sparql", "srl", "rdf", "limits");

  /** From the top down. */
  private static final List<List<String>> LAYERS =
      List.of(
          List.of("cli", "server"),
          List.of("rest", "mcp", "protocol", "auth", "tools", "web"),
          List.of(
              "library",
              "query",
              "execution",
              "publishing",
              "rules",
              "bundle",
              "audit",
              "group",
              "arguments",
              "testing",
              "patch",
              "discovery",
              "monitoring",
              "backup"),
          List.of(
              "operation", "json", "access", "database", "store", "backend", "plugins", "results"),
          LANGUAGES);

  private static final JavaClasses APPLICATION =
      new ClassFileImporter()
          .importUrl(Main.class.getProtectionDomain().getCodeSource().getLocation());

  @Test
  void everyPackageHasALayer() {
    classes().should().resideInAnyPackage(packages(LAYERS)).check(APPLICATION);
  }

  @Test
  void noLayerDependsOnOneAboveIt() {
    for (int layer = 1; layer < LAYERS.size(); layer++) {
      noClasses()
          .that()
          .resideInAnyPackage(packages(List.of(LAYERS.get(layer))))
          .should()
          .dependOnClassesThat()
          .resideInAnyPackage(packages(LAYERS.subList(0, layer)))
          .check(APPLICATION);
    }
  }

  @Test
  void packagesHaveNoCycles() {
    slices().matching("org.sqlib.(*)..").should().beFreeOfCycles().check(APPLICATION);
  }

  @Test
  void languagesKnowNoServerAndNoDatabase() {
    noClasses()
        .that()
        .resideInAnyPackage(packages(List.of(LANGUAGES)))
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage(
            "io.dropwizard..", "jakarta..", "org.jdbi..", "java.sql..", "org.postgresql..")
        .check(APPLICATION);
  }

  private static String[] packages(List<List<String>> layers) {
    return layers.stream()
        .flatMap(Collection::stream)
        .map(name -> "org.sqlib." + name + "..")
        .toArray(String[]::new);
  }
}
