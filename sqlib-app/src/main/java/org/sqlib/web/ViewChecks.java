package org.sqlib.web;

import com.fasterxml.jackson.databind.JsonNode;
import java.net.URI;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.sqlib.json.Json;

/** What a chat host needs before it shows a view. A host reports none of these when it fails. */
public final class ViewChecks {
  /** One requirement, and whether the endpoint meets it. */
  public record Check(String claim, boolean passed) {}

  private static final String EXTENSION = "io.modelcontextprotocol/ui";
  private static final String MEDIA_TYPE = "text/html;profile=mcp-app";
  private static final Pattern OUTSIDE_FILE =
      Pattern.compile("<(script|link|img)\\b[^<>]*\\s(src|href)=");

  private final List<Check> checks = new ArrayList<>();
  private final McpConnection server;

  private ViewChecks(McpConnection server) {
    this.server = server;
  }

  /** Only reads. An empty token sends none. */
  public static List<Check> run(URI endpoint, String token) throws InterruptedException {
    var capable = new McpConnection(endpoint, token);
    capable.open(Map.of("extensions", Map.of(EXTENSION, Map.of("mimeTypes", List.of(MEDIA_TYPE)))));
    List<JsonNode> offeredToHosts = tools(capable);
    capable.end();

    var plain = new ViewChecks(new McpConnection(endpoint, token));
    plain.checkAll(offeredToHosts);
    plain.server.end();
    return plain.checks;
  }

  private void checkAll(List<JsonNode> offeredToHosts) throws InterruptedException {
    check(
        "The server declares " + EXTENSION,
        server.open(Map.of()).path("extensions").has(EXTENSION));
    List<JsonNode> tools = tools(server);
    check(
        "A client that declares nothing gets the same tools and bindings",
        tools.equals(offeredToHosts));
    List<JsonNode> bound = tools.stream().filter(tool -> !uriOf(tool).isEmpty()).toList();
    check("Some tools are bound to a view: " + bound.size(), !bound.isEmpty());
    if (bound.isEmpty()) {
      return;
    }
    check(
        "Each binding is listed in both spellings",
        bound.stream().allMatch(ViewChecks::isSpelledTwice));
    check(
        "Each bound tool says that it shows something",
        bound.stream()
            .allMatch(
                tool -> tool.path("description").asText().matches("(?s).*Shows? the user.*")));
    for (JsonNode tool : bound) {
      if (tool.at("/annotations/readOnlyHint").asBoolean()) {
        checkResult(tool);
        break;
      }
    }
    for (String uri : bound.stream().map(ViewChecks::uriOf).distinct().toList()) {
      checkView(uri);
    }
  }

  /** The argument is refused, so nothing runs; a refusal is bound like any other result. */
  private void checkResult(JsonNode tool) throws InterruptedException {
    String name = tool.path("name").asText();
    JsonNode result =
        server.ask("tools/call", Map.of("name", name, "arguments", Map.of("sqlib-smoke", true)));
    check(
        "A result of " + name + " carries its binding",
        isSpelledTwice(result) && uriOf(result).equals(uriOf(tool)));
  }

  private void checkView(String uri) throws InterruptedException {
    JsonNode content = read(uri);
    String html = content.path("text").asText();
    check(
        uri + " is a self-contained page",
        content.path("mimeType").asText().equals(MEDIA_TYPE)
            && html.contains("ui/notifications/initialized")
            && !OUTSIDE_FILE.matcher(html).find());
    check(
        uri + " asks for no network, and gives its permissions as a map",
        content.at("/_meta/ui/permissions").isObject()
            && content.at("/_meta/ui/csp").equals(Json.tree(View.META).at("/ui/csp")));
    check(uri + " ends in a hash of its content", uri.endsWith("-" + Asset.of(html).hash()));
    String plain = uri.replaceFirst("-[0-9a-f]+$", "");
    check(
        plain + " resolves without a hash and with an old one",
        !html.isEmpty()
            && read(plain).path("text").asText().equals(html)
            && read(plain + "-0").path("text").asText().equals(html));
  }

  private JsonNode read(String uri) throws InterruptedException {
    return server.ask("resources/read", Map.of("uri", uri)).at("/contents/0");
  }

  private void check(String claim, boolean passed) {
    checks.add(new Check(claim, passed));
  }

  private static List<JsonNode> tools(McpConnection server) throws InterruptedException {
    List<JsonNode> tools = new ArrayList<>();
    JsonNode page = server.ask("tools/list", Map.of());
    page.path("tools").forEach(tools::add);
    while (page.hasNonNull("nextCursor")) {
      page = server.ask("tools/list", Map.of("cursor", page.path("nextCursor").asText()));
      page.path("tools").forEach(tools::add);
    }
    return tools;
  }

  private static String uriOf(JsonNode holder) {
    return holder.at("/_meta/ui/resourceUri").asText();
  }

  private static boolean isSpelledTwice(JsonNode holder) {
    return holder.path("_meta").path("ui/resourceUri").asText().equals(uriOf(holder));
  }
}
