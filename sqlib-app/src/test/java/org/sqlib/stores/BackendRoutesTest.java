package org.sqlib.stores;

import static org.assertj.core.api.Assertions.assertThat;
import static org.sqlib.spi.kit.servers.StubExchange.JSON;
import static org.sqlib.stores.Stores.SELECT;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.sqlib.Api;
import org.sqlib.TestServer;
import org.sqlib.spi.kit.servers.StubEndpoint;

class BackendRoutesTest {
  private final Api api = TestServer.shared().api();
  private final StubEndpoint stub = new StubEndpoint();
  private final String backend = Stores.remote(api, stub.url("/"));
  private final String path = "/backends/" + backend;

  @AfterEach
  void stop() throws IOException {
    stub.close();
  }

  @Test
  void eachTypeComesWithTheSchemaOfItsSettings() {
    JsonNode types = api.get("/backend-types").expect(200).json().get("items");
    assertThat(types.findValuesAsText("backendType"))
        .containsExactly("jena-memory", "oxigraph-http", "sparql-remote");
    assertThat(types.at("/2/configSchema/required").toString()).isEqualTo("[\"queryEndpoint\"]");
    assertThat(types.at("/1/configSchema/properties/url/description").asText()).contains("address");
  }

  @Test
  void settingsAreReadStrictly() {
    Object config = Map.of("queryEndpoint", stub.url("/"), "password", "x");
    assertThat(api.put(path, Map.of("config", config)).problem(400))
        .contains("password", "credential");
  }

  @Test
  void changedSettingsApplyToTheNextRun() {
    stub.plays(exchange -> exchange.sendRows(1));
    Stores.query(api, backend, SELECT).expect(200);
    Object config =
        Map.of("queryEndpoint", stub.url("/new"), "params", Map.of("infer", false, "timeout", 1.5));
    api.put(path, Map.of("config", config)).expect(200);
    Stores.query(api, backend, SELECT).expect(200);
    assertThat(stub.lastRequest().target()).isEqualTo("/new");
    assertThat(stub.lastRequest().body()).contains("&infer=false", "&timeout=1.5");
    assertThat(Stores.update(api, backend, "CLEAR ALL").problem(400)).contains("updateEndpoint");
  }

  @Test
  void readsAreRetriedAndUpdatesAreNot() {
    stub.plays(
        exchange -> exchange.send(503, "text/plain", "Busy"), exchange -> exchange.sendRows(1));
    Stores.query(api, backend, SELECT).expect(200);
    stub.plays(
        exchange -> exchange.send(503, "text/plain", "Busy"), exchange -> exchange.sendRows(1));
    assertThat(Stores.update(api, backend, "CLEAR ALL").problem(502)).contains("Busy");
    assertThat(stub.requests()).hasSize(3);
  }

  @Test
  void theConnectionTestSaysWhatIsWrong() {
    stub.plays(
        exchange -> exchange.send(200, JSON, "{\"boolean\":true}"),
        exchange -> exchange.send(404, "text/plain", "No dataset"));
    assertThat(api.get(path + "/health").expect(200).json().get("healthy").asBoolean()).isTrue();
    JsonNode failed = api.get(path + "/health").expect(200).json();
    assertThat(failed.get("healthy").asBoolean()).isFalse();
    assertThat(failed.get("detail").asText()).contains("No dataset");
  }

  @Test
  void statsAndMetricsCountAFailureAmongTheRows() {
    stub.plays(
        exchange -> exchange.sendRows(1),
        exchange -> exchange.send(200, JSON, "{\"results\":{\"bindings\":[{},"));
    Stores.query(api, backend, SELECT).expect(200);
    Stores.query(api, backend, SELECT).problem(502);
    JsonNode stats = api.get(path + "/stats").expect(200).json();
    assertThat(
            List.of(
                stats.get("runs").asInt(),
                stats.get("failures").asInt(),
                stats.get("running").asInt()))
        .containsExactly(2, 1, 0);
    var gauges = TestServer.shared().services().metrics.getGauges();
    assertThat(gauges.get("sqlib.backend." + backend + ".failures").getValue()).isEqualTo(1L);
  }

  @Test
  void referencesNameWhatKeepsABackendFromBeingDeleted() {
    String library = api.create("/libraries", Map.of("name", "Refers", "defaultBackend", backend));
    assertThat(api.get(path + "/references").expect(200).json().get("items").findValuesAsText("id"))
        .containsExactly(library);
    api.delete(path).problem(409);
  }
}
