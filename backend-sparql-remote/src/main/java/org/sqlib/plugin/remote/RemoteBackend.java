package org.sqlib.plugin.remote;

import java.net.URI;
import java.util.List;
import java.util.stream.Stream;
import org.apache.jena.sparql.core.DatasetDescription;
import org.jspecify.annotations.Nullable;
import org.sqlib.plugin.remote.RemoteProvider.Endpoints;
import org.sqlib.spi.Backend;
import org.sqlib.spi.BoundQuery;
import org.sqlib.spi.BoundUpdate;
import org.sqlib.spi.ErrorCode;
import org.sqlib.spi.QueryResult;
import org.sqlib.spi.RunContext;
import org.sqlib.spi.SqlibException;

/** A SPARQL 1.1 Protocol endpoint. */
final class RemoteBackend implements Backend {
  private final Endpoints endpoints;
  private final ProtocolClient client;

  RemoteBackend(Endpoints endpoints, ProtocolClient client) {
    this.endpoints = endpoints;
    this.client = client;
  }

  @Override
  public QueryResult query(BoundQuery query, RunContext run) {
    DatasetDescription dataset = run.dataset();
    // The protocol says that its graphs replace FROM, but Virtuoso adds the two together.
    BoundQuery sent =
        dataset != null && DatasetClauses.occurIn(query)
            ? DatasetClauses.replace(query, new DatasetDescription())
            : query;
    var parameters = parametersWith(dataset == null ? null : Parameter.ofQuery(dataset));
    return client.query(endpoints.query(), sent, parameters, run);
  }

  @Override
  public void update(BoundUpdate update, RunContext run) {
    URI url = endpoints.update();
    if (url == null) {
      throw new SqlibException(
          ErrorCode.READ_ONLY_BACKEND,
          "This backend only reads. Give it an updateEndpoint to send it updates.");
    }
    DatasetDescription dataset = run.dataset();
    var parameters = parametersWith(dataset == null ? null : Parameter.ofUpdate(dataset));
    client.update(url, update.text(), parameters, run);
  }

  /** GraphDB and RDF4J infer unless told not to; Stardog does when it is told to. */
  @Override
  public boolean mayInfer() {
    return endpoints.parameters().stream()
        .filter(each -> each.name().equals("infer") || each.name().equals("reasoning"))
        .map(each -> !each.value().equalsIgnoreCase("false"))
        .reduce(Boolean::logicalOr)
        .orElse(endpoints.query().getPath().contains("/repositories/"));
  }

  @Override
  public void close() {
    client.close();
  }

  /** A run's own graphs take the place of any in the backend's {@code params}. */
  private List<Parameter> parametersWith(@Nullable List<Parameter> graphs) {
    if (graphs == null) {
      return endpoints.parameters();
    }
    Stream<Parameter> others = endpoints.parameters().stream().filter(each -> !each.namesGraph());
    return Stream.concat(others, graphs.stream()).toList();
  }
}
