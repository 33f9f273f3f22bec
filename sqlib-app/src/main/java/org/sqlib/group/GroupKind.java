package org.sqlib.group;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.sqlib.access.Caller;
import org.sqlib.access.LibraryRight;
import org.sqlib.execution.Executables;
import org.sqlib.library.BackendKind;
import org.sqlib.library.Content;
import org.sqlib.library.Lookup;
import org.sqlib.library.Member;
import org.sqlib.library.MemberKind;
import org.sqlib.library.Naming;
import org.sqlib.library.VersionedKind;
import org.sqlib.publishing.ToolChecks;
import org.sqlib.query.SavedQueries;
import org.sqlib.query.ToolDefinition;
import org.sqlib.store.Entity;
import org.sqlib.store.Store;
import org.sqlib.store.Version;

/** A versioned graph of steps. */
public final class GroupKind extends MemberKind implements VersionedKind<Member, GroupContent> {
  public static final Naming NAMING = new Naming("query-group", "query-groups");

  private final Executables executables;
  private final SavedQueries queries;
  private final Store store;
  private final ToolChecks tools;

  public GroupKind(
      Store store, Lookup lookup, Executables executables, SavedQueries queries, ToolChecks tools) {
    super(NAMING, lookup);
    this.store = store;
    this.tools = tools;
    this.executables = executables;
    this.queries = queries;
  }

  @Override
  public Class<GroupContent> contentType() {
    return GroupContent.class;
  }

  @Override
  public Content accept(Caller caller, Entity entity, GroupContent sent) {
    Plan plan = plan(caller, sent);
    Set<String> references = new HashSet<>();
    for (Step step : plan.inOrder()) {
      step.targets().forEach(target -> references.add(target.entity().id()));
      if (step.node().backendId() != null) {
        references.add(step.node().backendId());
      }
    }
    List<GroupNode> nodes =
        sent.nodes().stream().map(node -> pinned(plan.step(node.key()))).toList();
    ToolDefinition current =
        store
            .versionMeantBy(entity.id())
            .map(version -> version.contentAs(GroupContent.class).tool())
            .orElse(null);
    ToolDefinition tool = tools.toStore(entity, plan.shape(), sent.tool(), current);
    return new Content(
        new GroupContent(nodes, sent.edges(), sent.output(), tool), references, null);
  }

  @Override
  public void checkPromotion(Caller caller, Entity entity, Version version) {
    tools.checkPromotion(entity, version);
  }

  /** Checks a group as a caller wrote it, who must be able to read all that it names. */
  Plan plan(Caller caller, GroupContent sent) {
    for (GroupNode node : sent.nodes()) {
      String backendId = node.backendId();
      if (backendId != null) {
        Plan.atNode(node.key(), () -> lookup.visible(caller, BackendKind.NAMING, backendId));
      }
    }
    return new Plan(sent, id -> executables.target(caller, LibraryRight.READ, id), queries);
  }

  private static GroupNode pinned(Step step) {
    GroupNode node = step.node();
    List<String> pins = step.targets().stream().map(target -> target.version().id()).toList();
    return new GroupNode(
        node.key(),
        step.isChosen() ? null : pins.get(0),
        step.isChosen() ? pins : null,
        node.backendId(),
        node.arguments());
  }
}
