package org.sqlib.plugin.remote;

import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.util.List;
import org.apache.hc.core5.http.ContentType;
import org.apache.hc.core5.http.HttpEntity;
import org.apache.hc.core5.http.io.entity.PathEntity;
import org.apache.jena.query.QueryType;
import org.sqlib.plugin.remote.Transport.Request;
import org.sqlib.spi.BoundQuery;
import org.sqlib.spi.QueryResult;
import org.sqlib.spi.RunContext;
import org.sqlib.spi.SqlibException;

/**
 * Speaks the SPARQL protocols to one store, over pooled connections. Thread-safe. URLs must come
 * from {@link Destinations#admit}.
 */
public final class ProtocolClient implements AutoCloseable {
  /** The field of an error that holds the HTTP status with which the store refused. */
  public static final String BACKEND_STATUS = "backendStatus";

  private final Transport transport;
  private final RowCap rowCap;

  public ProtocolClient(Destinations destinations) {
    transport = new Transport(destinations);
    rowCap = new RowCap(transport);
  }

  public QueryResult query(URI url, BoundQuery query, List<Parameter> parameters, RunContext run) {
    boolean isGraph = query.type() != QueryType.SELECT && query.type() != QueryType.ASK;
    HttpEntity form = Requests.form(new Parameter("query", query.text()), parameters);
    String accept = isGraph ? GraphResults.ACCEPT : TableResults.ACCEPT;
    Reply reply = transport.send(new Request(url, form, accept, () -> isVendorSyntax(query)), run);
    try {
      reply.requireNotPartial();
      RowCap.requireNotReported(reply, query);
      return isGraph
          ? GraphResults.read(
              reply, url, triples -> rowCap.requireNotReached(reply, triples, url, run))
          : TableResults.read(reply, query);
    } catch (IOException | RuntimeException e) {
      try (reply) {
        throw reply.broken(e);
      }
    }
  }

  public void update(URI url, String text, List<Parameter> parameters, RunContext run) {
    write(url, Requests.form(new Parameter("update", text), parameters), run);
  }

  /** Adds a file of N-Triples to the graph that a graph store protocol URL names. */
  public void addTriples(URI url, Path triples, RunContext run) {
    write(url, new PathEntity(triples, ContentType.create("application/n-triples")), run);
  }

  @Override
  public void close() {
    transport.close();
  }

  /** Nothing proves that such text only reads. */
  private static boolean isVendorSyntax(BoundQuery query) {
    try {
      var unused = query.parsed();
      return false;
    } catch (SqlibException e) {
      return true;
    }
  }

  private void write(URI url, HttpEntity body, RunContext run) {
    try (Reply reply = transport.send(new Request(url, body, "*/*", () -> true), run)) {
      reply.requireNotPartial();
      try {
        reply.finish();
      } catch (IOException e) {
        throw reply.broken(e).in("The change may or may not have been made");
      }
    }
  }
}
