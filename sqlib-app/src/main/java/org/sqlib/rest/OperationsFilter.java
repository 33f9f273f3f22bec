package org.sqlib.rest;

import com.fasterxml.jackson.databind.node.ObjectNode;
import jakarta.servlet.FilterChain;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpFilter;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import org.sqlib.json.Json;
import org.sqlib.operation.Operation;
import org.sqlib.operation.RawBody;
import org.sqlib.rest.Router.Match;
import org.sqlib.spi.Cancellation;
import org.sqlib.spi.ErrorCode;
import org.sqlib.spi.SqlibException;

/** Serves every declared operation at its route, and passes other requests on. */
public final class OperationsFilter extends HttpFilter {
  private final transient Router router;
  private final transient Requests requests;
  private final transient Disconnects disconnects;

  public OperationsFilter(List<Operation> operations, Requests requests, Disconnects disconnects) {
    this.router = new Router(operations);
    this.requests = requests;
    this.disconnects = disconnects;
  }

  @Override
  protected void doFilter(
      HttpServletRequest request, HttpServletResponse response, FilterChain chain)
      throws IOException, ServletException {
    String path = request.getServletPath() + Objects.requireNonNullElse(request.getPathInfo(), "");
    List<Match> matches = path.isEmpty() ? List.of() : router.match(path);
    if (matches.isEmpty()) {
      chain.doFilter(request, response);
      return;
    }
    String method = request.getMethod().equals("HEAD") ? "GET" : request.getMethod();
    for (Match match : matches) {
      if (match.operation().route().method().equals(method)) {
        serve(match, request, response);
        return;
      }
    }
    String allowed =
        matches.stream()
            .map(match -> match.operation().route().method())
            .distinct()
            .collect(Collectors.joining(", "));
    response.setHeader("Allow", allowed);
    throw new SqlibException(ErrorCode.METHOD_NOT_ALLOWED, "This route takes " + allowed + ".");
  }

  private void serve(Match match, HttpServletRequest request, HttpServletResponse response)
      throws IOException {
    Operation operation = match.operation();
    Map<String, String> parameters = Requests.singleParameters(request);
    Operation.RawInput raw = operation.rawInput();
    if (raw != null && raw.mediaTypes().contains(Requests.mediaType(request))) {
      try (InputStream in = requests.upload(request)) {
        var call = Requests.call(request, match.pathValues(), new Cancellation());
        var body = new RawBody(Requests.mediaType(request), in, parameters);
        answer(operation, operation.invoke(call, raw, body), request, response);
      }
      return;
    }
    ObjectNode input = input(operation, request, parameters);
    try (Disconnects.Watch watch = disconnects.watch(request)) {
      var call = Requests.call(request, match.pathValues(), watch.cancellation());
      answer(operation, operation.invoke(call, input), request, response);
    }
  }

  private ObjectNode input(
      Operation operation, HttpServletRequest request, Map<String, String> parameters)
      throws IOException {
    if (!operation.route().hasBody()) {
      ObjectNode input = Json.object();
      parameters.forEach(input::put);
      return input;
    }
    if (!parameters.isEmpty()) {
      throw SqlibException.invalid(
          "Unknown parameters " + parameters.keySet() + ": this route reads only its JSON body.");
    }
    try {
      return requests.json(request);
    } catch (SqlibException e) {
      if (operation.rawInput() == null || e.code() != ErrorCode.UNSUPPORTED_MEDIA_TYPE) {
        throw e;
      }
      throw new SqlibException(
          e.code(), e.detail() + " It also takes " + operation.rawInput().mediaTypes() + ".");
    }
  }

  private static void answer(
      Operation operation, Object outcome, HttpServletRequest request, HttpServletResponse response)
      throws IOException {
    response.setStatus(operation.route().status());
    if (operation.route().status() != HttpServletResponse.SC_NO_CONTENT) {
      Responses.send(request, response, outcome);
    }
  }
}
