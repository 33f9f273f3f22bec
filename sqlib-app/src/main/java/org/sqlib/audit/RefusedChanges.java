package org.sqlib.audit;

import java.util.Optional;
import java.util.function.BiFunction;
import org.sqlib.operation.Call;
import org.sqlib.operation.Operation;
import org.sqlib.operation.Operation.RawInput;
import org.sqlib.spi.ErrorCode;
import org.sqlib.spi.SqlibException;
import org.sqlib.store.Entity;
import org.sqlib.store.Store;

/** Audits the changes that were refused for want of a right, which leave no transaction to join. */
public final class RefusedChanges {
  private final Store store;
  private final RunAudit audit;

  public RefusedChanges(Store store, RunAudit audit) {
    this.store = store;
    this.audit = audit;
  }

  public Operation watch(Operation operation) {
    if (!operation.writes()) {
      return operation;
    }
    RawInput raw = operation.rawInput();
    return new Operation(
        operation.name(),
        operation.route(),
        operation.description(),
        operation.effect(),
        operation.exposure(),
        operation.input(),
        operation.nestsBody(),
        operation.responseType(),
        watch(operation.name(), operation.handler()),
        raw == null
            ? null
            : new RawInput(raw.mediaTypes(), watch(operation.name(), raw.handler())));
  }

  private <T> BiFunction<Call, T, Object> watch(String name, BiFunction<Call, T, Object> handler) {
    return (call, input) -> {
      try {
        return handler.apply(call, input);
      } catch (SqlibException e) {
        if (e.code() == ErrorCode.FORBIDDEN || e.code() == ErrorCode.NOT_FOUND) {
          note(name, call, e.code());
        }
        throw e;
      }
    };
  }

  /** Only an id that exists is kept, since a path could hold anything. */
  private void note(String name, Call call, ErrorCode code) {
    Optional<Entity> target =
        Optional.ofNullable(call.pathValues().get("id")).flatMap(store::entity);
    boolean hidden =
        target.filter(entity -> !call.caller().grants().sees(entity.scopeId())).isPresent();
    if (code == ErrorCode.FORBIDDEN || hidden) {
      audit.refused(call.caller(), name, target.orElse(null));
    }
  }
}
