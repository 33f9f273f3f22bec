package org.sqlib.operations;

import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Threads that repeat a call. Closing stops them, and throws what any of them threw. */
final class Callers implements AutoCloseable {
  private final AtomicBoolean stopped = new AtomicBoolean();
  private final List<CompletableFuture<Boolean>> threads;

  Callers(int count, Runnable call) {
    threads = Stream.generate(() -> inBackground(() -> repeat(call))).limit(count).toList();
  }

  static <T> CompletableFuture<T> inBackground(Supplier<T> call) {
    return CompletableFuture.supplyAsync(call, task -> new Thread(task).start());
  }

  private boolean repeat(Runnable call) {
    while (!stopped.get()) {
      call.run();
    }
    return true;
  }

  @Override
  public void close() {
    stopped.set(true);
    threads.forEach(CompletableFuture::join);
  }
}
