package org.sqlib.plugin.oxigraph;

import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.apache.jena.riot.system.StreamRDF;
import org.apache.jena.sparql.core.DatasetDescription;
import org.jspecify.annotations.Nullable;
import org.sqlib.plugin.remote.DatasetClauses;
import org.sqlib.plugin.remote.Parameter;
import org.sqlib.plugin.remote.ProtocolClient;
import org.sqlib.spi.Backend;
import org.sqlib.spi.BoundQuery;
import org.sqlib.spi.BoundUpdate;
import org.sqlib.spi.ErrorCode;
import org.sqlib.spi.GraphLoader;
import org.sqlib.spi.QueryResult;
import org.sqlib.spi.RunContext;
import org.sqlib.spi.SqlibException;

/**
 * An Oxigraph server. A run's dataset is written into the text, because 0.5.8 and 0.5.9 keep only
 * the last of a repeated parameter. The union parameters are on whenever they are present, and
 * override or conflict with any other choice of graphs, so they go only with text that makes none.
 */
final class OxigraphBackend implements Backend, GraphLoader {
  private static final List<Parameter> QUERY_UNION =
      List.of(new Parameter("union-default-graph", "true"));
  private static final List<Parameter> UPDATE_UNION =
      List.of(new Parameter("using-union-graph", "true"));

  private final Routes routes;
  private final boolean unionDefaultGraph;
  private final ProtocolClient client;

  OxigraphBackend(Routes routes, boolean unionDefaultGraph, ProtocolClient client) {
    this.routes = routes;
    this.unionDefaultGraph = unionDefaultGraph;
    this.client = client;
  }

  @Override
  public QueryResult query(BoundQuery query, RunContext run) {
    DatasetDescription dataset = run.dataset();
    BoundQuery sent = dataset == null ? query : DatasetClauses.replace(query, dataset);
    boolean union = unionDefaultGraph && !DatasetClauses.occurIn(sent);
    return client.query(routes.query(), sent, union ? QUERY_UNION : List.of(), run);
  }

  @Override
  public void update(BoundUpdate update, RunContext run) {
    DatasetDescription dataset = run.dataset();
    String text = dataset == null ? update.text() : UsingClauses.add(update, dataset);
    boolean union = unionDefaultGraph && dataset == null && !UsingClauses.coverAll(update);
    writing(
        () -> {
          client.update(routes.update(), text, union ? UPDATE_UNION : List.of(), run);
          return true;
        });
  }

  @Override
  public long load(@Nullable String graph, Mode mode, Consumer<StreamRDF> source, RunContext run) {
    return writing(() -> new GraphUpload(routes, client).load(graph, mode, source, run));
  }

  @Override
  public void close() {
    client.close();
  }

  private static <T> T writing(Supplier<T> work) {
    try {
      return work.get();
    } catch (SqlibException e) {
      boolean forbidden =
          Integer.valueOf(403).equals(e.fields().get(ProtocolClient.BACKEND_STATUS));
      throw forbidden && e.detail().contains("read-only")
          ? new SqlibException(ErrorCode.READ_ONLY_BACKEND, e.detail())
          : e;
    }
  }
}
