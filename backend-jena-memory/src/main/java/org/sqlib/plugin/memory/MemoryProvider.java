package org.sqlib.plugin.memory;

import java.util.LinkedHashSet;
import java.util.Set;
import org.apache.jena.graph.Node;
import org.apache.jena.graph.NodeFactory;
import org.apache.jena.irix.IRIException;
import org.apache.jena.irix.IRIx;
import org.apache.jena.sparql.core.DatasetGraph;
import org.apache.jena.sparql.core.DatasetGraphFactory;
import org.apache.jena.sparql.core.Quad;
import org.sqlib.plugin.memory.MemorySettings.Source;
import org.sqlib.spi.Backend;
import org.sqlib.spi.BackendContext;
import org.sqlib.spi.BackendProvider;
import org.sqlib.spi.SqlibException;
import org.sqlib.spi.jena.DatasetBackend;
import org.sqlib.spi.jena.HeapGuard;

/** Opens in-process stores. */
public final class MemoryProvider implements BackendProvider<MemorySettings> {
  @Override
  public String type() {
    return "jena-memory";
  }

  @Override
  public Class<MemorySettings> settingsType() {
    return MemorySettings.class;
  }

  @Override
  public boolean isConfined() {
    return true;
  }

  @Override
  public Set<String> references(MemorySettings settings) {
    Set<String> ids = new LinkedHashSet<>();
    settings.allSources().forEach(source -> ids.add(source.id()));
    if (settings.ruleSetId() != null) {
      ids.add(settings.ruleSetId());
    }
    return ids;
  }

  @Override
  public void check(MemorySettings settings, BackendContext context) {
    if (settings.takesUpdates() && context.isReplicated()) {
      throw SqlibException.invalid(
          "scratch needs the embedded database, since each replica would hold its own updates."
              + " Use a sparql-remote backend for data that changes.");
    }
    for (Source source : settings.allSources()) {
      targetGraph(source);
    }
  }

  @Override
  public Backend open(MemorySettings settings, BackendContext context) {
    check(settings, context);
    Loader loader = new Loader();
    for (Source source : settings.allSources()) {
      context.readDataGraph(source.id(), loader.into(targetGraph(source)));
    }
    if (settings.ruleSetId() != null) {
      context.infer(settings.ruleSetId(), loader.defaultGraph(), loader.into(Quad.defaultGraphIRI));
    }
    DatasetGraph loaded = loader.dataset();
    if (!settings.takesUpdates()) {
      return DatasetBackend.immutable(loaded);
    }
    DatasetGraph transactional = DatasetGraphFactory.createTxnMem();
    transactional.executeWrite(
        () -> HeapGuard.watch(loaded.find()).forEachRemaining(transactional::add));
    return DatasetBackend.scratch(transactional);
  }

  private static Node targetGraph(Source source) {
    String id = source.id();
    String graph = source.graph();
    if (graph == null) {
      return Quad.defaultGraphIRI;
    }
    if (!isAbsoluteIri(graph)) {
      throw SqlibException.invalid(
          "The graph of source " + id + " must be an absolute IRI, not \"" + graph + "\".");
    }
    return NodeFactory.createURI(graph);
  }

  private static boolean isAbsoluteIri(String text) {
    try {
      return IRIx.create(text).isReference();
    } catch (IRIException invalid) {
      return false;
    }
  }
}
