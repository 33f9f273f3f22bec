package org.sqlib.plugin.remote;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * {@code plugins.settings.remote} in {@code config.yml}: what only the operator may decide.
 *
 * @param allowedHosts when present, the only hosts that a backend may name
 * @param contact an address for the User-Agent, which public endpoints ask for
 */
public record OperatorSettings(
    @Nullable Map<String, Credential> credentials,
    @Nullable List<String> allowedHosts,
    @Nullable TrustStore trustStore,
    @Nullable Proxy proxy,
    @Nullable String contact) {

  public static final String SECTION = "remote";

  static final OperatorSettings NONE = new OperatorSettings(null, null, null, null, null);

  /** A PEM file of certificates, or a PKCS12 or JKS store, trusted in place of the JDK's own. */
  public record TrustStore(String path, @Nullable String password) {
    @Override
    public String toString() {
      return "TrustStore[" + path + "]";
    }
  }

  /** An HTTP proxy for every host that {@code bypass} does not list. */
  public record Proxy(
      String host,
      int port,
      @Nullable String username,
      @Nullable String password,
      @Nullable List<String> bypass) {
    @Override
    public String toString() {
      return "Proxy[" + host + ":" + port + "]";
    }
  }
}
