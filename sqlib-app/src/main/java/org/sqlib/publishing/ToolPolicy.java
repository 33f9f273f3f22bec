package org.sqlib.publishing;

import org.sqlib.access.Caller;
import org.sqlib.access.LibraryRight;
import org.sqlib.execution.ArgumentPolicy;
import org.sqlib.query.SavedQuery;
import org.sqlib.sparql.Arguments;
import org.sqlib.spi.ErrorCode;
import org.sqlib.spi.SqlibException;
import org.sqlib.store.Entity;
import org.sqlib.store.Store;
import org.sqlib.store.Version;

/**
 * Holds raw arguments to the current tool: its claims for everyone, and all its constraints for a
 * caller who may execute but not read.
 */
public final class ToolPolicy implements ArgumentPolicy {
  private final Store store;
  private final Signatures signatures;

  ToolPolicy(Store store, Signatures signatures) {
    this.store = store;
    this.signatures = signatures;
  }

  static boolean onlyExecutes(Caller caller, Entity entity) {
    return !caller.grants().allows(LibraryRight.READ, entity.scopeId());
  }

  @Override
  public Arguments apply(Caller caller, SavedQuery query, Arguments arguments) {
    return admit(caller, query.query(), query.version(), arguments);
  }

  /** The arguments to run a version of any publishable kind with. */
  public Arguments admit(Caller caller, Entity entity, Version version, Arguments arguments) {
    Entity library =
        store
            .entity(entity.scopeId())
            .orElseThrow(
                () -> new SqlibException(ErrorCode.CONFLICT, "The library was deleted meanwhile."));
    String currentId = entity.currentVersionId();
    Version current =
        currentId == null || currentId.equals(version.id())
            ? version
            : store.version(currentId).orElseThrow();
    boolean published = Signatures.hasTool(current) || Signatures.publishesAll(library);
    if (!published && !Signatures.hasTool(version)) {
      return arguments;
    }
    Signature rules = signatures.of(library, entity, current);
    Signature own = signatures.of(library, entity, version);
    Arguments claimed = ToolRules.withClaims(own, rules, arguments, caller.claims());
    if (!published || !onlyExecutes(caller, entity)) {
      return claimed;
    }
    Arguments constrained = ToolRules.constrained(rules, own.slots, claimed);
    return own.template == null
        ? constrained
        : ToolRules.withinLimits(rules, own.template, constrained);
  }
}
