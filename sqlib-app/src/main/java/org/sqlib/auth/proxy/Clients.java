package org.sqlib.auth.proxy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import org.sqlib.auth.Sealer;
import org.sqlib.auth.Secret;
import org.sqlib.json.Json;

/** Finds a client by its id, which is the URL of its metadata or its own sealed registration. */
final class Clients {
  static final List<String> GRANT_TYPES = List.of("authorization_code", "refresh_token");

  private static final Duration REGISTRATION_LIFETIME = Duration.ofDays(365);

  /** The id travels in a URL, and holds all of them. */
  private static final int MAX_REDIRECT_CHARACTERS = 1500;

  private final Sealer<Client> registrations;
  private final ClientDocuments documents;
  private final Clock clock;

  Clients(Secret secretKey, ClientDocuments documents, Clock clock) {
    this.registrations = new Sealer<>(secretKey, "client", Client.class, clock);
    this.documents = documents;
    this.clock = clock;
  }

  /** RFC 7591. Every client is registered as a public one, whatever it asked for. */
  ObjectNode register(JsonNode metadata) {
    Client client = Client.describedBy(metadata);
    if (!client.redirectUris().stream().allMatch(uri -> Client.safeRedirect(uri).isPresent())
        || Json.write(client.redirectUris()).length() > MAX_REDIRECT_CHARACTERS) {
      throw new OAuthError(
          "invalid_redirect_uri",
          "Each redirect URI must be https, or http on loopback, with no fragment and at most 500"
              + " characters; together at most "
              + MAX_REDIRECT_CHARACTERS
              + ".");
    }
    ObjectNode registered = Json.object();
    registered.put(
        "client_id", registrations.seal(client, clock.instant().plus(REGISTRATION_LIFETIME)));
    registered.put("client_id_issued_at", clock.instant().getEpochSecond());
    registered.put("client_name", client.name());
    registered.set("redirect_uris", Json.tree(client.redirectUris()));
    registered.put("token_endpoint_auth_method", "none");
    registered.set("grant_types", Json.tree(GRANT_TYPES));
    registered.putArray("response_types").add("code");
    return registered;
  }

  static boolean isDocumentUrl(String clientId) {
    return clientId.startsWith("https://");
  }

  Client find(String clientId) {
    return isDocumentUrl(clientId) ? documents.get(clientId) : registered(clientId);
  }

  /** Tells a client whose registration has lapsed to register again. Fetches nothing. */
  void requireKnown(String clientId) {
    if (!isDocumentUrl(clientId)) {
      registered(clientId);
    }
  }

  private Client registered(String clientId) {
    return registrations
        .open(clientId)
        .orElseThrow(
            () ->
                new OAuthError(
                    "invalid_client", "The client is unknown or has expired. Register it again."));
  }
}
