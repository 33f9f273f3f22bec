package org.sqlib.rdf;

import org.apache.jena.graph.Triple;
import org.apache.jena.riot.system.StreamRDF;
import org.apache.jena.riot.system.StreamRDFWrapper;
import org.apache.jena.sparql.core.Quad;
import org.jspecify.annotations.Nullable;

/** Remembers what a sink threw, so that it is not mistaken for a fault in the text. */
final class CheckedSink extends StreamRDFWrapper {
  private final Runnable onStatement;
  private @Nullable RuntimeException failure;

  CheckedSink(StreamRDF sink, Runnable onStatement) {
    super(sink);
    this.onStatement = onStatement;
  }

  @Override
  public void triple(Triple triple) {
    send(() -> other.triple(triple));
  }

  @Override
  public void quad(Quad quad) {
    if (quad.isTriple() || quad.isDefaultGraph()) {
      triple(quad.asTriple());
    } else {
      send(() -> other.quad(quad));
    }
  }

  private void send(Runnable statement) {
    onStatement.run();
    try {
      statement.run();
    } catch (RuntimeException thrown) {
      failure = thrown;
      throw thrown;
    }
  }

  void rethrowFailure() {
    if (failure != null) {
      throw failure;
    }
  }
}
