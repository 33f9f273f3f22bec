package org.sqlib.backend;

import java.util.Set;
import java.util.function.Function;
import org.sqlib.spi.Backend;
import org.sqlib.spi.BackendContext;
import org.sqlib.spi.BackendProvider;

/** A plugin with one backend's settings, not yet opened. */
public final class ConfiguredBackend<S> {
  /** The kinds of entity that a backend can be filled from. */
  public static final Set<String> SOURCE_KINDS = Set.of("data-graph", "rule-set");

  private final BackendProvider<S> provider;
  private final S settings;
  private final Function<Sources, BackendContext> context;

  ConfiguredBackend(
      BackendProvider<S> provider, S settings, Function<Sources, BackendContext> context) {
    this.provider = provider;
    this.settings = settings;
    this.context = context;
  }

  public void check() {
    provider.check(settings, context.apply(Sources.NONE));
  }

  public Set<String> references() {
    return provider.references(settings);
  }

  public Backend open(Sources sources) {
    return provider.open(settings, context.apply(sources));
  }
}
