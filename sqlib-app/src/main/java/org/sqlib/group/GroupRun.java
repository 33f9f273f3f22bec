package org.sqlib.group;

import com.google.common.base.Throwables;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;
import org.apache.jena.sparql.algebra.Table;
import org.jspecify.annotations.Nullable;
import org.sqlib.execution.Outcome;
import org.sqlib.execution.Placement;
import org.sqlib.group.GroupEdge.Cargo;
import org.sqlib.operation.Call;
import org.sqlib.sparql.Arguments;
import org.sqlib.sparql.NamedNumber;
import org.sqlib.sparql.SparqlTemplate;
import org.sqlib.spi.ErrorCode;
import org.sqlib.spi.SqlibException;

/** One run of a group. Each step starts once its sources are done; a failure cancels the rest. */
final class GroupRun {
  /** What a step did; {@code rows} counts triples for a graph. */
  record Trace(String key, boolean ran, double millis, @Nullable Integer rows) {}

  private final Plan plan;
  private final StepRunner steps;
  private final Call call;
  private final Placement placement;
  private final Arguments arguments;
  private final Map<String, Outcome> outcomes = new ConcurrentHashMap<>();
  private final Map<String, Trace> traces = new ConcurrentHashMap<>();
  private final AtomicReference<@Nullable Throwable> firstFailure = new AtomicReference<>();

  /** The call's cancellation must be this run's own, since a failure fires it. */
  GroupRun(Plan plan, StepRunner steps, Call call, Placement placement, Arguments arguments) {
    this.plan = plan;
    this.steps = steps;
    this.call = call;
    this.placement = placement;
    this.arguments = arguments;
  }

  /** The output step's outcome; empty if that step was skipped. */
  Optional<Outcome> complete(Executor threads) {
    checkArguments();
    for (Step step : plan.inOrder()) {
      boolean getsGraph = plan.into(step.key()).stream().anyMatch(l -> l.cargo() == Cargo.GRAPH);
      Plan.atNode(
          step.key(),
          () -> {
            steps.authorise(
                call.caller(),
                step,
                getsGraph ? new Placement(null, List.of()) : placementOf(step));
            return step;
          });
    }
    Map<String, CompletableFuture<Void>> done = new HashMap<>();
    for (Step step : plan.inOrder()) {
      CompletableFuture<?>[] sources =
          plan.into(step.key()).stream()
              .map(link -> done.get(link.edge().from()))
              .toArray(CompletableFuture[]::new);
      done.put(
          step.key(), CompletableFuture.allOf(sources).thenRunAsync(() -> attempt(step), threads));
    }
    CompletableFuture.allOf(done.values().toArray(CompletableFuture[]::new)).join();
    Throwable failure = firstFailure.get();
    if (failure != null) {
      Throwables.throwIfUnchecked(failure);
    }
    return Optional.ofNullable(outcomes.get(plan.output().key()));
  }

  List<Trace> trace() {
    return plan.inOrder().stream()
        .map(step -> traces.getOrDefault(step.key(), new Trace(step.key(), false, 0, null)))
        .toList();
  }

  private void attempt(Step step) {
    if (firstFailure.get() != null) {
      return;
    }
    long start = System.nanoTime();
    try {
      Plan.atNode(step.key(), () -> run(step))
          .ifPresent(
              outcome -> {
                outcomes.put(step.key(), outcome);
                double millis = Math.round((System.nanoTime() - start) / 1e3) / 1e3;
                traces.put(step.key(), new Trace(step.key(), true, millis, sizeOf(outcome)));
              });
    } catch (RuntimeException | Error e) {
      if (firstFailure.compareAndSet(null, e)) {
        call.cancellation()
            .cancel(new SqlibException(ErrorCode.CANCELLED, step.label() + " failed."));
      }
    }
  }

