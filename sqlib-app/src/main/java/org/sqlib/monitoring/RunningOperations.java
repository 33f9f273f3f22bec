package org.sqlib.monitoring;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.sqlib.execution.ActiveRuns;
import org.sqlib.execution.ActiveRuns.Active;
import org.sqlib.execution.Run;
import org.sqlib.operation.Call;
import org.sqlib.operation.Operation;
import org.sqlib.operation.Page;
import org.sqlib.operation.Paging;
import org.sqlib.spi.ErrorCode;
import org.sqlib.spi.SqlibException;

/** Lets an administrator see and stop what this process is running. */
public final class RunningOperations {
  record Running(
      String id,
      String caller,
      @Nullable String name,
      @Nullable String versionId,
      String backend,
      boolean writes,
      long millis) {

    static Running of(Active active) {
      Run.Saved saved = active.run().saved();
      return new Running(
          active.id(),
          active.caller().id(),
          saved == null ? null : saved.entity().name(),
          saved == null ? null : saved.version().id(),
          active.run().place().lane(),
          active.run().writes(),
          active.age().toMillis());
    }
  }

  private final ActiveRuns runs;

  public RunningOperations(ActiveRuns runs) {
    this.runs = runs;
  }

  public List<Operation> operations() {
    return List.of(
        Operation.named("runs_list")
            .get("/runs")
            .exposure(Operation.Exposure.REST_ONLY)
            .describedAs("List the runs under way on this server, the oldest first.")
            .handle(
                Paging.Request.class,
                (call, in) -> Page.within(visibleTo(call), in.paging()).map(Running::of)),
        Operation.named("runs_cancel")
            .delete("/runs/{id}")
            .exposure(Operation.Exposure.REST_ONLY)
            .describedAs("Cancel a run on this server.")
            .handle(this::cancel));
  }

  private List<Active> visibleTo(Call call) {
    call.caller().requireAdministrator("see or cancel runs");
    return runs.list();
  }

  private Object cancel(Call call) {
    visibleTo(call).stream()
        .filter(active -> active.id().equals(call.id()))
        .findFirst()
        .orElseThrow(
            () ->
                new SqlibException(
                    ErrorCode.NOT_FOUND, "This run has ended, or is on another replica."))
        .cancel(new SqlibException(ErrorCode.CANCELLED, "An administrator cancelled the run."));
    return Map.of("cancelled", call.id());
  }
}
