package org.sqlib.library;

import org.jspecify.annotations.Nullable;
import org.sqlib.access.Caller;
import org.sqlib.store.Entity;
import org.sqlib.store.Rows;
import org.sqlib.store.Version;

/** Hears of each change inside its transaction; by throwing, it undoes the change. */
public interface EntityObserver {
  /** What was done. */
  enum Action {
    CREATE,
    UPDATE,
    DELETE,
    CREATE_VERSION,
    PATCH_VERSION
  }

  /** The entity is as the change left it; a deleted one is as it last stood. */
  record Change(Caller caller, Action action, Entity entity, @Nullable Version version) {}

  void changed(Rows rows, Change change);
}
