package org.sqlib.discovery;

import static org.awaitility.Awaitility.await;

import java.time.Duration;
import org.sqlib.Api;

/** Waits for a backend's {@code profiling} or {@code summarizing}. */
final class BackgroundJobs {
  private BackgroundJobs() {}

  static void awaitDone(Api api, String backend, String job) {
    await()
        .atMost(Duration.ofMinutes(1))
        .until(
            () ->
                api.get("/backends/" + backend + "/profile")
                    .json()
                    .at("/" + job + "/state")
                    .asText(),
            "done"::equals);
  }
}
