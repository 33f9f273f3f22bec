package org.sqlib.execution;

import java.util.List;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.sqlib.backend.BackendTypes;
import org.sqlib.library.BackendKind;
import org.sqlib.library.Entities;
import org.sqlib.library.Lookup;
import org.sqlib.operation.Call;
import org.sqlib.operation.Operation;
import org.sqlib.operation.Page;
import org.sqlib.operation.Paging;
import org.sqlib.spi.ErrorCode;
import org.sqlib.spi.SqlibException;
import org.sqlib.store.Entity;

/** What can be asked about a backend beyond its definition. */
public final class BackendOperations {
  record Health(boolean healthy, long millis, @Nullable String detail) {}

  private final Lookup lookup;
  private final Entities entities;
  private final BackendTypes types;
  private final Gate gate;

  public BackendOperations(Lookup lookup, Entities entities, BackendTypes types, Gate gate) {
    this.lookup = lookup;
    this.entities = entities;
    this.types = types;
    this.gate = gate;
  }

  public List<Operation> operations() {
    return List.of(
        Operation.named("backends_listTypes")
            .get("/backend-types")
            .describedAs("List the backend types, each with the schema of its config.")
            .handle(Paging.Request.class, (call, in) -> Page.within(types.describe(), in.paging())),
        Operation.named("backends_references")
            .get("/backends/{id}/references")
            .describedAs("List what refers to a backend.")
            .handle(
                Paging.Request.class,
                (call, in) ->
                    Page.within(
                        entities.referrers(call.caller(), backend(call)).visible(), in.paging())),
        Operation.named("backends_stats")
            .get("/backends/{id}/stats")
            .describedAs("Count a backend's runs and failures on this server.")
            .returning(Lane.Stats.class)
            .handle(call -> gate.lane(backend(call).id()).stats()),
        Operation.named("backends_test")
            .get("/backends/{id}/health")
            .describedAs("Test that a backend answers.")
            .returning(Health.class)
            .handle(this::test));
  }

  private Health test(Call call) {
    Run run = Run.adHoc(backend(call), false);
    long start = System.nanoTime();
    String fault = null;
    try {
      gate.withBackend(
          call,
          run,
          (backend, context) -> {
            backend.checkHealth(context);
            return true;
          });
    } catch (SqlibException e) {
      if (e.code() == ErrorCode.FORBIDDEN) {
        throw e;
      }
      fault = e.detail();
    }
    return new Health(
        fault == null, TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - start), fault);
  }

  private Entity backend(Call call) {
    return lookup.visible(call.caller(), BackendKind.NAMING, call.id());
  }
}
