package org.sqlib.execution;

import java.util.function.Consumer;
import org.apache.jena.riot.system.StreamRDF;
import org.jspecify.annotations.Nullable;
import org.sqlib.operation.Call;
import org.sqlib.operation.Operation;
import org.sqlib.spi.Backend;
import org.sqlib.spi.Description;
import org.sqlib.spi.ErrorCode;
import org.sqlib.spi.GraphLoader;
import org.sqlib.spi.GraphLoader.Mode;
import org.sqlib.spi.SqlibException;

/** Loads a saved data graph into a store. It needs the same right as an unsaved update. */
public final class GraphLoading {
  record Load(
      @Nullable String dataGraphId,
      @Nullable String dataGraphVersionId,
      @Description("IRI; without it, the default graph") @Nullable String graph,
      @Description("Drop what the graph holds") @Nullable Boolean replace) {
    Load {
      if ((dataGraphId == null) == (dataGraphVersionId == null)) {
        throw SqlibException.invalid("Send exactly one of 'dataGraphId' and 'dataGraphVersionId'.");
      }
    }
  }

  record Loaded(long tripleCount) {}

  private final Places places;
  private final Gate gate;

  public GraphLoading(Places places, Gate gate) {
    this.places = places;
    this.gate = gate;
  }

  public Operation operation() {
    return Operation.named("backends_loadGraph")
        .post("/backends/{id}/load")
        .effect(Operation.Effect.CHANGES)
        .describedAs("Load a data graph into one graph of a store, such as Oxigraph.")
        .returning(Loaded.class)
        .handle(Load.class, this::load);
  }

  private Loaded load(Call call, Load in) {
    Run run = Run.adHoc(places.backend(call.caller(), call.id()).backend(), true);
    var saved = new InlineGraph(null, null, in.dataGraphId(), in.dataGraphVersionId(), null);
    Consumer<StreamRDF> source = places.reader(call.caller(), saved);
    Mode mode = Boolean.TRUE.equals(in.replace()) ? Mode.REPLACE : Mode.ADD;
    return gate.withBackend(
        call,
        run,
        (backend, context) ->
            new Loaded(loaderOf(backend).load(in.graph(), mode, source, context)));
  }

  private static GraphLoader loaderOf(Backend backend) {
    return backend
        .capability(GraphLoader.class)
        .orElseThrow(
            () ->
                new SqlibException(
                    ErrorCode.UNSUPPORTED,
                    "This type of backend cannot load graphs. List the data graph in a jena-memory"
                        + " backend's sources, or send the data in an update."));
  }
}
