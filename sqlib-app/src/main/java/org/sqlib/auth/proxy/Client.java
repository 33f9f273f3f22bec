package org.sqlib.auth.proxy;

import com.fasterxml.jackson.databind.JsonNode;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.sqlib.auth.Urls;

/** A public OAuth client, as it describes itself. */
record Client(String name, List<String> redirectUris) {
  private static final int MAX_NAME_LENGTH = 100;
  private static final int MAX_URI_LENGTH = 500;

  /** Reads a registration request or a metadata document. */
  static Client describedBy(JsonNode metadata) {
    List<String> redirectUris = new ArrayList<>();
    JsonNode listed = metadata.path("redirect_uris");
    listed.forEach(uri -> redirectUris.add(uri.asText()));
    if (!listed.isArray() || listed.isEmpty()) {
      throw new OAuthError("invalid_redirect_uri", "redirect_uris must list at least one URL.");
    }
    // Control and direction characters could make the consent page say something else.
    String name = metadata.path("client_name").asText("").replaceAll("\\p{C}", "").strip();
    if (name.length() > MAX_NAME_LENGTH) {
      throw new OAuthError(
          "invalid_client_metadata",
          "client_name must be at most " + MAX_NAME_LENGTH + " characters.");
    }
    return new Client(name.isEmpty() ? "An unnamed client" : name, List.copyOf(redirectUris));
  }

  /** Empty unless a code may be sent to this address. */
  static Optional<URI> safeRedirect(String text) {
    if (text.length() > MAX_URI_LENGTH || !text.matches("[!-~]+")) {
      return Optional.empty();
    }
    try {
      return Optional.of(new URI(text)).filter(Urls::isProtected);
    } catch (URISyntaxException e) {
      return Optional.empty();
    }
  }

  /** Exact, except that a program on the user's machine may listen on any port (RFC 8252). */
  boolean redirectsTo(String requested) {
    Optional<URI> target = safeRedirect(requested);
    return target.isPresent()
        && (redirectUris.contains(requested)
            || redirectUris.stream()
                .flatMap(registered -> safeRedirect(registered).stream())
                .anyMatch(registered -> differsOnlyInLoopbackPort(registered, target.get())));
  }

  private static boolean differsOnlyInLoopbackPort(URI registered, URI requested) {
    return Urls.isLoopback(registered)
        && registered.getScheme().equals(requested.getScheme())
        && registered.getHost().equals(requested.getHost())
        && registered.getRawPath().equals(requested.getRawPath())
        && Objects.equals(registered.getRawQuery(), requested.getRawQuery());
  }
}
