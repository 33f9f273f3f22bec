package org.sqlib.server;

import org.sqlib.patch.PatchOperations;
import org.sqlib.patch.Patches;

/** Previewing, applying and reverting updates. */
final class PatchFeature implements Feature {
  @Override
  public void install(Services services) {
    Patches patches =
        new Patches(
            services.database().jdbi(), services.savedQueries, services.places, services.gate);
    services.add(
        new PatchOperations(
                patches,
                services.savedQueries,
                services.texts,
                services.places,
                services.runner,
                services.argumentSetKind)
            .operations());
  }
}
