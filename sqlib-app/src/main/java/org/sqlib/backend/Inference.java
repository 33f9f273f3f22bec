package org.sqlib.backend;

import org.apache.jena.graph.Graph;
import org.apache.jena.riot.system.StreamRDF;
import org.sqlib.store.Version;

/** Runs a rule set for a backend that names one. */
public interface Inference {
  void infer(Version ruleSet, Graph base, StreamRDF sink);
}
