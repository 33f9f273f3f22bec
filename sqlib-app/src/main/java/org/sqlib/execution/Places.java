package org.sqlib.execution;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.ByteArrayInputStream;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import org.apache.jena.graph.Triple;
import org.apache.jena.riot.system.StreamRDF;
import org.apache.jena.riot.system.StreamRDFWrapper;
import org.apache.jena.sparql.core.Quad;
import org.jspecify.annotations.Nullable;
import org.sqlib.access.Caller;
import org.sqlib.access.LibraryRight;
import org.sqlib.backend.BackendDefinition;
import org.sqlib.backend.BackendTypes;
import org.sqlib.backend.ConfiguredBackend;
import org.sqlib.backend.Sources;
import org.sqlib.backend.StoredGraphs;
import org.sqlib.json.Json;
import org.sqlib.library.BackendKind;
import org.sqlib.library.DataGraphKind;
import org.sqlib.library.Lookup;
import org.sqlib.rdf.RdfFormat;
import org.sqlib.rdf.RdfReader;
import org.sqlib.spi.Cancellation;
import org.sqlib.spi.ErrorCode;
import org.sqlib.spi.SqlibException;
import org.sqlib.store.Version;

/** The places that a caller can name for a run: a backend, data sent along, or a bare endpoint. */
public final class Places {
  private final Lookup lookup;
  private final BackendTypes types;
  private final StoredGraphs graphs;
  private final boolean allowsBareEndpoints;

  public Places(
      Lookup lookup, BackendTypes types, StoredGraphs graphs, boolean allowsBareEndpoints) {
    this.lookup = lookup;
    this.types = types;
    this.graphs = graphs;
    this.allowsBareEndpoints = allowsBareEndpoints;
  }

  public Run.OnBackend backend(Caller caller, String id) {
    return new Run.OnBackend(lookup.visible(caller, BackendKind.NAMING, id));
  }

  public Run.Place endpoint(Caller caller, String url) {
    if (!allowsBareEndpoints) {
      throw new SqlibException(
          ErrorCode.FORBIDDEN,
          "This server runs queries only on its backends. Send 'backendId' in place of 'endpoint'.");
    }
    caller.requireAdministrator("name a bare endpoint");
    ObjectNode config = Json.object().put("queryEndpoint", url);
    ConfiguredBackend<?> remote =
        types.configure(BackendDefinition.of("endpoint", "sparql-remote", config));
    remote.check();
    return new Run.OnTransient("endpoint", unused -> remote.open(Sources.NONE));
  }

  public Placement placement(
      Caller caller, @Nullable String backendId, @Nullable List<InlineGraph> data) {
    if (backendId != null && data != null) {
      throw SqlibException.invalid("Send 'backendId' or 'dataGraphs', not both.");
    }
    return new Placement(backendId, data == null ? null : readable(caller, data));
  }

  List<Placement.Data> readable(Caller caller, List<InlineGraph> data) {
    return data.stream()
        .map(graph -> new Placement.Data(reader(caller, graph), graph.graph()))
        .toList();
  }

  /** A memory store that holds just this data, for one run. */
  public Run.Place holding(List<Placement.Data> data) {
    ObjectNode config = Json.object();
    ArrayNode sources = config.putArray("sources");
    for (Placement.Data source : data) {
      String index = String.valueOf(sources.size());
      sources.addObject().put("dataGraphId", index).put("graph", source.graph());
    }
    ConfiguredBackend<?> memory =
        types.configure(BackendDefinition.of("dataGraphs", "jena-memory", config));
    memory.check();
    return new Run.OnTransient(
        "inline",
        cancellation ->
            memory.open(
                (index, sink) ->
                    data.get(Integer.parseInt(index)).reader().accept(until(cancellation, sink))));
  }

  private static StreamRDF until(Cancellation cancellation, StreamRDF sink) {
    return new StreamRDFWrapper(sink) {
      @Override
      public void triple(Triple triple) {
        cancellation.throwIfCancelled();
        super.triple(triple);
      }

      @Override
      public void quad(Quad quad) {
        cancellation.throwIfCancelled();
        super.quad(quad);
      }
    };
  }

  /** Checks now that the caller may read the data, and streams it when asked. */
  public Consumer<StreamRDF> reader(Caller caller, InlineGraph graph) {
    String savedId = graph.savedId();
    if (savedId != null) {
      Version version =
          lookup.target(caller, LibraryRight.READ, DataGraphKind.NAMING, savedId).version();
      return sink -> graphs.read(version, sink);
    }
    byte[] text = Objects.requireNonNull(graph.contentString()).getBytes(UTF_8);
    RdfFormat format =
        RdfFormat.ofMediaType(Objects.requireNonNullElse(graph.contentFormat(), "text/turtle"));
    return sink -> RdfReader.read(new ByteArrayInputStream(text), format, sink);
  }
}
