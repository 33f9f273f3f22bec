package org.sqlib.group;

import java.util.ArrayList;
import java.util.List;
import org.apache.jena.sparql.core.Var;
import org.apache.jena.sparql.engine.binding.Binding;
import org.sqlib.access.Caller;
import org.sqlib.access.LibraryRight;
import org.sqlib.backend.BackendTypes;
import org.sqlib.execution.Executables;
import org.sqlib.execution.Gate;
import org.sqlib.execution.Outcome;
import org.sqlib.execution.Placement;
import org.sqlib.execution.Run;
import org.sqlib.execution.Runner;
import org.sqlib.library.Lookup.Target;
import org.sqlib.operation.Call;
import org.sqlib.query.SavedQuery;
import org.sqlib.sparql.Arguments;

/** Runs one step as its caller, through the gate like any other run. */
public final class StepRunner {
  private final Executables executables;
  private final Runner runner;
  private final Gate gate;
  private final BackendTypes backendTypes;
  private final int heldRows;

  public StepRunner(
      Executables executables, Runner runner, Gate gate, BackendTypes backendTypes, int heldRows) {
    this.executables = executables;
    this.runner = runner;
    this.gate = gate;
    this.backendTypes = backendTypes;
    this.heldRows = heldRows;
  }

  /**
   * Refuses ahead of the run what the gate would refuse halfway, after other steps have written.
   */
  void authorise(Caller caller, Step step, Placement placement) {
    step.targets().forEach(t -> executables.target(caller, LibraryRight.EXECUTE, t.version().id()));
    if (placement.data() == null) {
      for (SavedQuery query : step.queries()) {
        gate.authorise(
            caller,
            runner.describe(query, runner.backendFor(caller, query, placement.backendId())));
      }
    }
  }

  Outcome run(Call call, Step step, int choice, Placement placement, Arguments arguments) {
    if (step.isRules() || placement.data() != null) {
      Target target = step.targets().get(choice);
      return Outcome.of(executables.prepare(target).run(call, placement, arguments), heldRows);
    }
    SavedQuery query = step.queries().get(choice);
    Run.OnBackend place = runner.backendFor(call.caller(), query, placement.backendId());
    Arguments admitted = runner.admit(call.caller(), query, arguments);
    boolean isRemote =
        !backendTypes.isConfined(place.backend().definition().path("backendType").asText());
    List<Arguments> batches = isRemote ? Batches.of(query.template(), admitted) : List.of(admitted);
    if (batches.size() > 1) {
      List<Binding> rows = new ArrayList<>();
      if (collect(call, query, place, batches, rows)) {
        return new Outcome.Rows(Var.varList(query.template().variables()), rows);
      }
    }
    return Outcome.of(runner.run(call, query, place, admitted), heldRows);
  }

  /** Gives up at a blank node, which the next batch's answer would call by another name. */
  private boolean collect(
      Call call, SavedQuery query, Run.Place place, List<Arguments> batches, List<Binding> rows) {
    for (Arguments batch : batches) {
      var part = (Outcome.Rows) Outcome.of(runner.run(call, query, place, batch), heldRows);
      for (Binding row : part.rows()) {
        if (part.variables().stream()
            .anyMatch(v -> row.contains(v) && Handover.holdsBlankNode(row.get(v)))) {
          return false;
        }
      }
      rows.addAll(part.rows());
      Outcome.requireAtMost(heldRows, rows.size());
    }
    return true;
  }
}
