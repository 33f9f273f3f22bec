package org.sqlib.server;

import java.net.URI;
import java.util.List;

/** One part of the product, wired in steps. Every feature finishes a step before the next step. */
interface Feature {
  /** Adds kinds, operations and hooks. */
  default void install(Services services) {}

  /** Does start-up work, with every kind and operation in place. */
  default void start(Services services) {}

  /** Adds servlets and Jersey resources. The stdio command skips this. */
  default void serve(Services services, Web web) {}

  /** Lines to print once the server answers at {@code base}, which has no trailing slash. */
  default List<String> announce(Services services, URI base) {
    return List.of();
  }
}
