package org.sqlib.discovery.schema;

import com.google.common.util.concurrent.ThreadFactoryBuilder;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.sqlib.operation.Problem;
import org.sqlib.store.Store;

/** Background work on a backend. One replica runs a job, and every replica shows its progress. */
public final class Jobs implements AutoCloseable {
  /** Told how far a job has come. */
  public interface Progress {
    void report(int done, int total);
  }

  /** {@code state} is running, done or failed. */
  public record Status(String state, int done, int total, @Nullable String error) {}

  /** A job that has been silent for this long died with its process. */
  private static final String ABANDONED = "updated_at < now() - interval '5 minutes'";

  private final Store store;
  private final ExecutorService threads =
      Executors.newCachedThreadPool(
          new ThreadFactoryBuilder().setDaemon(true).setNameFormat("sqlib-job-%d").build());

  public Jobs(Store store) {
    this.store = store;
  }

  /** Starts the job, unless it is running or ended less than {@code rest} ago. */
  public Status start(String backendId, String kind, Duration rest, Consumer<Progress> work) {
    int claimed =
        store.read(
            handle ->
                handle.execute(
                    """
                    INSERT INTO discovery_job AS job (backend_id, kind, state) VALUES (?, ?, 'running')
                    ON CONFLICT (backend_id, kind) DO UPDATE
                    SET state = 'running', done = 0, total = 0, error = NULL, updated_at = now()
                    WHERE CASE WHEN job.state = 'running' THEN job.%s
                               ELSE job.updated_at <= now() - ? * interval '1 millisecond' END"""
                        .formatted(ABANDONED),
                    backendId,
                    kind,
                    rest.toMillis()));
    Status status = status(backendId, kind).orElseThrow();
    if (claimed > 0) {
      threads.execute(() -> run(backendId, kind, work));
    }
    return status;
  }

  public Optional<Status> status(String backendId, String kind) {
    return store.read(
        handle ->
            handle
                .select(
                    "SELECT *, state = 'running' AND "
                        + ABANDONED
                        + " AS dead FROM discovery_job WHERE backend_id = ? AND kind = ?",
                    backendId,
                    kind)
                .map(
                    (row, unused) ->
                        new Status(
                            row.getBoolean("dead") ? "failed" : row.getString("state"),
                            row.getInt("done"),
                            row.getInt("total"),
                            row.getBoolean("dead")
                                ? "Its server stopped."
                                : row.getString("error")))
                .findOne());
  }

  private void run(String backendId, String kind, Consumer<Progress> work) {
    try {
      work.accept((done, total) -> set(backendId, kind, "done = ?, total = ?", done, total));
      set(backendId, kind, "state = ?, error = ?", "done", null);
    } catch (RuntimeException e) {
      String detail = Problem.of(e).body().path("detail").asText().replace('\0', ' ');
      set(backendId, kind, "state = ?, error = ?", "failed", detail);
    }
  }

  private void set(
      String backendId, String kind, String two, Object first, @Nullable Object second) {
    store.read(
        handle ->
            handle.execute(
                "UPDATE discovery_job SET "
                    + two
                    + ", updated_at = now() WHERE backend_id = ? AND kind = ?",
                first,
                second,
                backendId,
                kind));
  }

  @Override
  public void close() {
    threads.shutdownNow();
  }
}
