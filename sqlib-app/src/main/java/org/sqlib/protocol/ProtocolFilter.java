package org.sqlib.protocol;

import jakarta.servlet.FilterChain;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpFilter;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.jena.sparql.modify.request.UpdateWithUsing;
import org.sqlib.execution.Places;
import org.sqlib.execution.Run;
import org.sqlib.execution.Runner;
import org.sqlib.operation.Call;
import org.sqlib.rest.Disconnects;
import org.sqlib.rest.Requests;
import org.sqlib.rest.Responses;
import org.sqlib.sparql.Arguments;
import org.sqlib.sparql.SparqlTemplate;
import org.sqlib.spi.ErrorCode;
import org.sqlib.spi.SqlibException;

/** Serves {@code /backends/{id}/sparql}. The text runs as unsaved text does on any other door. */
public final class ProtocolFilter extends HttpFilter {
  private static final Pattern PATH = Pattern.compile("/backends/([^/]+)/sparql/?");
  private static final Set<String> METHODS = Set.of("GET", "HEAD", "POST");

  private final transient Requests requests;
  private final transient Disconnects disconnects;
  private final transient Places places;
  private final transient Runner runner;

  public ProtocolFilter(Requests requests, Disconnects disconnects, Places places, Runner runner) {
    this.requests = requests;
    this.disconnects = disconnects;
    this.places = places;
    this.runner = runner;
  }

  @Override
  protected void doFilter(
      HttpServletRequest request, HttpServletResponse response, FilterChain chain)
      throws IOException, ServletException {
    String path = request.getServletPath() + Objects.requireNonNullElse(request.getPathInfo(), "");
    Matcher route = path.startsWith("/backends/") ? PATH.matcher(path) : null;
    if (route == null || !route.matches()) {
      chain.doFilter(request, response);
      return;
    }
    if (!METHODS.contains(request.getMethod())) {
      response.setHeader("Allow", "GET, POST");
      throw new SqlibException(ErrorCode.METHOD_NOT_ALLOWED, "This route takes GET, POST.");
    }
    ProtocolRequest sent = ProtocolRequest.read(request, requests);
    try (Disconnects.Watch watch = disconnects.watch(request)) {
      Call call = Requests.call(request, Map.of(), watch.cancellation());
      Run.Place backend = places.backend(call.caller(), route.group(1));
      Object outcome = runner.run(call, parse(sent), backend, Arguments.NONE, sent.dataset());
      if (sent.isUpdate()) {
        response.setStatus(HttpServletResponse.SC_NO_CONTENT);
      } else {
        Responses.send(request, response, outcome);
      }
    }
  }

  private static SparqlTemplate parse(ProtocolRequest sent) {
    SparqlTemplate template = SparqlTemplate.parse(sent.text(), Map.of());
    if (template.isUpdate() != sent.isUpdate()) {
      throw SqlibException.invalid(
          template.isUpdate()
              ? "This is an update. POST it as 'update', or as application/sparql-update."
              : "This is a query. Send it as 'query', or as application/sparql-query.");
    }
    if (sent.isUpdate() && sent.dataset() != null && choosesGraphs(template)) {
      throw SqlibException.invalid(
          "Send using-graph-uri and using-named-graph-uri, or USING and WITH, but not both.");
    }
    return template;
  }

  private static boolean choosesGraphs(SparqlTemplate update) {
    return update.bindUpdate(Arguments.NONE, Set.of()).parsed().getOperations().stream()
        .anyMatch(
            operation ->
                operation instanceof UpdateWithUsing modify
                    && (modify.getWithIRI() != null
                        || !modify.getUsing().isEmpty()
                        || !modify.getUsingNamed().isEmpty()));
  }
}
