package org.sqlib.bench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.Callable;
import java.util.stream.IntStream;
import org.apache.commons.io.file.PathUtils;
import org.apache.jena.sys.JenaSystem;
import org.sqlib.json.Json;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** What {@code bench/run} starts. */
@Command(name = "bench/run", mixinStandardHelpOptions = true, showDefaultValues = true)
final class Bench implements Callable<Integer> {
  private static final Path HOME = Path.of(System.getProperty("sqlib.home"));

  @Parameters(description = "A regular expression for the lines to measure.", defaultValue = ".*")
  private String lines;

  @Option(names = "--people", defaultValue = "100000", description = "Ten triples each.")
  private int people;

  @Option(names = "--heap", defaultValue = "2g", description = "For each server.")
  private String heap;

  @Option(names = "--warm-up", defaultValue = "15", description = "Seconds a line and server.")
  private int warmUp;

  @Option(names = "--seconds", defaultValue = "5", description = "The length of one turn.")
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
    Path data = folder.resolve("people.nt");
    People.write(data, people);
    String key = UUID.randomUUID().toString();
    try (Peer fuseki = startFuseki();
        Peer sqlib = startSqlib(folder, key)) {
      Setup setup = Setup.load(fuseki, sqlib, key, data, (long) people * People.TRIPLES_EACH);
      if (serve == null) {
        measure(setup);
      } else {
        Json.MAPPER.writeValue(serve.toFile(), setup);
        System.out.println("Serving until sqlib, process " + sqlib.process().pid() + ", stops.");
        sqlib.process().onExit().join();
      }
      if (serve == null && "restart".matches(lines)) {
        measureRestart(sqlib, folder, key);
      }
    } finally {
      PathUtils.deleteDirectory(folder);
    }
    return 0;
  }

  private void measureRestart(Peer running, Path folder, String key) throws IOException {
    running.close();
    long start = System.nanoTime();
    Peer restarted = startSqlib(folder, key);
    System.out.printf(
        "%nStart to ready on existing data: %.1f s%n", (System.nanoTime() - start) / 1e9);
    restarted.close();
  }

  private Peer startFuseki() throws IOException {
    int port = Peer.freePort();
    var arguments = List.of("-Xms" + heap, "-Xmx" + heap, TunedFuseki.class.getName(), "" + port);
    return Peer.start(arguments, Map.of(), port, "/$/ping");
  }

  private Peer startSqlib(Path folder, String key) throws IOException {
    int port = Peer.freePort();
    var environment =
        Map.of(
            "HTTP_HOST", "127.0.0.1",
            "HTTP_PORT", "" + port,
            "ADMIN_PORT", "0",
            "SQLIB_DATA_DIR", folder.resolve("database").toString(),
            "SQLIB_EXAMPLES", "false",
            "SQLIB_AUTH_MODE", "required",
            "SQLIB_ADMIN_KEY", key,
            "SQLIB_RATE_LIMIT", "0");
    var arguments =
        List.of(
            "-Xms" + heap,
            "-Xmx" + heap,
            "-Dsqlib.home=" + HOME,
            "org.sqlib.cli.Main",
            "server",
            HOME.resolve("config.yml").toString());
    return Peer.start(arguments, environment, port, "/health");
  }

  private void measure(Setup setup) throws IOException {
    System.out.println("\n" + Comparison.HEADER);
    for (Comparison comparison : Comparison.all(setup)) {
      if (comparison.name().matches(lines)) {
        if (!unchecked) {
          comparison.checkSameAnswer();
        }
        if (warmUp > 0) {
          comparison.warmUp(warmUp);
        }
        if (rounds > 0) {
          System.out.println(comparison.measure(rounds, seconds, setup));
        }
      }
    }
    if ("argument-rows".matches(lines)) {
      measureArgumentRows(setup);
    }
    if ("large-library".matches(lines)) {
      LargeLibrary.measure(setup, warmUp, seconds);
    }
  }

  private void measureArgumentRows(Setup setup) throws IOException {
    System.out.println();
    for (int count : new int[] {10_000, 1000, 100}) {
      var rows = IntStream.range(0, count).mapToObj(n -> People.NS + "person/" + n).toList();
      Request request = setup.execute(Workload.LOOKUP, false, rows);
      request.repeat(warmUp);
      System.out.printf("%,d argument rows: %.1f ms%n", count, request.repeat(seconds).median());
    }
  }
}
