package org.sqlib.plugin.oxigraph;

import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.UUID;
import java.util.function.Consumer;
import org.apache.jena.graph.Triple;
import org.apache.jena.riot.system.StreamRDF;
import org.apache.jena.riot.system.StreamRDFLib;
import org.apache.jena.riot.system.StreamRDFWrapper;
import org.apache.jena.sparql.core.Quad;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.sqlib.plugin.remote.Iris;
import org.sqlib.plugin.remote.ProtocolClient;
import org.sqlib.spi.Cancellation;
import org.sqlib.spi.GraphLoader;
import org.sqlib.spi.RunContext;
import org.sqlib.spi.SqlibException;

/**
 * Loads a graph without PUT, which clears the graph before it parses. Checking the data first would
 * not be enough, since Oxigraph refuses some terms that Jena takes. So a replacement is posted to a
 * staging graph, then moved into place in one transaction.
 */
final class GraphUpload implements GraphLoader {
  private static final Logger LOG = LoggerFactory.getLogger(GraphUpload.class);
  private static final Duration CLEANUP_TIME = Duration.ofSeconds(10);

  private final Routes routes;
  private final ProtocolClient client;

  GraphUpload(Routes routes, ProtocolClient client) {
    this.routes = routes;
    this.client = client;
  }

  @Override
  public long load(@Nullable String graph, Mode mode, Consumer<StreamRDF> source, RunContext run) {
    String target = graph == null ? "DEFAULT" : "GRAPH <" + Iris.checked(graph) + ">";
    try {
      Path file = Files.createTempFile("sqlib-load", ".nt");
      try {
        long count = spool(source, file, run);
        if (mode == Mode.ADD) {
          client.addTriples(routes.graph(graph), file, run);
        } else if (count == 0) {
          update("CLEAR SILENT " + target, run);
        } else {
          replace(target, file, run);
        }
        return count;
      } finally {
        Files.deleteIfExists(file);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private void replace(String target, Path triples, RunContext run) {
    String staging = "urn:sqlib:staging:" + UUID.randomUUID();
    try {
      client.addTriples(routes.graph(staging), triples, run);
      // Not SILENT: were the staging graph gone, the move must fail rather than empty the target.
      update("MOVE GRAPH <" + staging + "> TO " + target, run);
    } catch (SqlibException failure) {
      try {
        RunContext cleanup = RunContext.within(CLEANUP_TIME, new Cancellation());
        update("DROP SILENT GRAPH <" + staging + ">", cleanup);
      } catch (SqlibException e) {
        LOG.warn("The graph <{}> may have been left behind. {}", staging, e.detail());
      }
      throw failure;
    }
  }

  private void update(String text, RunContext run) {
    client.update(routes.update(), text, List.of(), run);
  }

  /** Nothing is sent until the source has been read to its end. */
  private static long spool(Consumer<StreamRDF> source, Path file, RunContext run)
      throws IOException {
    try (OutputStream out = Files.newOutputStream(file)) {
      StreamRDF writer = StreamRDFLib.writer(out);
      TripleCounter counter = new TripleCounter(writer, run.cancellation());
      writer.start();
      source.accept(counter);
      writer.finish();
      return counter.count;
    }
  }

  private static final class TripleCounter extends StreamRDFWrapper {
    private final Cancellation cancellation;
    private long count;

    TripleCounter(StreamRDF writer, Cancellation cancellation) {
      super(writer);
      this.cancellation = cancellation;
    }

    @Override
    public void triple(Triple triple) {
      cancellation.throwIfCancelled();
      count++;
      super.triple(triple);
    }

    @Override
    public void quad(Quad quad) {
      if (!quad.isTriple() && !quad.isDefaultGraph()) {
        throw SqlibException.invalid(
            "The data holds the named graph " + quad.getGraph() + ". Load triples, not quads.");
      }
      triple(quad.asTriple());
    }
  }
}
