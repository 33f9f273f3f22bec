package org.sqlib.plugin.remote;

import java.net.URI;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.sqlib.spi.BackendContext;
import org.sqlib.spi.SqlibException;

/** Where the operator lets one backend's requests, and its credential, go. */
public final class Destinations {
  private final String backendName;
  private final OperatorSettings operator;
  private final @Nullable Credential credential;
  private final List<URI> credentialScopes;

  private Destinations(
      String backendName, OperatorSettings operator, @Nullable Credential credential) {
    this.backendName = backendName;
    this.operator = operator;
    this.credential = credential;
    credentialScopes =
        credential == null ? List.of() : credential.urls().stream().map(URI::create).toList();
  }

  public static Destinations of(@Nullable String credentialName, BackendContext context) {
    OperatorSettings operator =
        context
            .operatorSettings(OperatorSettings.SECTION, OperatorSettings.class)
            .orElse(OperatorSettings.NONE);
    Map<String, Credential> known = operator.credentials();
    Credential credential =
        credentialName == null || known == null ? null : known.get(credentialName);
    if (credentialName != null && credential == null) {
      // The name is not repeated: a secret is often pasted here by mistake.
      throw SqlibException.invalid(
          "credential must be one of the names under plugins.settings.remote.credentials in"
              + " config.yml.");
    }
    return new Destinations(context.name(), operator, credential);
  }

  /** Reads a URL from a backend's settings, refusing one that the operator does not allow. */
  public URI admit(String field, String text) {
    URI url = Urls.parse(field, text);
    if (operator.allowedHosts() != null && !isListed(url)) {
      throw SqlibException.invalid(
          "%s names the host %s, which is not in plugins.settings.remote.allowedHosts in config.yml."
              .formatted(field, Urls.host(url)));
    }
    if (credential != null && !takesCredential(url)) {
      throw SqlibException.invalid(
          "The credential may not be sent to %s. Use a URL under its urls in config.yml."
              .formatted(field));
    }
    return url;
  }

  boolean takesCredential(URI url) {
    for (URI scope : credentialScopes) {
      if (Urls.isWithin(url, scope)) {
        return true;
      }
    }
    return false;
  }

  /** A store may not steer requests to a server that the operator has never named. */
  boolean allowsRedirect(URI from, URI to) {
    if (Urls.isSecure(from) && !Urls.isSecure(to)) {
      return false;
    }
    if (operator.allowedHosts() != null) {
      return isListed(to);
    }
    boolean upgrade =
        Urls.host(from).equals(Urls.host(to)) && Urls.isSecure(to) && Urls.port(to) == 443;
    return upgrade || Urls.sameOrigin(from, to);
  }

  String backendName() {
    return backendName;
  }

  OperatorSettings operator() {
    return operator;
  }

  @Nullable Credential credential() {
    return credential;
  }

  private boolean isListed(URI url) {
    List<String> hosts = operator.allowedHosts();
    return hosts != null && Urls.matchesAny(hosts, Urls.host(url), Urls.port(url));
  }
}
