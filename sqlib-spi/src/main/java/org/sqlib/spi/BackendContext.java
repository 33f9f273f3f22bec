package org.sqlib.spi;

import java.util.Optional;
import org.apache.jena.graph.Graph;
import org.apache.jena.riot.system.StreamRDF;

/** What sqlib offers to a provider. */
public interface BackendContext {
  /** The backend's name, for messages. */
  String name();

  /** The operator's settings under {@code plugins.settings.<section>} in {@code config.yml}. */
  <T> Optional<T> operatorSettings(String section, Class<T> type);

  /** Whether other processes may be serving the same backend, so that local state would diverge. */
  boolean isReplicated();

  /** Streams a data graph that the provider listed in {@link BackendProvider#references}. */
  void readDataGraph(String id, StreamRDF sink);

  /** Streams what a referenced rule set infers from {@code base}, once it has finished reading. */
  void infer(String ruleSetId, Graph base, StreamRDF sink);
}
