package org.sqlib.tools;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import jakarta.servlet.http.HttpServletResponse;
import java.net.URLEncoder;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.sqlib.publishing.Outcome.Position;
import org.sqlib.publishing.Tool;

/** The headers that lead from one page of a call to its neighbours. */
record PageLinks(
    Tool tool, ObjectNode arguments, @Nullable String version, @Nullable String format) {
  static final String NEXT_OFFSET = "Next-Offset";

  /** Two links must fit in the 4 KB of headers that some proxies allow. */
  private static final int MAX_URL_LENGTH = 1500;

  void write(Position page, HttpServletResponse response) {
    boolean hasNext = page.hasMore() && page.limit() > 0;
    if (hasNext) {
      response.setHeader(NEXT_OFFSET, Long.toString(page.offset() + page.limit()));
    }
    boolean hasPrevious = page.offset() > 0 && page.limit() > 0;
    String start = hasNext || hasPrevious ? urlWithoutPage().orElse(null) : null;
    if (start == null) {
      return;
    }
    List<String> links = new ArrayList<>();
    if (hasNext) {
      links.add(link(start, page.limit(), page.offset() + page.limit(), "next"));
    }
    if (hasPrevious) {
      long limit = Math.min(page.limit(), page.offset());
      links.add(link(start, limit, page.offset() - limit, "prev"));
    }
    response.setHeader("Link", String.join(", ", links));
  }

  private static String link(String start, long limit, long offset, String relation) {
    return "<" + start + "limit=" + limit + "&offset=" + offset + ">; rel=\"" + relation + "\"";
  }

  /** Empty if a GET could not say the same as this call. */
  private Optional<String> urlWithoutPage() {
    if (tool.writes()) {
      return Optional.empty();
    }
    StringBuilder url = new StringBuilder(ToolsDocument.pathOf(tool)).append('?');
    for (Map.Entry<String, JsonNode> argument : arguments.properties()) {
      String name = argument.getKey();
      JsonNode given = argument.getValue();
      if (tool.pagesBy(name) || given.isNull()) {
        continue;
      }
      if (given.isArray() && given.isEmpty()) {
        return Optional.empty();
      }
      for (JsonNode value : given.isArray() ? given : List.of(given)) {
        String text =
            value.isFloatingPointNumber() ? value.decimalValue().toPlainString() : value.asText();
        if (value.isObject()
            || (text.isEmpty() && tool.mayOmit(name))
            || url.length() > MAX_URL_LENGTH) {
          return Optional.empty();
        }
        append(url, name, text);
      }
    }
    append(url, ToolServlet.VERSION, version);
    append(url, ToolServlet.FORMAT, format);
    return Optional.of(url.toString()).filter(text -> text.length() <= MAX_URL_LENGTH);
  }

  private static void append(StringBuilder url, String name, @Nullable String value) {
    if (value != null) {
      url.append(name).append('=').append(URLEncoder.encode(value, UTF_8)).append('&');
    }
  }
}
