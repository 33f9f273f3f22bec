package org.sqlib.auth;

import com.fasterxml.jackson.databind.node.ObjectNode;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.MediaType;
import org.sqlib.auth.AuthSettings.Oidc;
import org.sqlib.json.Json;
import org.sqlib.spi.ErrorCode;
import org.sqlib.spi.SqlibException;

/**
 * RFC 9728: tells a client where to sign in. Every well-formed slug has a document, so that none
 * gives away which libraries exist.
 */
@Path(ResourceMetadata.PATH)
@Produces(MediaType.APPLICATION_JSON)
public final class ResourceMetadata {
  static final String PATH = "/.well-known/oauth-protected-resource";

  private final Oidc settings;
  private final String authorizationServer;

  public ResourceMetadata(Oidc settings, boolean proxied) {
    this.settings = settings;
    this.authorizationServer = proxied ? settings.resource().base() : settings.issuer();
  }

  /** For clients that look only at the root. */
  @GET
  public String root() {
    return of("mcp");
  }

  @GET
  @Path("{endpoint: .+}")
  public String of(@PathParam("endpoint") String endpoint) {
    if (!PublicUrls.isMcpPath("/" + endpoint)) {
      throw new SqlibException(
          ErrorCode.NOT_FOUND, "There is metadata only for /mcp and /mcp/{slug}.");
    }
    ObjectNode document = Json.object();
    document.put("resource", settings.resource().base() + "/" + endpoint);
    document.put("resource_name", "sqlib");
    document.putArray("authorization_servers").add(authorizationServer);
    document.putArray("bearer_methods_supported").add("header");
    if (!settings.scopes().isEmpty()) {
      document.set("scopes_supported", Json.tree(settings.scopes()));
    }
    return Json.write(document);
  }
}
