package org.sqlib.server;

import org.sqlib.testing.RequiredTests;
import org.sqlib.testing.TestKind;
import org.sqlib.testing.TestOperations;
import org.sqlib.testing.TestRunner;

/** Library tests. */
final class TestingFeature implements Feature {
  @Override
  public void install(Services services) {
    var runner =
        new TestRunner(
            services.store,
            services.executables,
            services.places,
            services.argumentSetKind,
            services.configuration.limits().heldRows);
    services.add(new TestKind(services.lookup, services.executables));
    services.add(new TestOperations(services.store, services.lookup, runner).operations());
    services.entities.guardPromotions(new RequiredTests(services.store, runner));
  }
}
