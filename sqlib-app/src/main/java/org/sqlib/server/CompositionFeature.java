package org.sqlib.server;

import org.sqlib.group.GroupKind;
import org.sqlib.group.GroupOperations;
import org.sqlib.group.Groups;
import org.sqlib.group.StepRunner;
import org.sqlib.publishing.PublishedTools;
import org.sqlib.testing.RequiredTests;
import org.sqlib.testing.TestKind;
import org.sqlib.testing.TestOperations;
import org.sqlib.testing.TestRunner;

/** Query groups and library tests. */
final class CompositionFeature implements Feature {
  @Override
  public void install(Services services) {
    installGroups(services);
    installTests(services);
  }

  private static void installGroups(Services services) {
    var tools = services.shared(PublishedTools.class);
    var steps =
        new StepRunner(
            services.executables,
            services.runner,
            services.gate,
            services.backendTypes,
            services.configuration.limits().heldRows);
    Groups groups =
        services.manage(
            new Groups(
                services.store,
                services.executables,
                services.savedQueries,
                steps,
                services.gate,
                tools.policy()));
    var kind =
        new GroupKind(
            services.store,
            services.lookup,
            services.executables,
            services.savedQueries,
            tools.checks());
    tools.add(groups);
    services.executables.register(GroupKind.NAMING, groups::prepare);
    services.add(kind);
    services.add(
        new GroupOperations(kind, groups, services.lookup, services.argumentSetKind).operations());
  }

  private static void installTests(Services services) {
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
