package org.sqlib.plugin.remote;

import static org.assertj.core.api.Assertions.assertThat;

import org.apache.jena.fuseki.main.FusekiServer;
import org.apache.jena.query.ARQ;
import org.apache.jena.sparql.core.DatasetGraph;
import org.apache.jena.sparql.core.DatasetGraphFactory;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;
import org.sqlib.plugin.remote.RemoteProvider.Settings;
import org.sqlib.spi.Backend;
import org.sqlib.spi.ErrorCode;
import org.sqlib.spi.kit.Kit;
import org.sqlib.spi.kit.KitContext;
import org.sqlib.spi.kit.QueryContract;
import org.sqlib.spi.kit.ReadOnlyContract;
import org.sqlib.spi.kit.UpdateContract;

class FusekiTest implements QueryContract, UpdateContract {
  private static final DatasetGraph STORE = DatasetGraphFactory.createTxnMem();

  private static FusekiServer server;

  @BeforeAll
  static void start() {
    // Fuseki works on after its client has left.
    STORE.getContext().set(ARQ.queryTimeout, "3000");
    server = FusekiServer.create().loopback(true).port(0).add("/data", STORE).build().start();
  }

  @AfterAll
  static void stop() {
    server.stop();
  }

  @Override
  public Backend open(DatasetGraph data) {
    return open(data, url());
  }

  private static Backend open(DatasetGraph data, String updateEndpoint) {
    STORE.executeWrite(
        () -> {
          STORE.clear();
          data.find().forEachRemaining(STORE::add);
        });
    return new RemoteProvider()
        .open(new Settings(url(), updateEndpoint, null, null), KitContext.EMPTY);
  }

  private static String url() {
    return "http://localhost:" + server.getHttpPort() + "/data";
  }

  @Test
  void fusekisOwnTimeoutAmongTheRowsIsAnError() {
    String text =
        """
        SELECT ?a { GRAPH :numbers { ?a :value ?i . ?b :value ?j . ?c :value ?k . ?d :value ?l }
          FILTER (?k + ?l < ?i / 1000 + ?j / 1000 + 1) }
        """;
    try (Backend backend = open(Kit.data())) {
      assertThat(Kit.assertFails(ErrorCode.DEADLINE_EXCEEDED, () -> Kit.select(backend, text)))
          .hasMessageContaining("'kit'");
    }
  }

  @Nested
  class WithoutAnUpdateEndpoint implements ReadOnlyContract {
    @Override
    public Backend open(DatasetGraph data) {
      return FusekiTest.open(data, null);
    }
  }
}
