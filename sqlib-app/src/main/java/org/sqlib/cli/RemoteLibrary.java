package org.sqlib.cli;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import org.sqlib.json.Json;
import org.sqlib.spi.ErrorCode;
import org.sqlib.spi.SqlibException;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Option;
import picocli.CommandLine.TypeConversionException;

/** The server that {@code --url} names, called with the token in {@code SQLIB_TOKEN}. */
@SuppressWarnings("NullAway.Init") // picocli sets the field.
final class RemoteLibrary {
  private static final Duration MAX_CONNECT = Duration.ofSeconds(10);
  private static final Duration MAX_ANSWER = Duration.ofMinutes(10);

  @Option(
      names = "--url",
      required = true,
      paramLabel = "URL",
      converter = BaseUrl.class,
      description = "The server. A token comes from SQLIB_TOKEN.")
  String url;

  static final class BaseUrl implements ITypeConverter<String> {
    @Override
    public String convert(String text) {
      if (!text.matches("https?://[^/?#@\\s]+[^?#\\s]*") || URI.create(text).getHost() == null) {
        throw new TypeConversionException("write it like http://localhost:3000");
      }
      return text.replaceFirst("/+$", "");
    }
  }

  /** With every version, or with only those that are current or pinned. */
  JsonNode export(String slug, boolean allVersions) {
    String library = URLEncoder.encode(slug, StandardCharsets.UTF_8);
    return send(request("/libraries/" + library + "/export?allVersions=" + allVersions));
  }

  JsonNode post(String path, Object body) {
    return send(
        request(path)
            .header("Content-Type", "application/json")
            .POST(BodyPublishers.ofString(Json.write(body))));
  }

  private HttpRequest.Builder request(String path) {
    HttpRequest.Builder request =
        HttpRequest.newBuilder(URI.create(url + path)).timeout(MAX_ANSWER);
    String token = System.getenv().getOrDefault("SQLIB_TOKEN", "").strip();
    if (!token.matches("\\p{Graph}*")) {
      throw SqlibException.invalid("SQLIB_TOKEN must hold the token alone, in ASCII.");
    }
    return token.isEmpty() ? request : request.header("Authorization", "Bearer " + token);
  }

  /** Follows no redirect, which could carry the token elsewhere. */
  private JsonNode send(HttpRequest.Builder request) {
    HttpClient client =
        HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .connectTimeout(MAX_CONNECT)
            .build();
    try {
      return answer(client.send(request.build(), BodyHandlers.ofString()));
    } catch (IOException e) {
      String reason = e.getMessage() == null ? "Is the server running?" : e.getMessage();
      throw new SqlibException(ErrorCode.UNAVAILABLE, "No answer from " + url + ". " + reason, e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new SqlibException(ErrorCode.CANCELLED, "Interrupted.", e);
    }
  }

  private JsonNode answer(HttpResponse<String> response) {
    int status = response.statusCode();
    boolean isJson = response.headers().firstValue("Content-Type").orElse("").contains("json");
    JsonNode body = isJson ? Json.parse(response.body()) : Json.object();
    if (isJson && status / 100 == 2) {
      return body;
    }
    String detail =
        body.path("detail").asText(url + " answered " + status + ", and not as sqlib does.");
    throw SqlibException.invalid(status == 401 ? detail + " Set SQLIB_TOKEN." : detail);
  }
}
