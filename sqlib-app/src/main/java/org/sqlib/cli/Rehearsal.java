package org.sqlib.cli;

import java.nio.file.Path;

/** Runs the quick commands once, so that a launcher can archive the classes that they load. */
final class Rehearsal {
  private Rehearsal() {}

  public static void main(String[] arguments) {
    Main.silenceLogging();
    Path cities = Main.home().resolve("examples/cities");
    String query = cities.resolve("queries/by-country.rq").toString();
    String data = cities.resolve("data-graphs/cities.ttl").toString();
    Main.run("query", query, "--data", data, "--arg", "country=\"France\"");
    Main.run("query", query, "--data", data, "--format", "table");
    Main.run(
        "rules",
        Main.home().resolve("examples/rdfs/rule-sets/rdfs.srl").toString(),
        "--data",
        data);
    System.exit(Main.run("lint", cities.toString()));
  }
}
