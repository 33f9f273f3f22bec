package org.sqlib.plugins;

import java.util.Optional;
import java.util.Set;
import org.sqlib.spi.Backend;
import org.sqlib.spi.BackendContext;
import org.sqlib.spi.BackendProvider;
import org.sqlib.spi.OperatorConfigured;

/** Calls a provider with its plugin's class loader as the context class loader. */
final class IsolatedProvider<S> implements BackendProvider<S> {
  private final BackendProvider<S> provider;
  private final PluginClassLoader loader;
  private final String type;
  private final Class<S> settingsType;
  private final boolean confined;

  IsolatedProvider(BackendProvider<S> provider, PluginClassLoader loader) {
    this.provider = provider;
    this.loader = loader;
    type = loader.call(provider::type);
    settingsType = loader.call(provider::settingsType);
    confined = loader.call(provider::isConfined);
  }

  Optional<OperatorConfigured> operatorConfigured() {
    return provider instanceof OperatorConfigured configured
        ? Optional.of(configured)
        : Optional.empty();
  }

  @Override
  public String type() {
    return type;
  }

  @Override
  public Class<S> settingsType() {
    return settingsType;
  }

  @Override
  public boolean isConfined() {
    return confined;
  }

  @Override
  public Backend open(S settings, BackendContext context) {
    return new IsolatedBackend(loader.call(() -> provider.open(settings, context)), loader);
  }

  @Override
  public void check(S settings, BackendContext context) {
    loader.run(() -> provider.check(settings, context));
  }

  @Override
  public Set<String> references(S settings) {
    return loader.call(() -> provider.references(settings));
  }
}
