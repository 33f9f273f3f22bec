package org.sqlib.plugin.remote;

import java.net.URI;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.sqlib.spi.Backend;
import org.sqlib.spi.BackendContext;
import org.sqlib.spi.BackendProvider;
import org.sqlib.spi.Description;
import org.sqlib.spi.OperatorConfigured;

/** Provides {@code sparql-remote}. */
public final class RemoteProvider
    implements BackendProvider<RemoteProvider.Settings>, OperatorConfigured {
  /** A backend's {@code config}. */
  public record Settings(
      @Description("The http or https URL that takes queries") String queryEndpoint,
      @Description("The URL that takes updates; without it the backend only reads")
          @Nullable String updateEndpoint,
      @Description("The name of a credential in config.yml") @Nullable String credential,
      @Description("Parameters sent with every request, such as infer or timeout")
          @Nullable Map<String, Object> params) {}

  @Override
  public String type() {
    return "sparql-remote";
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
    Endpoints.of(settings, Destinations.of(settings.credential(), context));
  }

  @Override
  public Backend open(Settings settings, BackendContext context) {
    Destinations destinations = Destinations.of(settings.credential(), context);
    Endpoints endpoints = Endpoints.of(settings, destinations);
    return new RemoteBackend(endpoints, new ProtocolClient(destinations));
  }

  /** Settings that have been checked. */
  record Endpoints(URI query, @Nullable URI update, List<Parameter> parameters) {
    static Endpoints of(Settings settings, Destinations destinations) {
      String update = settings.updateEndpoint();
      return new Endpoints(
          destinations.admit("queryEndpoint", settings.queryEndpoint()),
          update == null ? null : destinations.admit("updateEndpoint", update),
          Parameter.listOf(settings.params()));
    }
  }
}
