package org.sqlib.group;

import com.google.common.util.concurrent.ThreadFactoryBuilder;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.apache.jena.sparql.core.Var;
import org.sqlib.access.Caller;
import org.sqlib.access.LibraryRight;
import org.sqlib.execution.Executable;
import org.sqlib.execution.Executables;
import org.sqlib.execution.Gate;
import org.sqlib.execution.Outcome;
import org.sqlib.execution.Placement;
import org.sqlib.execution.Run;
import org.sqlib.execution.Runner;
import org.sqlib.library.Lookup.Target;
import org.sqlib.operation.Answer;
import org.sqlib.operation.Call;
import org.sqlib.publishing.Shape;
import org.sqlib.publishing.ToolPolicy;
import org.sqlib.publishing.ToolSource;
import org.sqlib.query.SavedQueries;
import org.sqlib.sparql.Arguments;
import org.sqlib.spi.QueryResult;
import org.sqlib.store.Entity;
import org.sqlib.store.Store;
import org.sqlib.store.Version;

/** Runs saved groups. The gate gives a run its one deadline, and bounds how many run at once. */
public final class Groups implements ToolSource, AutoCloseable {
  /** What a run returned, as {@link Executable#run} does, and what each step did. */
  record Traced(Object returned, List<GroupRun.Trace> nodes) {}

  private final Store store;
  private final Executables executables;
  private final SavedQueries queries;
  private final StepRunner steps;
  private final Gate gate;
  private final ToolPolicy policy;
  private final ExecutorService threads =
      Executors.newCachedThreadPool(
          new ThreadFactoryBuilder().setDaemon(true).setNameFormat("sqlib-group-%d").build());

  public Groups(
      Store store,
      Executables executables,
      SavedQueries queries,
      StepRunner steps,
      Gate gate,
      ToolPolicy policy) {
    this.policy = policy;
    this.store = store;
    this.executables = executables;
    this.queries = queries;
    this.steps = steps;
    this.gate = gate;
  }

  public Executable prepare(Target group) {
    return new Executable() {
      @Override
      public boolean writes() {
        return plan(group.version()).writes();
      }

      @Override
      public Object run(Call call, Placement placement, Arguments arguments) {
        return trace(call, group, placement, arguments).returned();
      }
    };
  }

  @Override
  public String kind() {
    return GroupKind.NAMING.kind();
  }

  @Override
  public Shape shape(Entity entity, Version version) {
    return plan(version).shape();
  }

  @Override
  public Object run(Call call, Entity entity, Version version, Arguments admitted) {
    return complete(call, new Target(entity, version), Placement.DEFAULT, admitted).returned();
  }

  /** Runs with a caller's raw arguments, which the group's tool may constrain. */
  Traced trace(Call call, Target group, Placement placement, Arguments arguments) {
    return complete(
        call,
        group,
        placement,
        policy.admit(call.caller(), group.entity(), group.version(), arguments));
  }

  private Traced complete(Call call, Target group, Placement placement, Arguments arguments) {
    Plan plan = plan(group.version());
    return gate.inProcess(
        call,
        "groups",
        new Run.Saved(group.entity(), group.version()),
        context -> {
          Call own = call.cancelledBy(context.cancellation().child());
          var run = new GroupRun(plan, steps, own, placement, arguments);
          // Other threads cannot see what an open transaction has written.
          Optional<Outcome> output =
              run.complete(store.isInTransaction() ? Runnable::run : threads);
          return new Traced(returned(plan.output(), output), run.trace());
        });
  }

  /** Grants are checked for each run, so one plan serves every caller. */
  private Plan plan(Version group) {
    record Key(String versionId) {}
    return store.cached(
        new Key(group.id()),
        () ->
            new Plan(
                group.contentAs(GroupContent.class),
                id -> executables.target(Caller.LOCAL, LibraryRight.READ, id),
                queries));
  }

  private static Object returned(Step step, Optional<Outcome> output) {
    Outcome outcome = output.orElseGet(() -> nothingFrom(step));
    Map<String, String> prefixes =
        step.isRules() ? Map.of() : step.queries().get(0).template().prefixes();
    if (outcome instanceof Outcome.Rows rows) {
      return new Answer(
          new QueryResult.Rows(rows.variables(), rows.rows().iterator(), () -> {}), prefixes);
    }
    if (outcome instanceof Outcome.Graph graph) {
      return new Answer(new QueryResult.Quads(graph.quads().iterator(), () -> {}), prefixes);
    }
    return outcome instanceof Outcome.Truth truth
        ? new Answer(new QueryResult.Truth(truth.value()), prefixes)
        : new Runner.Updated(output.isPresent());
  }

  private static Outcome nothingFrom(Step step) {
    return switch (step.gives()) {
      case ROWS -> new Outcome.Rows(Var.varList(step.variables()), List.of());
      case GRAPH -> new Outcome.Graph(Set.of());
      case CONDITION -> new Outcome.Truth(false);
      case ORDER, CHOICE -> new Outcome.Written();
    };
  }

  @Override
  public void close() {
    threads.shutdownNow();
  }
}
