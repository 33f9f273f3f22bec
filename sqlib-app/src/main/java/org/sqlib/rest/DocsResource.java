package org.sqlib.rest;

import com.google.common.base.Suppliers;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.core.Response;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Properties;
import java.util.function.Supplier;
import org.sqlib.json.Json;
import org.sqlib.operation.Operation;

/** The OpenAPI document, and a page that browses it. */
@Path("/")
public final class DocsResource {
  private static final String DOCS_POLICY =
      "default-src 'self'; img-src 'self' data:; style-src 'self' 'unsafe-inline'; frame-ancestors 'none'";

  private final Supplier<String> openApi;

  public DocsResource(
      List<Operation> operations, List<OpenApi.OtherRoute> otherRoutes, String version) {
    this.openApi =
        Suppliers.memoize(() -> Json.write(OpenApi.describe(operations, otherRoutes, version)));
  }

  @GET
  @Path("openapi.json")
  @Produces(MediaType.APPLICATION_JSON)
  public String openApi() {
    return openApi.get();
  }

  @GET
  @Path("docs")
  @Produces("text/html;charset=utf-8")
  public Response docs() {
    return Response.ok(DocsResource.class.getResourceAsStream("docs.html"))
        .header("Content-Security-Policy", DOCS_POLICY)
        .build();
  }

  @GET
  @Path("docs/start.js")
  @Produces("text/javascript")
  public Response docsScript() {
    return Response.ok(DocsResource.class.getResourceAsStream("docs.js")).build();
  }

  @GET
  @Path("docs/swagger-ui.js")
  @Produces("text/javascript;charset=utf-8")
  public Response swaggerScript() throws IOException {
    return swaggerFile("swagger-ui-bundle.js");
  }

  @GET
  @Path("docs/swagger-ui.css")
  @Produces("text/css;charset=utf-8")
  public Response swaggerStyle() throws IOException {
    return swaggerFile("swagger-ui.css");
  }

  private static Response swaggerFile(String name) throws IOException {
    var webjar = new Properties();
    try (InputStream in =
        DocsResource.class.getResourceAsStream(
            "/META-INF/maven/org.webjars/swagger-ui/pom.properties")) {
      webjar.load(in);
    }
    String folder = "/META-INF/resources/webjars/swagger-ui/" + webjar.getProperty("version");
    return Response.ok(DocsResource.class.getResourceAsStream(folder + "/" + name)).build();
  }
}
