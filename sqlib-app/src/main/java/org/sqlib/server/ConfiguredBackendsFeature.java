package org.sqlib.server;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.sqlib.access.Caller;
import org.sqlib.access.Grants;
import org.sqlib.backend.BackendDefinition;
import org.sqlib.json.Json;
import org.sqlib.library.BackendKind;
import org.sqlib.spi.SqlibException;
import org.sqlib.store.Entity;
import org.sqlib.store.EntityFilter;

/** Makes the saved backends match those that {@code config.yml} declares, keeping their ids. */
final class ConfiguredBackendsFeature implements Feature {
  private static final Logger LOG = LoggerFactory.getLogger(ConfiguredBackendsFeature.class);
  private static final Caller CONFIGURATION =
      new Caller(BackendKind.CONFIGURATION, Map.of(), Grants.ALL, false);

  @Override
  public void start(Services services) {
    services.store.change(
        rows -> {
          rows.entities().lockNames("configured backends");
          reconcile(services);
          return true;
        });
  }

  private static void reconcile(Services services) {
    Map<String, Entity> saved = new HashMap<>();
    for (Entity backend : services.store.all(EntityFilter.ofKind(BackendKind.NAMING.kind()))) {
      if (backend.createdBy().equals(BackendKind.CONFIGURATION)) {
        saved.put(backend.name(), backend);
      }
    }
    var names = new HashSet<String>();
    for (BackendDefinition declared : services.configuration.backends()) {
      try {
        if (!names.add(declared.name())) {
          throw SqlibException.invalid("It is declared twice.");
        }
        declare(services, declared, saved.remove(declared.name()));
      } catch (SqlibException e) {
        throw e.in("The backend '" + declared.name() + "' in config.yml");
      }
    }
    // Deleting would lose grants on it whenever a process starts with another configuration.
    for (Entity undeclared : saved.values()) {
      LOG.warn(
          "The backend '{}' is no longer in config.yml; the API can now change or delete it",
          undeclared.name());
    }
  }

  private static void declare(
      Services services, BackendDefinition declared, @Nullable Entity saved) {
    if (saved == null) {
      services.entities.create(CONFIGURATION, services.backendKind, declared);
      return;
    }
    services.backendTypes.configure(declared).check();
    if (!Json.write(declared).equals(Json.write(saved.definition()))) {
      ObjectNode changes = Json.object();
      saved.definition().fieldNames().forEachRemaining(changes::putNull);
      changes.setAll((ObjectNode) Json.tree(declared));
      services.entities.update(CONFIGURATION, services.backendKind, saved.id(), changes, null);
    }
  }
}
