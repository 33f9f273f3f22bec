package org.sqlib.spi.jena;

import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.Set;
import org.apache.jena.atlas.iterator.Iter;
import org.apache.jena.graph.Graph;
import org.apache.jena.graph.Node;
import org.apache.jena.riot.system.PrefixMap;
import org.apache.jena.riot.system.PrefixMapFactory;
import org.apache.jena.sparql.core.DatasetGraph;
import org.apache.jena.sparql.core.DatasetGraphBaseFind;
import org.apache.jena.sparql.core.DatasetGraphFactory;
import org.apache.jena.sparql.core.GraphView;
import org.apache.jena.sparql.core.Quad;
import org.apache.jena.sparql.core.TransactionalNotSupportedMixin;
import org.sqlib.spi.Patch;

/** A dataset that can be updated while the one beneath it is only read. */
final class Overlay extends DatasetGraphBaseFind implements TransactionalNotSupportedMixin {
  private final DatasetGraph base;
  private final PrefixMap prefixes = PrefixMapFactory.create();
  private final Set<Quad> deletions = new LinkedHashSet<>();
  private final Set<Quad> additions = new LinkedHashSet<>();
  private final DatasetGraph additionsIndex = DatasetGraphFactory.create();

  Overlay(DatasetGraph base) {
    this.base = base;
  }

  Patch patch() {
    return new Patch(deletions, additions);
  }

  @Override
  public void add(Quad given) {
    Quad quad = Patch.normalised(given);
    if (!deletions.remove(quad) && !base.contains(quad) && additions.add(quad)) {
      additionsIndex.add(quad);
      Patch.checkSize((long) deletions.size() + additions.size());
    }
  }

  @Override
  public void delete(Quad given) {
    Quad quad = Patch.normalised(given);
    if (additions.remove(quad)) {
      additionsIndex.delete(quad);
    } else if (base.contains(quad) && deletions.add(quad)) {
      Patch.checkSize((long) deletions.size() + additions.size());
    }
  }

  /** The inherited way searches again after each batch, past ever more deletions. */
  @Override
  public void deleteAny(Node graph, Node subject, Node predicate, Node object) {
    stream(graph, subject, predicate, object)
        .limit(2L * Patch.MAX_QUADS + 1)
        .toList()
        .forEach(this::delete);
  }

  @Override
  protected Iterator<Quad> findInDftGraph(Node subject, Node predicate, Node object) {
    return findInSpecificNamedGraph(Quad.defaultGraphIRI, subject, predicate, object);
  }

  @Override
  protected Iterator<Quad> findInSpecificNamedGraph(
      Node graph, Node subject, Node predicate, Node object) {
    return merged(
        base.find(graph, subject, predicate, object),
        additionsIndex.find(graph, subject, predicate, object));
  }

  @Override
  protected Iterator<Quad> findInAnyNamedGraphs(Node subject, Node predicate, Node object) {
    return merged(
        base.findNG(Node.ANY, subject, predicate, object),
        additionsIndex.findNG(Node.ANY, subject, predicate, object));
  }

  private Iterator<Quad> merged(Iterator<Quad> stored, Iterator<Quad> added) {
    return Iter.iter(stored)
        .filter(quad -> !deletions.contains(Patch.normalised(quad)))
        .append(added);
  }

  @Override
  public Iterator<Node> listGraphNodes() {
    return Iter.concat(base.listGraphNodes(), additionsIndex.listGraphNodes())
        .distinct()
        .filter(this::containsGraph)
        .toList()
        .iterator();
  }

  @Override
  public Graph getDefaultGraph() {
    return GraphView.createDefaultGraph(this);
  }

  @Override
  public Graph getGraph(Node name) {
    return GraphView.createNamedGraph(this, name);
  }

  @Override
  public void addGraph(Node name, Graph graph) {
    graph.find().forEach(triple -> add(Quad.create(name, triple)));
  }

  @Override
  public void removeGraph(Node name) {
    deleteAny(name, Node.ANY, Node.ANY, Node.ANY);
  }

  @Override
  public PrefixMap prefixes() {
    return prefixes;
  }

  @Override
  public boolean supportsTransactions() {
    return false;
  }

  @Override
  public boolean supportsTransactionAbort() {
    return false;
  }
}
