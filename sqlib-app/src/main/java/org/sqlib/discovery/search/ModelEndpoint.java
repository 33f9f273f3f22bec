package org.sqlib.discovery.search;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.apache.lucene.util.VectorUtil;
import org.sqlib.json.Json;
import org.sqlib.spi.ErrorCode;
import org.sqlib.spi.SqlibException;

/** An OpenAI-compatible endpoint. Its URL may be the API's base, or the route itself. */
public final class ModelEndpoint {
  private final HttpClient http =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
  private final String url;
  private final String model;
  private final String apiKey;

  public ModelEndpoint(String url, String model, String apiKey) {
    if (!url.matches("https?://\\S+")) {
      throw SqlibException.invalid("A model's URL must start with http:// or https://.");
    }
    this.url = url.replaceFirst("/$", "");
    this.model = model;
    this.apiKey = apiKey;
  }

  String model() {
    return model;
  }

  /** Vectors of length one, in the order of the texts. */
  List<float[]> embed(List<String> texts, Duration timeout) {
    JsonNode data =
        post("/embeddings", Json.object().set("input", Json.tree(texts)), timeout).path("data");
    float[][] vectors = new float[texts.size()][];
    for (int at = 0; at < data.size(); at++) {
      int index = data.get(at).path("index").asInt(at);
      JsonNode numbers = data.get(at).path("embedding");
      if (index >= 0 && index < vectors.length && numbers.isArray() && !numbers.isEmpty()) {
        vectors[index] = VectorUtil.l2normalize(Json.bind(numbers, float[].class), false);
      }
    }
    if (Arrays.asList(vectors).contains(null)) {
      throw failed("did not give one embedding for each text");
    }
    return List.of(vectors);
  }

  public String complete(String instructions, String text, Duration timeout) {
    ObjectNode request = Json.object();
    var messages = request.putArray("messages");
    messages.addObject().put("role", "system").put("content", instructions);
    messages.addObject().put("role", "user").put("content", text);
    String answer =
        post("/chat/completions", request, timeout).at("/choices/0/message/content").asText("");
    if (answer.isBlank()) {
      throw failed("gave no text");
    }
    return answer.strip();
  }

  private JsonNode post(String route, ObjectNode body, Duration timeout) {
    var request =
        HttpRequest.newBuilder(URI.create(url.contains(route) ? url : url + route))
            .header("Content-Type", "application/json")
            .POST(
                HttpRequest.BodyPublishers.ofString(
                    (model.isEmpty() ? body : body.put("model", model)).toString()));
    if (!apiKey.isEmpty()) {
      request.header("Authorization", "Bearer " + apiKey);
    }
    var pending = http.sendAsync(request.build(), HttpResponse.BodyHandlers.ofByteArray());
    try {
      HttpResponse<byte[]> response = pending.get(timeout.toMillis(), TimeUnit.MILLISECONDS);
      if (response.statusCode() != 200) {
        throw failed("answered " + response.statusCode());
      }
      return Json.MAPPER.readTree(response.body());
    } catch (ExecutionException | TimeoutException e) {
      throw failed("did not answer");
    } catch (IOException e) {
      throw failed("did not answer with JSON");
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw failed("was interrupted");
    } finally {
      pending.cancel(true);
    }
  }

  private static SqlibException failed(String how) {
    return new SqlibException(ErrorCode.BACKEND_FAILED, "The model endpoint " + how + ".");
  }
}
