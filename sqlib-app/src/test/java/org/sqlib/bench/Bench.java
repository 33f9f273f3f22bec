package org.sqlib.bench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.Callable;
import java.util.stream.IntStream;
import org.apache.commons.io.file.PathUtils;
import org.apache.commons.lang3.SystemUtils;
import org.apache.jena.sys.JenaSystem;
import org.sqlib.json.Json;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** What {@code bench/run} starts. */
@Command(name = "bench/run", mixinStandardHelpOptions = true, showDefaultValues = true)
final class Bench implements Callable<Integer> {
  private static final int SHORT_WARM_UP = 8;
  private static final Path HOME = Path.of(System.getProperty("sqlib.home"));

  @Parameters(description = "A regular expression for the lines to measure.", defaultValue = ".*")
  private String lines;

  @Option(names = "--people", defaultValue = "100000", description = "Ten triples each.")
  private int people;

  @Option(names = "--turtle", description = "Load Turtle, not N-Triples.")
  private boolean turtle;

  @Option(names = "--heap", defaultValue = "2g", description = "For each server.")
  private String heap;

  @Option(
      names = "--warm-up",
      defaultValue = "60",
      description = "The most seconds to wait for a server's compiler to settle on a line.")
  private int warmUp;

  @Option(names = "--seconds", defaultValue = "3", description = "The length of one turn.")
  private int seconds;

  @Option(names = "--rounds", defaultValue = "3", description = "Turns for each server.")
  private int rounds;

  @Option(names = "--serve", description = "Only load the servers, and describe them in this file.")
  private Path serve;

  @Option(names = "--attach", description = "Measure the servers that --serve described here.")
  private Path attach;

  @Option(names = "--no-check", description = "Do not compare the answers first.")
  private boolean unchecked;

  public static void main(String[] arguments) {
    JenaSystem.init();
    System.exit(new CommandLine(new Bench()).execute(arguments));
  }

  @Override
  public Integer call() throws IOException {
    if (attach != null) {
      measure(Json.MAPPER.readValue(attach.toFile(), Setup.class));
      return 0;
    }
    Path folder = Files.createTempDirectory("sqlib-bench");
    Path data = folder.resolve(turtle ? "people.ttl" : "people.nt");
    People.write(data, people);
    String key = UUID.randomUUID().toString();
    var launcher = new Launcher(HOME, folder.resolve("database"), key, javaOptions());
    try (Peer fuseki = startFuseki();
        Peer sqlib = launcher.server()) {
      Setup setup = Setup.load(fuseki, sqlib, key, data, (long) people * People.TRIPLES_EACH);
      if (serve == null) {
        measure(setup);
      } else {
        Json.MAPPER.writeValue(serve.toFile(), setup);
        System.out.println("Serving until sqlib, process " + sqlib.process().pid() + ", stops.");
        sqlib.process().onExit().join();
      }
      if (serve == null && "start".matches(lines)) {
        sqlib.stop();
        launcher.measureStarts();
      }
    } finally {
      PathUtils.deleteDirectory(folder);
    }
    return 0;
  }

  /** The launcher asks for huge pages on Linux, so Fuseki has them too. */
  private List<String> javaOptions() {
    List<String> options = new ArrayList<>(List.of("-Xms" + heap, "-Xmx" + heap));
    if (SystemUtils.IS_OS_LINUX) {
      options.add("-XX:+UseTransparentHugePages");
    }
    return options;
  }

  private Peer startFuseki() throws IOException {
    int port = Peer.freePort();
    List<String> command = new ArrayList<>(List.of(Peer.tool("java")));
    command.addAll(javaOptions());
    command.addAll(
        List.of(
            "-cp", System.getProperty("java.class.path"), TunedFuseki.class.getName(), "" + port));
    return Peer.start(command, Map.of(), port, "/$/ping");
  }

  private void measure(Setup setup) throws IOException {
    System.out.println("\n" + Comparison.HEADER);
    for (Comparison comparison : Comparison.all(setup)) {
      if (comparison.name().matches(lines)) {
        if (!unchecked) {
          comparison.checkSameAnswer(people);
        }
        comparison.warmUp(warmUp, setup);
        if (rounds > 0) {
          System.out.println(comparison.measure(rounds, seconds, setup));
        }
      }
    }
    if ("argument-rows".matches(lines)) {
      measureArgumentRows(setup);
    }
    if ("large-library".matches(lines)) {
      LargeLibrary.measure(setup, SHORT_WARM_UP, seconds);
    }
  }

  private void measureArgumentRows(Setup setup) throws IOException {
    System.out.println();
    for (int count : new int[] {10_000, 1000, 100}) {
      var rows = IntStream.range(0, count).mapToObj(n -> People.NS + "person/" + n).toList();
      Request request = setup.execute(Workload.LOOKUP, false, rows);
      request.repeat(SHORT_WARM_UP);
      System.out.printf("%,d argument rows: %.1f ms%n", count, request.repeat(seconds).median());
    }
  }
}
