package org.sqlib.library;

import org.sqlib.access.Caller;
import org.sqlib.store.Entity;
import org.sqlib.store.Version;

/** Decides, perhaps slowly, whether a stored version may become current. */
public interface PromotionGuard {
  PromotionGuard NONE =
      new PromotionGuard() {
        @Override
        public boolean guards(Entity entity) {
          return false;
        }

        @Override
        public void check(Caller caller, Entity entity, Version version) {}
      };

  boolean guards(Entity entity);

  /** Throws to refuse. */
  void check(Caller caller, Entity entity, Version version);
}
