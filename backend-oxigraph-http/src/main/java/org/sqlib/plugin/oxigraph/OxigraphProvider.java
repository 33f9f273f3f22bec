package org.sqlib.plugin.oxigraph;

import org.jspecify.annotations.Nullable;
import org.sqlib.plugin.remote.Destinations;
import org.sqlib.plugin.remote.OperatorSettings;
import org.sqlib.plugin.remote.ProtocolClient;
import org.sqlib.spi.Backend;
import org.sqlib.spi.BackendContext;
import org.sqlib.spi.BackendProvider;
import org.sqlib.spi.Description;
import org.sqlib.spi.OperatorConfigured;

/** Provides {@code oxigraph-http}. */
public final class OxigraphProvider
    implements BackendProvider<OxigraphProvider.Settings>, OperatorConfigured {
  /** A backend's {@code config}. */
  public record Settings(
      @Description("The server's address, without /query") String url,
      @Description("The name of a credential in config.yml") @Nullable String credential,
      @Description("Whether text that names no graph reads all graphs together")
          @Nullable Boolean unionDefaultGraph) {}

  @Override
  public String type() {
    return "oxigraph-http";
  }

  @Override
  public Class<Settings> settingsType() {
    return Settings.class;
  }

  @Override
  public String section() {
    return OperatorSettings.SECTION;
  }

  @Override
  public Class<?> sectionType() {
    return OperatorSettings.class;
  }

  @Override
  public void check(Settings settings, BackendContext context) {
    Routes.under(settings.url(), Destinations.of(settings.credential(), context));
  }

  @Override
  public Backend open(Settings settings, BackendContext context) {
    Destinations destinations = Destinations.of(settings.credential(), context);
    return new OxigraphBackend(
        Routes.under(settings.url(), destinations),
        Boolean.TRUE.equals(settings.unionDefaultGraph()),
        new ProtocolClient(destinations));
  }
}
