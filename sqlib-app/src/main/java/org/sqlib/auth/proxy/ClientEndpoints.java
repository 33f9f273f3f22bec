package org.sqlib.auth.proxy;

import com.fasterxml.jackson.databind.node.ObjectNode;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.core.Response;
import java.io.InputStream;
import java.util.function.Supplier;
import org.sqlib.json.Json;
import org.sqlib.spi.SqlibException;

/** What a client calls itself: registration and the token endpoint. */
@Path("/oauth")
public final class ClientEndpoints {
  private final Clients clients;
  private final TokenExchange tokens;

  ClientEndpoints(Clients clients, TokenExchange tokens) {
    this.clients = clients;
    this.tokens = tokens;
  }

  @POST
  @Path("register")
  public Response register(InputStream body) {
    return answer(201, () -> clients.register(Bodies.json(body)));
  }

  @POST
  @Path("token")
  public Response token(InputStream body) {
    return answer(200, () -> tokens.exchange(Bodies.form(body)));
  }

  private static Response answer(int status, Supplier<ObjectNode> step) {
    try {
      return json(status, step.get());
    } catch (OAuthError e) {
      return error(e.status(), e.code(), e.description());
    } catch (SqlibException e) {
      // Not invalid_grant, on which a client would throw its refresh token away.
      return error(e.code().status(), "temporarily_unavailable", e.detail());
    }
  }

  private static Response error(int status, String code, String description) {
    return json(status, Json.object().put("error", code).put("error_description", description));
  }

  private static Response json(int status, ObjectNode body) {
    return Response.status(status)
        .type(MediaType.APPLICATION_JSON)
        .header("Cache-Control", "no-store")
        .entity(Json.write(body))
        .build();
  }
}
