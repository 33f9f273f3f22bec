package org.sqlib.testing;

import java.util.List;
import org.sqlib.access.Caller;
import org.sqlib.library.Lookup.Target;
import org.sqlib.library.PromotionGuard;
import org.sqlib.operation.Call;
import org.sqlib.spi.ErrorCode;
import org.sqlib.spi.SqlibException;
import org.sqlib.store.Entity;
import org.sqlib.store.Store;
import org.sqlib.store.Version;
import org.sqlib.testing.TestReport.Result;

/** In a library with {@code requireTests}, only a version that passes its tests becomes current. */
public final class RequiredTests implements PromotionGuard {
  private final Store store;
  private final TestRunner runner;

  public RequiredTests(Store store, TestRunner runner) {
    this.store = store;
    this.runner = runner;
  }

  @Override
  public boolean guards(Entity entity) {
    return store
        .entity(entity.scopeId())
        .filter(library -> library.definition().path("requireTests").asBoolean())
        .isPresent();
  }

  @Override
  public void check(Caller caller, Entity entity, Version version) {
    List<Entity> tests =
        store.currentVersions(entity.scopeId(), TestKind.NAMING.kind()).stream()
            .filter(test -> test.content().path("subject").asText().equals(entity.id()))
            .flatMap(test -> store.entity(test.entityId()).stream())
            .toList();
    List<Result> failures =
        runner.run(Call.by(caller), tests, new Target(entity, version)).cases().stream()
            .filter(result -> result.status() != TestReport.Status.PASSED)
            .toList();
    if (!failures.isEmpty()) {
      Result first = failures.get(0);
      throw new SqlibException(
              ErrorCode.CONFLICT,
              "Version %d of '%s' fails %d of its cases, so it is not made current. %s, %s: %s"
                  .formatted(
                      version.number(),
                      entity.name(),
                      failures.size(),
                      first.test(),
                      first.name(),
                      first.message()))
          .with("version", version.number())
          .with("failures", failures);
    }
  }
}