  private Optional<Outcome> run(Step step) {
    List<Link> links =
        plan.into(step.key()).stream().filter(link -> link.cargo() != Cargo.ORDER).toList();
    if (!links.stream().allMatch(this::letsThrough)) {
      return Optional.empty();
    }
    List<Table> tables = new ArrayList<>(step.fixed().tables());
    arguments.tables().stream()
        .filter(table -> plan.openSlots(step).contains(Set.copyOf(table.getVarNames())))
        .forEach(tables::add);
    List<Placement.Data> graphs = new ArrayList<>();
    Optional<Integer> choice = Optional.of(0);
    for (Link link : links) {
      Outcome source = outcomes.get(link.edge().from());
      if (source instanceof Outcome.Graph graph) {
        graphs.add(Handover.graph(graph));
      } else if (source instanceof Outcome.Rows rows && link.cargo() == Cargo.CHOICE) {
        choice = Handover.choice(link, rows, step);
      } else if (source instanceof Outcome.Rows rows) {
        Handover.rows(link, rows).ifPresent(tables::add);
      }
    }
    Placement place = graphs.isEmpty() ? placementOf(step) : new Placement(null, graphs);
    return choice.map(at -> steps.run(call, step, at, place, withNumbers(tables, step, at)));
  }

  /** A step is skipped with the step that feeds it, and when its condition is not met. */
  private boolean letsThrough(Link link) {
    Outcome source = outcomes.get(link.edge().from());
    return source instanceof Outcome.Truth truth
        ? truth.value() == Objects.requireNonNullElse(link.edge().when(), true)
        : source != null;
  }

  /** Data sent with the call stands in for every backend; its backend only for those not named. */
  private Placement placementOf(Step step) {
    if (placement.data() != null) {
      return placement;
    }
    if (step.isRules()) {
      return Placement.DEFAULT;
    }
    return step.node().backendId() == null
        ? placement
        : new Placement(step.node().backendId(), null);
  }

  private Arguments withNumbers(List<Table> tables, Step step, int choice) {
    if (step.isRules()) {
      return Arguments.NONE;
    }
    SparqlTemplate template = step.queries().get(choice).template();
    return new Arguments(
        tables,
        named(arguments.limits(), template.limits()),
        named(arguments.offsets(), template.offsets()));
  }

  private static Map<String, Long> named(Map<String, Long> values, List<NamedNumber> declared) {
    Map<String, Long> taken = new HashMap<>(values);
    taken.keySet().retainAll(declared.stream().map(NamedNumber::name).toList());
    return taken;
  }

  private void checkArguments() {
    if (placement.data() != null && plan.writes()) {
      throw SqlibException.invalid("A group that writes cannot run on 'dataGraphs'.");
    }
    Set<Set<String>> unfilled = new HashSet<>(Step.slotSets(plan.slots()));
    for (Table table : arguments.tables()) {
      if (!unfilled.remove(Set.copyOf(table.getVarNames()))) {
        throw badArgument(
            "Send at most one argument for each of the group's slots %s, and none for %s."
                .formatted(plan.slots(), table.getVarNames()));
      }
    }
    checkNumbers("limit", arguments.limits(), SparqlTemplate::limits);
    checkNumbers("offset", arguments.offsets(), SparqlTemplate::offsets);
  }

  private void checkNumbers(
      String kind, Map<String, Long> values, Function<SparqlTemplate, List<NamedNumber>> of) {
    List<String> names =
        plan.inOrder().stream()
            .flatMap(step -> step.queries().stream())
            .flatMap(query -> of.apply(query.template()).stream())
            .map(NamedNumber::name)
            .distinct()
            .toList();
    for (String name : values.keySet()) {
      if (!names.contains(name)) {
        throw badArgument("No step has the " + kind + " '" + name + "'. They have " + names + ".");
      }
    }
  }

  private static SqlibException badArgument(String detail) {
    return new SqlibException(ErrorCode.INVALID_ARGUMENT, detail);
  }

  private static @Nullable Integer sizeOf(Outcome outcome) {
    if (outcome instanceof Outcome.Rows rows) {
      return rows.rows().size();
    }
    return outcome instanceof Outcome.Graph graph ? graph.quads().size() : null;
  }
}
