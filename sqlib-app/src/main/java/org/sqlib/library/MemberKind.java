package org.sqlib.library;

import org.jspecify.annotations.Nullable;
import org.sqlib.access.Caller;
import org.sqlib.store.Entity;

/** A kind whose head is a plain {@link Member}. */
public abstract class MemberKind implements EntityKind<Member> {
  protected final Lookup lookup;
  private final Naming naming;

  protected MemberKind(Naming naming, Lookup lookup) {
    this.naming = naming;
    this.lookup = lookup;
  }

  @Override
  public final Naming naming() {
    return naming;
  }

  @Override
  public final Class<Member> definitionType() {
    return Member.class;
  }

  @Override
  public final Defined define(Caller caller, Member definition, @Nullable Entity existing) {
    return definition.define(caller, lookup);
  }
}
