package org.sqlib.audit;

import com.google.common.util.concurrent.ThreadFactoryBuilder;
import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Writes counted runs every second and at shutdown, and deletes entries that are past their time.
 */
public final class AuditUpkeep implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(AuditUpkeep.class);

  private final RunAudit runs;
  private final ScheduledExecutorService threads =
      Executors.newScheduledThreadPool(
          2, new ThreadFactoryBuilder().setNameFormat("sqlib-audit-%d").setDaemon(true).build());

  /** With {@code keptDays} 0, nothing is deleted. */
  @SuppressWarnings("FutureReturnValueIgnored") // Both tasks log their own failures.
  public AuditUpkeep(AuditLog log, RunAudit runs, int keptDays) {
    this.runs = runs;
    threads.scheduleWithFixedDelay(runs::flush, 1, 1, TimeUnit.SECONDS);
    if (keptDays > 0) {
      threads.scheduleWithFixedDelay(() -> prune(log, keptDays), 0, 1, TimeUnit.HOURS);
    }
  }

  private static void prune(AuditLog log, int keptDays) {
    try {
      log.deleteBefore(Instant.now().minus(Duration.ofDays(keptDays)));
    } catch (RuntimeException e) {
      LOG.warn("Cannot delete old audit entries: {}", e.getMessage());
    }
  }

  @Override
  public void close() {
    threads.shutdown();
    runs.flush();
  }
}
