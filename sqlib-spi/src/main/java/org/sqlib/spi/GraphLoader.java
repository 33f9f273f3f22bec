package org.sqlib.spi;

import java.util.function.Consumer;
import org.apache.jena.riot.system.StreamRDF;
import org.jspecify.annotations.Nullable;

/** The {@linkplain Backend#capability capability} of loading triples into one graph of a store. */
public interface GraphLoader {
  /** What becomes of the triples that the graph already holds. */
  enum Mode {
    ADD,
    REPLACE
  }

  /**
   * Loads all of the triples or none: if {@code source} throws or the store refuses any of them,
   * the graph stays as it was.
   *
   * @param graph an IRI, or null for the default graph
   * @param source writes the triples to the sink that it is given
   * @return how many triples were sent
   */
  long load(@Nullable String graph, Mode mode, Consumer<StreamRDF> source, RunContext run);
}
