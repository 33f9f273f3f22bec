package org.sqlib.server;

import io.dropwizard.util.DataSize;
import io.dropwizard.util.Duration;
import io.dropwizard.validation.MinDataSize;
import io.dropwizard.validation.MinDuration;
import jakarta.validation.constraints.Min;
import jakarta.validation.constraints.NotNull;
import java.util.concurrent.TimeUnit;
import org.sqlib.execution.RunLimits;

/** The {@code limits} section of the configuration. */
public final class Limits {
  @NotNull
  @MinDuration(value = 1, unit = TimeUnit.MILLISECONDS)
  public Duration runTimeout = Duration.seconds(60);

  @NotNull public Duration slowRun = Duration.seconds(5);

  @Min(1)
  public int concurrentRuns = 32;

  @Min(0)
  public int queuedRuns = 128;

  @NotNull
  @MinDataSize(1)
  public DataSize requestSize = DataSize.mebibytes(16);

  @NotNull
  @MinDataSize(1)
  public DataSize uploadSize = DataSize.gibibytes(2);

  @Min(1)
  public long graphTriples = 20_000_000;

  @Min(0)
  public long ruleTriples = 10_000_000;

  @NotNull
  @MinDataSize(1)
  public DataSize ruleMemory = DataSize.bytes(Runtime.getRuntime().maxMemory() / 4);

  @Min(1)
  public int argumentRows = 200_000;

  /** The rows or triples of one step of a group, or one case of a test. */
  @Min(1)
  public int heldRows = 1_000_000;

  /** The rows or triples of any one result. */
  @Min(1)
  public long resultRows = 100_000_000;

  RunLimits forRuns() {
    return new RunLimits(
        runTimeout.toJavaDuration(),
        concurrentRuns,
        queuedRuns,
        slowRun.toJavaDuration(),
        resultRows);
  }
}
