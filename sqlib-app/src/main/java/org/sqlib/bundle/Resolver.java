package org.sqlib.bundle;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.sqlib.bundle.Inventory.Entry;
import org.sqlib.bundle.References.Field;
import org.sqlib.bundle.References.Target;
import org.sqlib.spi.SqlibException;
import org.sqlib.store.Entity;

/** Turns a bundle's names into one server's ids. */
final class Resolver {
  private record Pin(String label, int number) {}

  private final Inventory inventory;

  /** A bundle's version numbers need not be the server's. */
  private final Map<Pin, String> versionIds = new HashMap<>();

  Resolver(Inventory inventory) {
    this.inventory = inventory;
  }

  void noteVersion(Item item, int number, String id) {
    versionIds.put(new Pin(item.label(), number), id);
  }

  ObjectNode withIds(ObjectNode json) {
    return References.map(json, this::idOf);
  }

  private String idOf(Field field, String text) {
    Target target = Target.parse(field, text, label -> inventory.find(label).isPresent());
    Entry own = inventory.find(target.label()).orElse(null);
    if (own == null && References.isId(text)) {
      return text;
    }
    if (own == null && field.kind() == Kind.BACKEND) {
      return sharedBackend(text);
    }
    if (own == null) {
      throw target.missing();
    }
    if (target.version() == null && !field.pins()) {
      return own.id();
    }
    String version =
        target.version() == null
            ? inventory.entity(own).currentVersionId()
            : versionIds.get(new Pin(target.label(), target.version()));
    if (version == null) {
      throw target.missing();
    }
    return version;
  }

  private String sharedBackend(String name) {
    List<Entity> named = inventory.backendsNamed(name);
    if (named.size() != 1) {
      throw SqlibException.invalid(
          named.isEmpty()
              ? "The server has no backend '"
                  + name
                  + "'. Create it, or name another with --backend."
              : "Several backends are named '"
                  + name
                  + "'. Rename one, or give an id to --backend.");
    }
    return named.get(0).id();
  }
}
