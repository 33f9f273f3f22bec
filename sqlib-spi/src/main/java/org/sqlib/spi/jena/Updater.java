package org.sqlib.spi.jena;

import java.util.Iterator;
import java.util.List;
import org.apache.jena.atlas.iterator.Iter;
import org.apache.jena.query.Query;
import org.apache.jena.sparql.core.DatasetDescription;
import org.apache.jena.sparql.core.DatasetGraph;
import org.apache.jena.sparql.core.DynamicDatasets;
import org.apache.jena.sparql.core.Quad;
import org.apache.jena.sparql.engine.binding.Binding;
import org.apache.jena.sparql.modify.TemplateLib;
import org.apache.jena.sparql.modify.UpdateEngineWorker;
import org.apache.jena.sparql.modify.request.UpdateLoad;
import org.apache.jena.sparql.modify.request.UpdateModify;
import org.apache.jena.sparql.syntax.Element;
import org.apache.jena.sparql.syntax.ElementNamedGraph;
import org.apache.jena.sparql.util.Context;
import org.apache.jena.update.UpdateRequest;
import org.jspecify.annotations.Nullable;
import org.sqlib.spi.ErrorCode;
import org.sqlib.spi.RunContext;
import org.sqlib.spi.SqlibException;

/** Applies an update inside the caller's transaction, with its WHERE clauses in the sandbox. */
final class Updater extends UpdateEngineWorker {
  private final RunContext run;

  private Updater(DatasetGraph dataset, RunContext run) {
    super(dataset, null, Sandbox.context(run.cancellation()));
    this.run = run;
  }

  static void apply(UpdateRequest request, DatasetGraph dataset, RunContext run) {
    Updater updater = new Updater(dataset, run);
    for (var operation : request) {
      operation.visit(updater);
      run.cancellation().throwIfCancelled();
    }
  }

  /** SILENT asks for a failure to be ignored, and here every LOAD fails. */
  @Override
  public void visit(UpdateLoad load) {
    if (!load.isSilent()) {
      throw new SqlibException(
          ErrorCode.UNSUPPORTED,
          "This backend does not run LOAD. Save the data as a data graph, or use INSERT DATA.");
    }
  }

  @Override
  public void visit(UpdateModify update) {
    DatasetDescription protocol = run.dataset();
    DatasetGraph using =
        protocol == null || protocol.isEmpty()
            ? processUsing(update)
            : DynamicDatasets.dynamicDataset(protocol, datasetGraph, false);
    Element where = update.getWherePattern();
    if (using == null && update.getWithIRI() != null) {
      where = new ElementNamedGraph(update.getWithIRI(), where);
    }
    List<Binding> rows =
        Iter.toList(
            evalBindings(
                elementToQuery(where), using == null ? datasetGraph : using, null, context));
    List<Quad> deletions =
        TemplateLib.remapDefaultGraph(update.getDeleteQuads(), update.getWithIRI());
    List<Quad> insertions =
        TemplateLib.remapDefaultGraph(update.getInsertQuads(), update.getWithIRI());
    instantiate(deletions, rows).forEachRemaining(datasetGraph::delete);
    instantiate(insertions, rows).forEachRemaining(datasetGraph::add);
  }

  private Iterator<Quad> instantiate(List<Quad> template, List<Binding> rows) {
    return HeapGuard.watch(
        Iter.flatMap(
            rows.iterator(),
            row -> {
              run.cancellation().throwIfCancelled();
              return Graphs.instantiate(template, row).iterator();
            }));
  }

  @Override
  protected Iterator<Binding> evalBindings(
      Query query, DatasetGraph dataset, @Nullable Binding input, Context context) {
    context.remove(RunMemo.KEY);
    return HeapGuard.watch(
        Plan.of(query, List.of(), run.cancellation()).solutions(dataset, context));
  }
}
