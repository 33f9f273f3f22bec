package org.sqlib.spi.kit;

import java.util.Map;
import java.util.Optional;
import org.apache.jena.graph.Graph;
import org.apache.jena.riot.system.StreamRDF;
import org.apache.jena.riot.system.StreamRDFOps;
import org.sqlib.spi.BackendContext;
import org.sqlib.spi.ErrorCode;
import org.sqlib.spi.SqlibException;

/** A context for opening a backend without a server. */
public record KitContext(Map<String, Object> sections, Map<String, Graph> dataGraphs)
    implements BackendContext {
  public static final KitContext EMPTY = new KitContext(Map.of(), Map.of());

  public static KitContext withSettings(String section, Object settings) {
    return new KitContext(Map.of(section, settings), Map.of());
  }

  @Override
  public String name() {
    return "kit";
  }

  @Override
  public <T> Optional<T> operatorSettings(String section, Class<T> type) {
    return Optional.ofNullable(sections.get(section)).map(type::cast);
  }

  @Override
  public boolean isReplicated() {
    return false;
  }

  @Override
  public void readDataGraph(String id, StreamRDF sink) {
    if (!dataGraphs.containsKey(id)) {
      throw new SqlibException(ErrorCode.NOT_FOUND, "There is no data graph " + id + ".");
    }
    StreamRDFOps.sendGraphToStream(dataGraphs.get(id), sink);
  }

  @Override
  public void infer(String ruleSetId, Graph base, StreamRDF sink) {
    throw new SqlibException(ErrorCode.NOT_FOUND, "There is no rule set " + ruleSetId + ".");
  }
}
