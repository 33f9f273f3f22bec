package org.sqlib.bundle;

import java.util.List;
import org.sqlib.library.Entities;
import org.sqlib.library.EntityKind;
import org.sqlib.library.Lookup;
import org.sqlib.library.VersionedKind;
import org.sqlib.library.Versions;
import org.sqlib.spi.ErrorCode;
import org.sqlib.spi.SqlibException;
import org.sqlib.store.Payloads;
import org.sqlib.store.Store;

/** The library's services, through which bundles are read and written with every check in force. */
public record Shelves(
    Store store,
    Lookup lookup,
    Entities entities,
    Versions versions,
    Payloads payloads,
    List<EntityKind<?>> kinds) {

  EntityKind<?> kind(String name) {
    return kinds.stream()
        .filter(kind -> kind.naming().kind().equals(name))
        .findFirst()
        .orElseThrow(
            () -> new SqlibException(ErrorCode.UNSUPPORTED, "This server keeps no " + name + "."));
  }

  VersionedKind<?, ?> versioned(String name) {
    if (kind(name) instanceof VersionedKind<?, ?> versioned) {
      return versioned;
    }
    throw SqlibException.invalid("A " + name + " has no versions.");
  }
}
