package org.sqlib.mcp;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import net.thisptr.jackson.jq.BuiltinFunctionLoader;
import net.thisptr.jackson.jq.JsonQuery;
import net.thisptr.jackson.jq.Output;
import net.thisptr.jackson.jq.Scope;
import net.thisptr.jackson.jq.Versions;
import net.thisptr.jackson.jq.exception.JsonQueryException;
import org.jspecify.annotations.Nullable;

/**
 * The process that {@link Jq} starts. It reads a job and its input as two lines of JSON and answers
 * with one. It ends itself at a limit, so it cannot outlive a server that was killed.
 */
final class JqWorker {
  static final int OUT_OF_TIME = 10;
  static final int OUT_OF_MEMORY = 11;

  private static final int MAX_ERROR_LENGTH = 400;

  record Job(String program, int skip, int maxBytes, long millis) {}

  /**
   * @param values the JSON text of each output
   * @param more whether outputs were left out
   */
  record Reply(List<String> values, boolean more, @Nullable String error) {}

  private JqWorker() {}

  public static void main(String[] args) throws IOException {
    Scope builtins = Scope.newEmptyScope();
    BuiltinFunctionLoader.getInstance().loadFunctions(Versions.JQ_1_7, builtins);
    ObjectMapper mapper = builtins.getObjectMapper();
    ScheduledExecutorService watchdog = Executors.newSingleThreadScheduledExecutor();
    try (var in = new BufferedReader(new InputStreamReader(System.in, UTF_8))) {
      for (String line = in.readLine(); line != null; line = in.readLine()) {
        Job job = mapper.readValue(line, Job.class);
        JsonNode input = mapper.readTree(in.readLine());
        Future<?> deadline =
            watchdog.schedule(
                () -> Runtime.getRuntime().halt(OUT_OF_TIME), job.millis(), TimeUnit.MILLISECONDS);
        Reply reply = run(job, input, Scope.newChildScope(builtins));
        deadline.cancel(false);
        System.out.write(mapper.writeValueAsBytes(reply));
        System.out.write('\n');
        System.out.flush();
      }
    } catch (OutOfMemoryError e) {
      Runtime.getRuntime().halt(OUT_OF_MEMORY);
    } finally {
      watchdog.shutdownNow();
    }
  }

  private static Reply run(Job job, JsonNode input, Scope scope) {
    Collector outputs = new Collector(job, scope.getObjectMapper());
    try {
      JsonQuery.compile(job.program(), Versions.JQ_1_7).apply(scope, input, outputs);
      return new Reply(outputs.values, false, null);
    } catch (Full e) {
      return new Reply(outputs.values, true, null);
    } catch (JsonQueryException | RuntimeException e) {
      // A syntax error's position is in the cause.
      Throwable reason = e.getCause() == null ? e : e.getCause();
      return failure(String.valueOf(reason.getMessage()).lines().findFirst().orElse(""));
    } catch (StackOverflowError e) {
      return failure("it recurses too deeply");
    }
  }

  private static Reply failure(String message) {
    return new Reply(
        List.of(), false, message.substring(0, Math.min(message.length(), MAX_ERROR_LENGTH)));
  }

  /** Stops the program. It is not a {@link JsonQueryException}, which jq's own try would catch. */
  private static final class Full extends RuntimeException {}

  private static final class Collector implements Output {
    private final Job job;
    private final ObjectMapper mapper;
    private final List<String> values = new ArrayList<>();
    private long seen;
    private long bytes;

    Collector(Job job, ObjectMapper mapper) {
      this.job = job;
      this.mapper = mapper;
    }

    @Override
    public void emit(JsonNode value) {
      if (seen++ < job.skip()) {
        return;
      }
      byte[] json;
      try {
        json = mapper.writeValueAsBytes(value);
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
      bytes += json.length;
      if (bytes > job.maxBytes()) {
        throw new Full();
      }
      values.add(new String(json, UTF_8));
    }
  }
}
