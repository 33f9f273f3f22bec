package org.sqlib.mcp;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.google.common.util.concurrent.Uninterruptibles;
import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Deque;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Stream;
import net.thisptr.jackson.jq.JsonQuery;
import org.sqlib.spi.Cancellation;
import org.sqlib.spi.ErrorCode;
import org.sqlib.spi.SqlibException;

/**
 * Runs callers' jq programs in small Java processes with no environment. The interpreter cannot be
 * interrupted and one expression can ask for gigabytes, so only a process bounds it. A process is
 * kept for the next program while programs keep coming.
 */
final class Jq implements AutoCloseable {
  private static final int MAX_PROCESSES = 2;
  private static final int MAX_WAITING = 16;
  private static final int MAX_PROGRAM_LENGTH = 10_000;
  private static final Duration IDLE_TIME = Duration.ofMinutes(5);

  /** One spell of waiting, so that the timer of an earlier spell does not end the process. */
  private record Idle(Process process, long since) {}

  private final McpSettings settings;
  private final Semaphore slots = new Semaphore(MAX_PROCESSES, true);
  private final Deque<Idle> idle = new ConcurrentLinkedDeque<>();

  Jq(McpSettings settings) {
    this.settings = settings;
  }

  JqWorker.Reply run(String program, String input, Shaping shaping, Cancellation cancellation)
      throws IOException {
    if (program.length() > MAX_PROGRAM_LENGTH) {
      throw new SqlibException(
          ErrorCode.TOO_LARGE, "jq_transform takes at most " + MAX_PROGRAM_LENGTH + " characters.");
    }
    Duration timeout = settings.jqTimeout().toJavaDuration();
    if (slots.getQueueLength() >= MAX_WAITING
        || !Uninterruptibles.tryAcquireUninterruptibly(slots, timeout)) {
      throw new SqlibException(
          ErrorCode.OVERLOADED, "Too many jq transforms are running. Try again shortly.");
    }
    try {
      var job = new JqWorker.Job(program, shaping.offset(), shaping.maxBytes(), timeout.toMillis());
      JqWorker.Reply reply = send(job, input, cancellation);
      if (reply.error() != null) {
        throw SqlibException.invalid("jq_transform failed: " + reply.error());
      }
      return reply;
    } finally {
      slots.release();
    }
  }

  private JqWorker.Reply send(JqWorker.Job job, String input, Cancellation cancellation)
      throws IOException {
    Process process = borrow();
    AtomicBoolean borrowed = new AtomicBoolean(true);
    cancellation.onCancel(
        () -> {
          if (borrowed.getAndSet(false)) {
            process.toHandle().destroyForcibly();
          }
        });
    String reply;
    try {
      OutputStream out = process.getOutputStream();
      out.write(Rpc.MAPPER.writeValueAsBytes(job));
      out.write(("\n" + input + "\n").getBytes(UTF_8));
      out.flush();
      reply = process.inputReader(UTF_8).readLine();
    } catch (IOException ended) {
      reply = null;
    }
    if (reply == null) {
      int status = process.onExit().join().exitValue();
      process.destroy();
      cancellation.throwIfCancelled();
      throw failure(status);
    }
    if (borrowed.getAndSet(false)) {
      keep(process);
    }
    cancellation.throwIfCancelled();
    return Rpc.MAPPER.readValue(reply, JqWorker.Reply.class);
  }

  private RuntimeException failure(int exitStatus) {
    return switch (exitStatus) {
      case JqWorker.OUT_OF_TIME ->
          new SqlibException(
              ErrorCode.DEADLINE_EXCEEDED,
              "jq_transform ran for more than " + settings.jqTimeout() + ". Simplify it.");
      case JqWorker.OUT_OF_MEMORY ->
          new SqlibException(
              ErrorCode.TOO_LARGE,
              "jq_transform needed more than " + settings.jqMemory() + " of memory. Simplify it.");
      default -> new IllegalStateException("The jq process ended with status " + exitStatus);
    };
  }

  private Process borrow() throws IOException {
    for (Idle waiting = idle.poll(); waiting != null; waiting = idle.poll()) {
      if (waiting.process().isAlive()) {
        return waiting.process();
      }
    }
    ProcessBuilder builder =
        new ProcessBuilder(
            Path.of(System.getProperty("java.home"), "bin", "java").toString(),
            "-Xmx" + settings.jqMemory().toMebibytes() + "m",
            "-XX:+UseSerialGC",
            "-XX:TieredStopAtLevel=1",
            "-XX:-UsePerfData",
            // The JVM's own messages would otherwise land among the replies.
            "-XX:+DisplayVMOutputToStderr",
            "-Xlog:disable",
            "-cp",
            classPath(),
            JqWorker.class.getName());
    builder.environment().clear();
    // The locale decides how the JVM decodes its class path.
    builder.environment().put("LC_ALL", "C.UTF-8");
    return builder.redirectError(ProcessBuilder.Redirect.INHERIT).start();
  }

  private static String classPath() {
    return Stream.of(
            JqWorker.class,
            JsonQuery.class,
            ObjectMapper.class,
            JsonParser.class,
            JsonProperty.class,
            org.joni.Regex.class,
            org.jcodings.Encoding.class)
        .map(type -> type.getProtectionDomain().getCodeSource().getLocation().toString())
        .map(location -> Path.of(URI.create(location)).toString())
        .distinct()
        .collect(joining(File.pathSeparator));
  }

  private void keep(Process process) {
    Idle waiting = new Idle(process, System.nanoTime());
    idle.push(waiting);
    CompletableFuture.delayedExecutor(IDLE_TIME.toSeconds(), TimeUnit.SECONDS)
        .execute(
            () -> {
              if (idle.remove(waiting)) {
                process.destroy();
              }
            });
  }

  @Override
  public void close() {
    for (Idle waiting = idle.poll(); waiting != null; waiting = idle.poll()) {
      waiting.process().destroy();
    }
  }
}
