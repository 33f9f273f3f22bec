package org.sqlib.rest;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import jakarta.servlet.http.HttpServletRequest;
import java.io.IOException;
import java.io.InputStream;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import org.eclipse.jetty.util.MultiMap;
import org.eclipse.jetty.util.UrlEncoded;
import org.sqlib.access.Caller;
import org.sqlib.json.Json;
import org.sqlib.operation.Call;
import org.sqlib.rdf.RdfFormat;
import org.sqlib.spi.Cancellation;
import org.sqlib.spi.ErrorCode;
import org.sqlib.spi.SqlibException;

/** Reads the parts of an HTTP request, within the operator's limits. */
public final class Requests {
  private static final Pattern TRACE_PARENT =
      Pattern.compile("[0-9a-f]{2}-[0-9a-f]{32}-[0-9a-f]{16}-[0-9a-f]{2}");
  private static final Pattern TRACE_STATE = Pattern.compile("[ -~]{1,512}");

  private final long jsonBytes;
  private final long uploadBytes;

  public Requests(long jsonBytes, long uploadBytes) {
    this.jsonBytes = jsonBytes;
    this.uploadBytes = uploadBytes;
  }

  public static Call call(
      HttpServletRequest request, Map<String, String> pathValues, Cancellation cancellation) {
    return new Call(
        (Caller) request.getAttribute(Caller.ATTRIBUTE),
        pathValues,
        request.getHeader("If-Match"),
        cancellation,
        traceContext(request));
  }

  private static Map<String, String> traceContext(HttpServletRequest request) {
    String parent = request.getHeader("traceparent");
    if (parent == null || !TRACE_PARENT.matcher(parent).matches()) {
      return Map.of();
    }
    String state = String.join(",", Collections.list(request.getHeaders("tracestate")));
    return TRACE_STATE.matcher(state).matches()
        ? Map.of("traceparent", parent, "tracestate", state)
        : Map.of("traceparent", parent);
  }

  /** The query string alone, never a form body. */
  public static Map<String, List<String>> parameters(HttpServletRequest request) {
    String query = request.getQueryString();
    if (query == null) {
      return Map.of();
    }
    MultiMap<String> parameters = new MultiMap<>();
    try {
      UrlEncoded.decodeUtf8To(query, 0, query.length(), parameters);
    } catch (IllegalArgumentException e) {
      throw SqlibException.invalid("The query string is not percent-encoded UTF-8.");
    }
    return parameters;
  }

  /** The query string, where no name may repeat. */
  static Map<String, String> singleParameters(HttpServletRequest request) {
    Map<String, String> single = new LinkedHashMap<>();
    parameters(request)
        .forEach(
            (name, values) -> {
              if (values.size() > 1) {
                throw SqlibException.invalid("Send the parameter '" + name + "' only once.");
              }
              single.put(name, values.isEmpty() ? "" : values.get(0));
            });
    return single;
  }

  /** In lower case and without parameters; empty if none is given. */
  public static String mediaType(HttpServletRequest request) {
    String header = request.getContentType();
    if (header == null) {
      return "";
    }
    int end = header.indexOf(';');
    return (end < 0 ? header : header.substring(0, end)).strip().toLowerCase(Locale.ROOT);
  }

  /** The body as a JSON object; no body at all is an empty one. */
  public ObjectNode json(HttpServletRequest request) throws IOException {
    String type = mediaType(request);
    boolean declared = type.equals("application/json") || type.endsWith("+json");
    // A bare `curl -d` labels its JSON as a form. Origins keeps a web page from doing the same.
    if (!declared && !type.isEmpty() && !type.equals("application/x-www-form-urlencoded")) {
      throw new SqlibException(
          ErrorCode.UNSUPPORTED_MEDIA_TYPE,
          "This route does not take '" + type + "'. Send JSON as application/json.");
    }
    JsonNode body;
    try (InputStream in = body(request)) {
      body = Json.parse(in);
    }
    if (body instanceof ObjectNode object) {
      return object;
    }
    if (body.isMissingNode()) {
      return Json.object();
    }
    throw SqlibException.invalid("The body must be a JSON object.");
  }

  /** A body that will be held in memory, decompressed. */
  public InputStream body(HttpServletRequest request) throws IOException {
    return RequestBody.held(RequestBody.open(request, jsonBytes, "limits.requestSize"));
  }

  /** A body that is not an operation's JSON, decompressed. Only RDF is streamed to disk. */
  public InputStream upload(HttpServletRequest request) throws IOException {
    return RdfFormat.mediaTypes().contains(mediaType(request))
        ? RequestBody.open(request, uploadBytes, "limits.uploadSize")
        : body(request);
  }
}
