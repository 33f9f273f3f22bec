package org.sqlib.backend;

import org.apache.jena.graph.Graph;
import org.apache.jena.riot.system.StreamRDF;
import org.sqlib.spi.SqlibException;

/** The data that a backend may read while it opens. */
public interface Sources {
  Sources NONE =
      (id, sink) -> {
        throw SqlibException.invalid("The data graph " + id + " is not available here.");
      };

  void readDataGraph(String id, StreamRDF sink);

  default void infer(String ruleSetId, Graph base, StreamRDF sink) {
    throw SqlibException.invalid("The rule set " + ruleSetId + " is not available here.");
  }
}
