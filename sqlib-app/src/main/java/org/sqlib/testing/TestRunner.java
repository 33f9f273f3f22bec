package org.sqlib.testing;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.sqlib.access.Caller;
import org.sqlib.access.LibraryRight;
import org.sqlib.arguments.ArgumentSetKind;
import org.sqlib.execution.Executable;
import org.sqlib.execution.Executables;
import org.sqlib.execution.Outcome;
import org.sqlib.execution.Places;
import org.sqlib.library.Lookup.Target;
import org.sqlib.operation.Call;
import org.sqlib.operation.Problem;
import org.sqlib.sparql.Arguments;
import org.sqlib.spi.SqlibException;
import org.sqlib.store.Entity;
import org.sqlib.store.Store;
import org.sqlib.testing.Comparison.Difference;
import org.sqlib.testing.TestReport.Result;
import org.sqlib.testing.TestReport.Status;

/** Runs tests under their caller's grants. A case that cannot run is an error, never a pass. */
public final class TestRunner {
  private final Store store;
  private final Executables executables;
  private final Places places;
  private final ArgumentSetKind argumentSets;
  private final int heldRows;

  public TestRunner(
      Store store,
      Executables executables,
      Places places,
      ArgumentSetKind argumentSets,
      int heldRows) {
    this.store = store;
    this.executables = executables;
    this.places = places;
    this.argumentSets = argumentSets;
    this.heldRows = heldRows;
  }

  /** Runs each test's current version; {@code candidate} takes the place of its subject. */
  TestReport run(Call call, List<Entity> tests, @Nullable Target candidate) {
    List<Result> results = new ArrayList<>();
    for (Entity test : tests) {
      results.addAll(
          store
              .versionMeantBy(test.id())
              .map(version -> run(call, new Target(test, version), candidate))
              .orElseGet(() -> List.of(error(test, test.name(), 0, "It has no current version."))));
    }
    return TestReport.of(results);
  }

  List<Result> run(Call call, Target test, @Nullable Target candidate) {
    TestContent content = test.version().contentAs(TestContent.class);
    Call reading = call.as(call.caller().asReadOnly());
    List<Result> results = new ArrayList<>();
    for (int at = 0; at < content.cases().size(); at++) {
      call.cancellation().throwIfCancelled();
      String name = content.nameOfCase(at);
      long start = System.nanoTime();
      try {
        Optional<Difference> difference = judge(reading, content, at, candidate);
        results.add(
            new Result(
                test.entity().id(),
                test.entity().name(),
                name,
                difference.isEmpty() ? Status.PASSED : Status.FAILED,
                millisSince(start),
                difference.map(Difference::message).orElse(null),
                difference.map(Difference::missing).orElse(null),
                difference.map(Difference::unexpected).orElse(null)));
      } catch (RuntimeException e) {
        String detail = Problem.of(e).body().path("detail").asText();
        results.add(error(test.entity(), name, millisSince(start), detail));
      }
    }
    return results;
  }

  private Optional<Difference> judge(
      Call call, TestContent content, int index, @Nullable Target candidate) {
    Caller caller = call.caller();
    TestContent.Case one = content.cases().get(index);
    Executable subject =
        executables.prepare(
            candidate == null
                ? executables.target(caller, LibraryRight.EXECUTE, content.subject())
                : candidate);
    if (subject.writes()) {
      throw SqlibException.invalid("Its subject writes, and a test must leave the data alone.");
    }
    Arguments inline = Arguments.from(one.arguments(), one.limits(), one.offsets());
    Object returned =
        subject.run(
            call,
            places.placement(caller, one.backendId(), one.dataGraphs()),
            argumentSets.combine(caller, one.argumentSetIds(), inline));
    Outcome actual = Outcome.of(returned, heldRows);
    return Comparison.between(
        Expectations.read(one.expected(), content.prefixes()),
        actual,
        Boolean.TRUE.equals(one.ordered()));
  }

  private static Result error(Entity test, String name, long millis, String message) {
    return new Result(test.id(), test.name(), name, Status.ERROR, millis, message, null, null);
  }

  private static long millisSince(long start) {
    return TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - start);
  }
}
