package org.sqlib.plugin.oxigraph;

import java.util.List;
import org.apache.jena.graph.Node;
import org.apache.jena.graph.NodeFactory;
import org.apache.jena.sparql.core.DatasetDescription;
import org.apache.jena.sparql.core.Quad;
import org.apache.jena.sparql.modify.request.UpdateDeleteWhere;
import org.apache.jena.sparql.modify.request.UpdateModify;
import org.apache.jena.sparql.modify.request.UpdateWithUsing;
import org.apache.jena.sparql.syntax.ElementGroup;
import org.apache.jena.sparql.syntax.ElementNamedGraph;
import org.apache.jena.update.Update;
import org.apache.jena.update.UpdateRequest;
import org.sqlib.plugin.remote.Iris;
import org.sqlib.spi.BoundUpdate;
import org.sqlib.spi.SqlibException;

/** Finds and adds an update's choice of the graphs that WHERE reads. */
final class UsingClauses {
  private UsingClauses() {}

  /** Whether no operation is left that reads the store's own default graph. */
  static boolean coverAll(BoundUpdate update) {
    return update.parsed().getOperations().stream()
        .noneMatch(
            operation ->
                operation instanceof UpdateDeleteWhere
                    || (operation instanceof UpdateModify modify && !choosesGraphs(modify)));
  }

  static String add(BoundUpdate update, DatasetDescription dataset) {
    UpdateRequest rewritten = new UpdateRequest();
    // A parse of its own, because the operations are changed.
    for (Update given : BoundUpdate.of(update.text()).parsed()) {
      Update operation = given instanceof UpdateDeleteWhere brief ? inFull(brief) : given;
      if (operation instanceof UpdateModify modify) {
        if (choosesGraphs(modify)) {
          throw SqlibException.invalid("Send graph parameters, or USING and WITH, but not both.");
        }
        nodes(dataset.getDefaultGraphURIs()).forEach(modify::addUsing);
        nodes(dataset.getNamedGraphURIs()).forEach(modify::addUsingNamed);
      }
      rewritten.add(operation);
    }
    return rewritten.toString();
  }

  private static boolean choosesGraphs(UpdateWithUsing operation) {
    return operation.getWithIRI() != null
        || !operation.getUsing().isEmpty()
        || !operation.getUsingNamed().isEmpty();
  }

  private static List<Node> nodes(List<String> iris) {
    return iris.stream().distinct().map(Iris::checked).map(NodeFactory::createURI).toList();
  }

  /** DELETE WHERE has no place for USING. */
  private static UpdateModify inFull(UpdateDeleteWhere brief) {
    UpdateModify modify = new UpdateModify();
    modify.setHasDeleteClause(true);
    ElementGroup pattern = new ElementGroup();
    for (Quad quad : brief.getQuads()) {
      modify.getDeleteAcc().addQuad(quad);
      ElementGroup triple = new ElementGroup();
      triple.addTriplePattern(quad.asTriple());
      pattern.addElement(
          quad.isDefaultGraph() ? triple : new ElementNamedGraph(quad.getGraph(), triple));
    }
    modify.setElement(pattern);
    return modify;
  }
}
