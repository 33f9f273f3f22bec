package org.sqlib.cli;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Runs the quick commands once, so that a launcher can archive the classes that they load. */
final class Rehearsal {
  private Rehearsal() {}

  public static void main(String[] arguments) throws IOException, InterruptedException {
    Main.silenceLogging();
    JenaStart.begin();
    JenaStart.await();
    Path cities = Main.home().resolve("examples/cities");
    String query = cities.resolve("queries/by-country.rq").toString();
    String data = cities.resolve("data-graphs/cities.ttl").toString();
    Main.run("query", query, "--data", data, "--arg", "country=\"France\"");
    Main.run("query", query, "--data", data, "--format", "table");
    rehearseRules();
    System.exit(Main.run("lint", cities.toString()));
  }

  private static void rehearseRules() throws IOException {
    Path triples = Files.createTempFile("sqlib", ".nt");
    try {
      String rdfs = Main.home().resolve("examples/rdfs/rule-sets/rdfs.srl").toString();
      String zoo = Main.home().resolve("examples/rdfs/data-graphs/zoo.ttl").toString();
      Main.run("rules", rdfs, "--data", zoo, "--out", triples.toString());
      Main.run("rules", rdfs, "--data", triples.toString());
    } finally {
      Files.delete(triples);
    }
  }
}
