package org.sqlib.bundle;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.sqlib.Api;
import org.sqlib.TestServer;
import org.sqlib.json.Json;
import org.sqlib.spi.kit.Prerequisites;

class BundleAccessTest {
  private static final String ADMIN_KEY = "k".repeat(40);

  @Test
  void aPushOrExportGoesNoFurtherThanTheCallersGrants() throws IOException {
    try (TestServer server =
        TestServer.builder()
            .env("SQLIB_AUTH_MODE", "required")
            .env("SQLIB_ADMIN_KEY", ADMIN_KEY)
            .start()) {
      Api admin = server.api().bearing(ADMIN_KEY);
      Bundle cities = Folder.read(Prerequisites.checkout().resolve("examples/cities")).whole();
      admin.post("/libraries/push", PushRequest.of(cities)).expect(200);
      Api runner = holderOf(admin, "execute");
      Api reader = holderOf(admin, "read");
      Api writer = holderOf(admin, "read", "write");

      runner.get("/libraries/cities/export").problem(403);
      reader.post("/libraries/push", PushRequest.of(cities)).problem(403);
      writer.post("/libraries/push", PushRequest.of(cities.withSlug("another"))).problem(403);

      JsonNode export = writer.get("/libraries/cities/export").expect(200).json();
      assertThat(export.toString()).doesNotContain("jena-memory", "defaultBackend");
      Map<String, ?> pruning = Map.of("bundle", export, "prune", true);
      assertThat(writer.post("/libraries/push", pruning).expect(200).json().get("changes"))
          .isEmpty();
      ((ObjectNode) export.get("library")).put("name", "Renamed");
      writer.post("/libraries/push", Map.of("bundle", export, "force", true)).problem(403);

      // The usual case in CI: a key that can write pushes the folder that an administrator set up.
      JsonNode edited = Json.parse(Json.write(cities).replace("Each country", "Every country"));
      writer.post("/libraries/push", Map.of("bundle", edited)).expect(200);
      JsonNode later =
          Json.parse(Json.write(edited).replace("in memory", "in RAM").replace("A few", "Some"));
      assertThat(writer.post("/libraries/push", Map.of("bundle", later)).status()).isIn(403, 404);
      admin.post("/libraries/push", Map.of("bundle", later)).expect(200);
      assertThat(admin.get("/backends").json().get("total").asInt()).isEqualTo(1);
      assertThat(admin.get("/tools/cities/by-country?country=Kenya").column("city"))
          .contains("Nairobi");
    }
  }

  private static Api holderOf(Api admin, String... rights) {
    JsonNode key = admin.post("/keys", Map.of("name", String.join(" ", rights))).expect(201).json();
    admin
        .post(
            "/grants",
            Map.of("subject", key.get("subject"), "libraryId", "cities", "rights", List.of(rights)))
        .expect(201);
    return admin.bearing(key.get("secret").asText());
  }
}
