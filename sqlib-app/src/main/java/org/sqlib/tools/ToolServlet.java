package org.sqlib.tools;

import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.base.Splitter;
import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.jena.query.QueryType;
import org.jspecify.annotations.Nullable;
import org.sqlib.access.Caller;
import org.sqlib.json.Json;
import org.sqlib.operation.Answer;
import org.sqlib.operation.Call;
import org.sqlib.publishing.Outcome;
import org.sqlib.publishing.PublishedTools;
import org.sqlib.publishing.PublishedTools.Pinned;
import org.sqlib.publishing.Tool;
import org.sqlib.rest.Disconnects;
import org.sqlib.rest.Requests;
import org.sqlib.rest.Responses;
import org.sqlib.results.ResultFormat;
import org.sqlib.spi.ErrorCode;
import org.sqlib.spi.SqlibException;

/** Serves {@code /tools/{slug}/{name}} and {@code /tools/{slug}/openapi.json}. */
public final class ToolServlet extends HttpServlet {
  static final String FORMAT = "format";
  static final String VERSION = "version";

  private static final String DOCUMENT = "openapi.json";

  private final transient PublishedTools tools;
  private final transient Requests requests;
  private final transient Disconnects disconnects;

  public ToolServlet(PublishedTools tools, Requests requests, Disconnects disconnects) {
    this.tools = tools;
    this.requests = requests;
    this.disconnects = disconnects;
  }

  @Override
  protected void service(HttpServletRequest request, HttpServletResponse response)
      throws IOException {
    String path = Objects.requireNonNullElse(request.getPathInfo(), "");
    int slash = path.indexOf('/', 1);
    if (slash < 0) {
      throw new SqlibException(
          ErrorCode.NOT_FOUND, "Call /tools/{slug}/{name}. GET /tools lists the published tools.");
    }
    String slug = path.substring(1, slash);
    String name = path.substring(slash + 1);
    Caller caller = (Caller) request.getAttribute(Caller.ATTRIBUTE);
    boolean gets = request.getMethod().equals("GET") || request.getMethod().equals("HEAD");
    if (name.equals(DOCUMENT)) {
      allow(gets, "GET, HEAD", response);
      Responses.send(
          request,
          response,
          ToolsDocument.of(tools.library(caller, slug), tools.inLibrary(caller, slug)));
      return;
    }

    Map<String, List<String>> parameters = Requests.parameters(request);
    Tool current = tools.get(caller, slug, name);
    String version = single(parameters, VERSION);
    Pinned target =
        version == null
            ? new Pinned(current, current)
            : tools.pin(caller, current, versionNumber(version));
    Tool tool = target.tool();
    allow(
        request.getMethod().equals("POST") || (gets && !tool.writes()),
        tool.writes() ? "POST" : "GET, HEAD, POST",
        response);
    ResultFormat format = formatFor(tool, single(parameters, FORMAT), request.getHeader("Accept"));
    ObjectNode arguments = gets ? fromQueryString(parameters, tool) : fromBody(request, parameters);

    try (Disconnects.Watch watch = disconnects.watch(request)) {
      Call call = Requests.call(request, Map.of(), watch.cancellation());
      Outcome outcome =
          tools.call(tool.writes() ? call : call.as(caller.asReadOnly()), target, arguments);
      if (!(outcome.body() instanceof Answer answer) || format == null) {
        Responses.send(request, response, outcome.body());
        return;
      }
      try (answer) {
        if (outcome.position() != null) {
          new PageLinks(tool, arguments, version, single(parameters, FORMAT))
              .write(outcome.position(), response);
        }
        if (outcome.digest() != null
            && tagAndCompare(outcome.digest(), format, request, response)
            && gets) {
          response.setStatus(HttpServletResponse.SC_NOT_MODIFIED);
          response.addHeader("Vary", "Accept");
          return;
        }
        if (format == ResultFormat.SPREADSHEET) {
          response.setHeader(
              "Content-Disposition", "attachment; filename=\"" + tool.name() + ".csv\"");
        }
        Responses.send(response, answer, format);
      }
    }
  }

  /** Sets the ETag, and says whether the caller has that answer. Weak, since gzip may follow. */
  private static boolean tagAndCompare(
      String digest,
      ResultFormat format,
      HttpServletRequest request,
      HttpServletResponse response) {
    String tag = "\"" + digest + "-" + format.shortName() + "\"";
    response.setHeader("ETag", "W/" + tag);
    // A client must ask again each time, or it would not see a write.
    response.setHeader("Cache-Control", "private, no-cache");
    return Collections.list(request.getHeaders("If-None-Match")).stream()
        .flatMap(Splitter.on(',').trimResults()::splitToStream)
        .anyMatch(held -> held.equals("*") || held.equals(tag) || held.equals("W/" + tag));
  }

  /** Null for a tool that answers with JSON of its own. */
  private static @Nullable ResultFormat formatFor(
      Tool tool, @Nullable String name, @Nullable String accept) {
    if (name == null) {
      return tool.shape().answers() == QueryType.UNKNOWN
          ? null
          : ResultFormat.negotiate(accept, tool.shape().givesGraph());
    }
    List<ResultFormat> offered = ToolsDocument.formatsOf(tool);
    return ResultFormat.named(name)
        .filter(offered::contains)
        .orElseThrow(
            () ->
                SqlibException.invalid(
                    offered.isEmpty()
                        ? "This tool answers only with JSON. Leave 'format' out."
                        : "'format' must be one of "
                            + offered.stream().map(ResultFormat::shortName).toList()
                            + "."));
  }

  private static ObjectNode fromQueryString(Map<String, List<String>> parameters, Tool tool) {
    ObjectNode arguments = Json.object();
    parameters.forEach(
        (name, values) -> {
          if (name.equals(FORMAT) || name.equals(VERSION)) {
            return;
          }
          String first = values.isEmpty() ? "" : values.get(0);
          if (values.size() > 1) {
            values.forEach(arguments.putArray(name)::add);
          } else if (!first.isEmpty() || !tool.mayOmit(name)) {
            arguments.put(name, first);
          }
        });
    return arguments;
  }

  private ObjectNode fromBody(HttpServletRequest request, Map<String, List<String>> parameters)
      throws IOException {
    for (String name : parameters.keySet()) {
      if (!name.equals(FORMAT) && !name.equals(VERSION)) {
        throw SqlibException.invalid(
            "With POST, send '" + name + "' in the JSON body, not in the URL.");
      }
    }
    return requests.json(request);
  }

  private static @Nullable String single(Map<String, List<String>> parameters, String name) {
    List<String> values = parameters.getOrDefault(name, List.of());
    if (values.size() > 1) {
      throw SqlibException.invalid("Send '" + name + "' only once.");
    }
    return values.isEmpty() ? null : values.get(0);
  }

  private static int versionNumber(String text) {
    try {
      return Integer.parseInt(text);
    } catch (NumberFormatException e) {
      throw SqlibException.invalid("'version' must be a number such as 1.");
    }
  }

  private static void allow(boolean allowed, String methods, HttpServletResponse response) {
    if (!allowed) {
      response.setHeader("Allow", methods);
      throw new SqlibException(ErrorCode.METHOD_NOT_ALLOWED, "This route takes " + methods + ".");
    }
  }
}
