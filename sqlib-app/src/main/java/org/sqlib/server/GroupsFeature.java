package org.sqlib.server;

import org.sqlib.group.GroupKind;
import org.sqlib.group.GroupOperations;
import org.sqlib.group.Groups;
import org.sqlib.group.StepRunner;
import org.sqlib.publishing.PublishedTools;

/** Query groups. */
final class GroupsFeature implements Feature {
  @Override
  public void install(Services services) {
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
}
