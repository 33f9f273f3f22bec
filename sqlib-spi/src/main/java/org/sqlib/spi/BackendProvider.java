package org.sqlib.spi;

import java.util.Set;

/**
 * A kind of backend, found by {@link java.util.ServiceLoader}.
 *
 * @param <S> a record that a backend's {@code config} is read into; a component that is not {@code
 *     Nullable} is required
 */
public interface BackendProvider<S> {
  /** The {@code backendType} that selects this provider. */
  String type();

  Class<S> settingsType();

  /** Opens a backend. It is opened again when its settings or the data it reads change. */
  Backend open(S settings, BackendContext context);

  /** Refuses settings that must not be saved, without opening or contacting anything. */
  default void check(S settings, BackendContext context) {}

  /** The ids of the data graphs and rule sets that {@link #open} will read. */
  default Set<String> references(S settings) {
    return Set.of();
  }

  /**
   * Whether a backend of this type can reach nothing but its {@link #references}. Only then may
   * someone who is not an administrator create one.
   */
  default boolean isConfined() {
    return false;
  }
}
