package org.sqlib.operations;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.sqlib.operations.Replica.patiently;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.sqlib.Api;
import org.sqlib.database.TestDatabases;

/** {@code kill -9} while four callers save versions of one data graph. */
@Tag("slow")
class KillTest {
  private static final int KILLS = Integer.getInteger("sqlib.kills", 50);
  private static final int TRIPLES = 200;
  private static final int MORE_THAN_SOCKETS_HOLD = 64 << 20;

  @TempDir Path folder;
  private final Map<Integer, String> acknowledged = new ConcurrentHashMap<>();
  private final AtomicInteger attempts = new AtomicInteger();

  @Test
  void onAnExternalDatabase() throws IOException {
    killRepeatedly(Databases.variables(TestDatabases.create()), null);
  }

  @Test
  void onTheEmbeddedDatabase() throws IOException {
    Path data = TestDatabases.dataDirectory(folder.resolve("data"));
    killRepeatedly(
        Map.of("SQLIB_DATA_DIR", data.toString()), data.resolve("postgres/cluster/postmaster.pid"));
  }

  @Test
  void anUnfinishedUploadLeavesNoFile() throws IOException {
    Path temporary = Files.createDirectory(folder.resolve("temporary"));
    var variables = Map.of("JAVA_TOOL_OPTIONS", "-Djava.io.tmpdir=" + temporary);
    try (var replica = Replica.alone(folder, variables, "{}")) {
      Api api = replica.api();
      String graph = api.member("/data-graphs", api.library("Uploads"), "graph");
      try (var socket = new Socket(api.base().getHost(), api.base().getPort())) {
        String head =
            "POST /data-graphs/%s/versions HTTP/1.1\r\nHost: localhost\r\nContent-Type: text/turtle\r\nContent-Length: %d\r\n\r\n";
        socket
            .getOutputStream()
            .write(head.formatted(graph, 2 * MORE_THAN_SOCKETS_HOLD).getBytes(UTF_8));
        socket.getOutputStream().write(new byte[MORE_THAN_SOCKETS_HOLD]);
        replica.close();
      }
    }

    assertThat(temporary).isDirectoryNotContaining("glob:**/sqlib-*");
  }

  private void killRepeatedly(Map<String, String> variables, Path postmaster) throws IOException {
    Random random = new Random(9);
    String graph = null;
    for (int round = 0; round < KILLS; round++) {
      try (var replica = new Replica(folder, variables, "{}")) {
        Api api = replica.api();
        if (graph == null) {
          graph = api.member("/data-graphs", api.library("Saves"), "graph");
        }
        String versions = "/data-graphs/" + graph + "/versions";
        int enough = acknowledged.size() + 10 + random.nextInt(20);
        var callers = new Callers(4, () -> save(api, versions));
        try (callers) {
          patiently().until(() -> acknowledged.size() >= enough);
          // In the other rounds, the next server meets the PostgreSQL that this one left behind.
          if (postmaster != null && round % 2 == 0) {
            family(postmaster).forEach(ProcessHandle::destroyForcibly);
          }
          replica.close();
        }
      }
    }
    try (var replica = new Replica(folder, variables, "{}")) {
      assertWhole(replica.api(), graph);
      replica.terminate();
      replica.awaitExit();
    }
  }

  /** The PostgreSQL in this test's own data directory, and its workers. */
  private static List<ProcessHandle> family(Path pidFile) throws IOException {
    ProcessHandle parent =
        ProcessHandle.of(Long.parseLong(Files.readAllLines(pidFile).get(0))).orElseThrow();
    return Stream.concat(Stream.of(parent), parent.children()).toList();
  }

  private void save(Api api, String versions) {
    String content = content(attempts.incrementAndGet());
    try {
      Api.Reply reply = api.with("Content-Type", "text/turtle").post(versions, content);
      if (reply.status() != 503) {
        int number = reply.expect(201).json().at("/dataGraphVersion/version").asInt();
        assertThat(acknowledged.put(number, content)).as("version %s given twice", number).isNull();
      }
    } catch (UncheckedIOException killed) {
      // Not acknowledged, so it may be there or not.
    }
  }

  private void assertWhole(Api api, String graph) {
    String versions = "/data-graphs/" + graph + "/versions";
    int stored = api.get(versions).json().get("total").asInt();
    assertThat(acknowledged.keySet()).allMatch(number -> number <= stored);
    JsonNode last = null;
    for (int number = 1; number <= stored; number++) {
      last = api.get(versions + "/" + number).expect(200).json().get("dataGraphVersion");
      String content = last.get("contentString").asText();
      assertThat(content.lines()).hasSize(TRIPLES);
      assertThat(content).isEqualTo(acknowledged.getOrDefault(number, content));
    }
    assertThat(api.get("/data-graphs/" + graph).text()).contains(last.get("id").asText());
    JsonNode audit = api.get("/audit?limit=1&targetId=" + graph).json();
    assertThat(audit.get("total").asInt())
        .as("the creation and each version")
        .isEqualTo(1 + stored);
    System.out.printf(
        "%s kills: %s saves acknowledged, %s stored%n", KILLS, acknowledged.size(), stored);
  }

  private static String content(int attempt) {
    return IntStream.range(0, TRIPLES)
        .mapToObj(line -> "<urn:save:%s> <urn:x:line> %s .\n".formatted(attempt, line))
        .collect(Collectors.joining());
  }
}
