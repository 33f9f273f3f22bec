package org.sqlib.auth;

import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.sqlib.Api;
import org.sqlib.TestServer;

/** A server that requires sign-in, with its identity provider. Its public URL is only a name. */
public final class Site {
  public static final String ORIGIN = "https://sqlib.test";
  public static final String RESOURCE = ORIGIN + "/mcp";
  public static final String ADMIN_KEY = "the-first-administrators-key-0123456789";
  public static final String PEOPLE =
      """
      @prefix : <urn:x:> .
      :ada a :Person ; :name "Ada" ; :tenant "acme" .
      :bob :name "Bob" ; :tenant "zenith" .
      """;
  public static final String NAMES = "SELECT ?name { ?person <urn:x:name> ?name } ORDER BY ?name";

  private static Site shared;

  public final FakeIssuer issuer = new FakeIssuer(RESOURCE);
  public final TestServer server = settings(issuer).start();
  public final Api admin = server.api().bearing(ADMIN_KEY);

  /** A library with data, a default backend on that data, and a query. */
  public record Library(String id, String slug, String graph, String backend, String query) {}

  /** Someone who has signed in, and holds only what they are then given. */
  public record User(String subject, String token, Api api) {}

  public static synchronized Site shared() {
    if (shared == null) {
      shared = new Site();
    }
    return shared;
  }

  public static TestServer.Builder settings(FakeIssuer issuer) {
    return TestServer.builder()
        .env("SQLIB_AUTH_MODE", "required")
        .env("SQLIB_ADMIN_KEY", ADMIN_KEY)
        .env("SQLIB_AUTH_ISSUER", issuer.url())
        .env("SQLIB_AUTH_RESOURCE", RESOURCE)
        .env("SQLIB_AUTH_ADMIN_GROUPS", "operators");
  }

  public static Library library(Api admin, String name) {
    String slug = "l" + UUID.randomUUID().toString().substring(0, 8);
    String id = admin.create("/libraries", Map.of("name", name, "slug", slug));
    String graph = admin.dataGraph(id, PEOPLE);
    String backend = admin.memoryBackend(graph);
    admin.put("/libraries/" + id, Map.of("defaultBackend", backend)).expect(200);
    return new Library(id, slug, graph, backend, admin.query(id, name, NAMES));
  }

  public Library library() {
    return library(admin, "people");
  }

  public User user() {
    return user(Map.of());
  }

  public User user(Map<String, Object> claims) {
    String sub = UUID.randomUUID().toString();
    var token = issuer.claims(sub);
    claims.forEach(token::claim);
    String signed = issuer.sign(token);
    return new User("user:" + sub, signed, server.api().bearing(signed));
  }

  public String grant(String subject, Library library, String... rights) {
    return admin.create(
        "/grants", Map.of("subject", subject, "libraryId", library.id(), "rights", rights));
  }

  /** A {@code :saved} right covers the backend's own library. */
  public String grantBackend(String subject, Library library, String right) {
    List<String> covered = right.endsWith(":saved") ? List.of(library.id()) : List.of();
    return admin.create(
        "/grants",
        Map.of(
            "subject",
            subject,
            "backendId",
            library.backend(),
            "rights",
            List.of(right),
            "libraries",
            covered));
  }
}
