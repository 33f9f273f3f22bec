package org.sqlib.server;

import io.dropwizard.core.server.DefaultServerFactory;
import io.dropwizard.core.server.SimpleServerFactory;
import io.dropwizard.jetty.ConnectorFactory;
import io.dropwizard.jetty.HttpConnectorFactory;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.sqlib.spi.SqlibException;

/** Keeps a server that checks nobody's identity off the network. */
final class Listeners {
  private Listeners() {}

  static void refuseOpenDoor(SqlibConfiguration configuration) {
    if (configuration.auth().enforced() || configuration.allowsAnyoneOnTheNetwork()) {
      return;
    }
    for (ConnectorFactory connector : applicationConnectors(configuration)) {
      if (connector instanceof HttpConnectorFactory http && !isLoopback(http.getBindHost())) {
        throw SqlibException.invalid(
            "Without sign-in, anyone who can reach %s could read and change everything. Set SQLIB_AUTH_MODE=required, listen on 127.0.0.1, or accept that with SQLIB_ALLOW_ANYONE_ON_THE_NETWORK=true."
                .formatted(Objects.requireNonNullElse(http.getBindHost(), "this machine")));
      }
    }
  }

  private static List<ConnectorFactory> applicationConnectors(SqlibConfiguration configuration) {
    return configuration.getServerFactory() instanceof SimpleServerFactory simple
        ? List.of(simple.getConnector())
        : ((DefaultServerFactory) configuration.getServerFactory()).getApplicationConnectors();
  }

  private static boolean isLoopback(@Nullable String host) {
    try {
      return host != null && !host.isBlank() && InetAddress.getByName(host).isLoopbackAddress();
    } catch (UnknownHostException e) {
      throw SqlibException.invalid("HTTP_HOST is '" + host + "', which is no known address.");
    }
  }
}
