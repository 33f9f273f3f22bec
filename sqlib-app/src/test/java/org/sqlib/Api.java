package org.sqlib;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.sqlib.json.Json;

/** A REST client for tests. A body is bytes or a string as they are, or any other value as JSON. */
public record Api(URI base, Map<String, String> headers, HttpClient client) {
  private static final HttpClient HTTP =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

  /** A whole response. */
  public record Reply(HttpResponse<String> response) {
    public int status() {
      return response.statusCode();
    }

    public String text() {
      return response.body();
    }

    public JsonNode json() {
      return Json.parse(text());
    }

    public String header(String name) {
      return response.headers().firstValue(name).orElse(null);
    }

    public Reply expect(int status) {
      assertThat(status()).as("%s answered %s", response.request(), text()).isEqualTo(status);
      return this;
    }

    /** The detail of an error in the contract's form. */
    public String problem(int status) {
      expect(status);
      assertThat(header("Content-Type")).isEqualTo("application/problem+json");
      assertThat(json().path("code").asText()).isNotEmpty();
      return json().path("detail").asText();
    }

    /** One variable's values in SPARQL Results JSON. */
    public List<String> column(String variable) {
      return expect(200)
          .json()
          .at("/results/bindings")
          .valueStream()
          .map(row -> row.path(variable).path("value").textValue())
          .toList();
    }
  }

  public Api(URI base) {
    this(base, Map.of("Content-Type", "application/json"));
  }

  public Api(URI base, Map<String, String> headers) {
    this(base, headers, HTTP);
  }

  public Api through(HttpClient other) {
    return new Api(base, headers, other);
  }

  public Api with(String header, String value) {
    Map<String, String> more = new HashMap<>(headers);
    more.put(header, value);
    return new Api(base, more, client);
  }

  public Api bearing(String token) {
    return with("Authorization", "Bearer " + token);
  }

  public Reply get(String path) {
    return send("GET", path, null);
  }

  public Reply post(String path, Object body) {
    return send("POST", path, body);
  }

  public Reply put(String path, Object body) {
    return send("PUT", path, body);
  }

  public Reply delete(String path) {
    return send("DELETE", path, null);
  }

  public Reply send(String method, String path, Object body) {
    var request = HttpRequest.newBuilder(URI.create(base + path));
    headers.forEach(request::header);
    request.method(
        method, body == null ? BodyPublishers.noBody() : BodyPublishers.ofByteArray(bytes(body)));
    try {
      return new Reply(client.send(request.build(), HttpResponse.BodyHandlers.ofString(UTF_8)));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    } catch (InterruptedException e) {
      throw new IllegalStateException(e);
    }
  }

  /** Creates an entity and returns its id. */
  public String create(String collection, Object definition) {
    return post(collection, definition).expect(201).json().get("id").asText();
  }

  public String library(String name) {
    return create("/libraries", Map.of("name", name));
  }

  public String member(String collection, String libraryId, String name) {
    return create(collection, Map.of("name", name, "isPartOf", List.of(libraryId)));
  }

  /** A data graph with one version. */
  public String dataGraph(String libraryId, String turtle) {
    String id = member("/data-graphs", libraryId, "data");
    with("Content-Type", "text/turtle")
        .post("/data-graphs/" + id + "/versions", turtle)
        .expect(201);
    return id;
  }

  public String memoryBackend(String dataGraphId) {
    Object config = Map.of("sources", List.of(Map.of("dataGraphId", dataGraphId)));
    return create(
        "/backends", Map.of("name", "memory", "backendType", "jena-memory", "config", config));
  }

  /** An empty memory backend that takes updates. */
  public String scratchBackend() {
    return create(
        "/backends",
        Map.of("name", "scratch", "backendType", "jena-memory", "config", Map.of("scratch", true)));
  }

  /** A query with one version. */
  public String query(String libraryId, String name, String text) {
    String id = member("/queries", libraryId, name);
    saveVersion(id, text).expect(201);
    return id;
  }

  public Reply saveVersion(String queryId, String text) {
    return post(
        "/queries/" + queryId + "/versions", Map.of("queryVersion", Map.of("queryString", text)));
  }

  private static byte[] bytes(Object body) {
    if (body instanceof byte[] bytes) {
      return bytes;
    }
    return (body instanceof String text ? text : Json.write(body)).getBytes(UTF_8);
  }
}
