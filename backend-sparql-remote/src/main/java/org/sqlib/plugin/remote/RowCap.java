package org.sqlib.plugin.remote;

import java.io.IOException;
import java.net.URI;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.apache.hc.core5.http.HttpHeaders;
import org.apache.jena.query.Query;
import org.jspecify.annotations.Nullable;
import org.sqlib.plugin.remote.Transport.Request;
import org.sqlib.spi.BoundQuery;
import org.sqlib.spi.RunContext;
import org.sqlib.spi.SqlibException;

/** Notices when Virtuoso has stopped at its {@code ResultSetMaxRows}. */
final class RowCap {
  static final String HEADER = "X-SPARQL-MaxRows";

  private static final long TRUSTED_NANOS = TimeUnit.MINUTES.toNanos(1);

  /** What a probe found: the cap, or else that it is above this many rows. */
  private record Finding(long rows, boolean isCap, long atNanos) {
    boolean settles(long asked) {
      return (isCap || asked <= rows) && System.nanoTime() - atNanos < TRUSTED_NANOS;
    }
  }

  private final Transport transport;
  private volatile @Nullable Finding latest;

  RowCap(Transport transport) {
    this.transport = transport;
  }

  /** Reaching the cap loses nothing only if the query asked for no more. */
  static void requireNotReported(Reply reply, BoundQuery query) {
    long cap = reportedBy(reply);
    if (cap >= 0 && limitOf(query) > cap) {
      throw reached(reply, cap);
    }
  }

  /**
   * Virtuoso cuts a graph at one triple past its cap and says nothing, so a table of that size is
   * asked for, on which it does report the cap.
   */
  void requireNotReached(Reply reply, long triples, URI url, RunContext run) {
    String server = reply.header(HttpHeaders.SERVER);
    if (triples < 2 || server == null || !server.startsWith("Virtuoso")) {
      return;
    }
    Finding finding = latest;
    if (finding == null || !finding.settles(triples - 1)) {
      finding = probe(triples - 1, url, run);
      latest = finding;
    }
    if (finding.isCap() && finding.rows() == triples - 1) {
      throw reached(reply, finding.rows());
    }
  }

  private Finding probe(long rows, URI url, RunContext run) {
    // A product, because a template can make more triples than the store holds.
    String text = "SELECT (1 AS ?n) { ?s ?p ?o . ?t ?q ?r } LIMIT " + rows;
    var form = Requests.form(new Parameter("query", text), List.of());
    try (Reply reply =
        transport.send(new Request(url, form, TableResults.ACCEPT, () -> false), run)) {
      try {
        reply.requireNotPartial();
        reply.finish();
      } catch (IOException e) {
        throw reply.broken(e);
      }
      long cap = reportedBy(reply);
      return new Finding(cap < 0 ? rows : cap, cap >= 0, System.nanoTime());
    }
  }

  private static long reportedBy(Reply reply) {
    String cap = reply.header(HEADER);
    if (cap == null) {
      return -1;
    }
    return cap.matches("[0-9]{1,18}") ? Long.parseLong(cap) : 0;
  }

  private static long limitOf(BoundQuery query) {
    try {
      Query parsed = query.parsed();
      return parsed.isSelectType() && parsed.hasLimit() ? parsed.getLimit() : Long.MAX_VALUE;
    } catch (SqlibException vendorSyntax) {
      return Long.MAX_VALUE;
    }
  }

  private static SqlibException reached(Reply reply, long cap) {
    return reply.failure(
        "cut the result short at its cap of "
            + cap
            + " rows. Ask for pages with ORDER BY, LIMIT and OFFSET, or raise its ResultSetMaxRows");
  }
}
