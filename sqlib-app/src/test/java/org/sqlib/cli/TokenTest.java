package org.sqlib.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.sqlib.TestServer;

class TokenTest {
  private static final String KEY = "t".repeat(40);

  @TempDir Path scratch;

  @Test
  void theTokenComesFromTheEnvironmentAndIsNeverShown() throws Exception {
    Command.write(scratch, "guarded/queries/q.rq", "ASK {}");
    try (TestServer server =
        TestServer.builder()
            .env("SQLIB_AUTH_MODE", "required")
            .env("SQLIB_ADMIN_KEY", KEY)
            .start()) {
      assertThat(push(server, "").expect(1).err()).contains("Set SQLIB_TOKEN");
      assertThat(push(server, "w".repeat(40)).expect(1).err())
          .contains("SQLIB_TOKEN")
          .doesNotContain("www");
      assertThat(push(server, "Bearer " + KEY).expect(1).err())
          .contains("the token alone")
          .doesNotContain(KEY);
      assertThat(push(server, KEY + "\r\n").expect(0).out()).contains("created query q");
      server.api().bearing(KEY).get("/libraries/guarded").expect(200);
    }
  }

  private Command push(TestServer server, String token) throws IOException, InterruptedException {
    return Command.spawned(
        Map.of("SQLIB_TOKEN", token),
        scratch,
        "push",
        scratch.resolve("guarded"),
        "--url",
        server.base());
  }
}
