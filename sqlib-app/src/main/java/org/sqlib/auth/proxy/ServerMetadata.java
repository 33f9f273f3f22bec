package org.sqlib.auth.proxy;

import com.fasterxml.jackson.databind.node.ObjectNode;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.MediaType;
import java.util.List;
import org.sqlib.json.Json;

/** RFC 8414: the proxy's endpoints and what they support. */
@Path("/.well-known/oauth-authorization-server")
public final class ServerMetadata {
  private final String document;

  ServerMetadata(String base, List<String> scopes) {
    ObjectNode metadata = Json.object();
    metadata.put("issuer", base);
    metadata.put("authorization_endpoint", base + "/oauth/authorize");
    metadata.put("token_endpoint", base + "/oauth/token");
    metadata.put("registration_endpoint", base + "/oauth/register");
    metadata.set("scopes_supported", Json.tree(scopes));
    metadata.putArray("response_types_supported").add("code");
    metadata.putArray("response_modes_supported").add("query");
    metadata.set("grant_types_supported", Json.tree(Clients.GRANT_TYPES));
    metadata.putArray("token_endpoint_auth_methods_supported").add("none");
    metadata.putArray("code_challenge_methods_supported").add("S256");
    metadata.put("client_id_metadata_document_supported", true);
    metadata.put("authorization_response_iss_parameter_supported", true);
    this.document = Json.write(metadata);
  }

  @GET
  @Produces(MediaType.APPLICATION_JSON)
  public String get() {
    return document;
  }
}
