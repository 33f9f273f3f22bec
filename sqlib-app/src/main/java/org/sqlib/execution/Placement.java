package org.sqlib.execution;

import java.util.List;
import java.util.function.Consumer;
import org.apache.jena.riot.system.StreamRDF;
import org.jspecify.annotations.Nullable;

/**
 * What a call asks to run on: a backend, data for this run alone, or, with neither, the default.
 */
public record Placement(@Nullable String backendId, @Nullable List<Data> data) {
  public static final Placement DEFAULT = new Placement(null, null);

  /** RDF that the caller may read, and the named graph to put it in. */
  public record Data(Consumer<StreamRDF> reader, @Nullable String graph) {}
}
