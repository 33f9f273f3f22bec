package org.sqlib.mcp;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.util.concurrent.Uninterruptibles;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.apache.jena.graph.NodeFactory;
import org.apache.jena.sparql.core.Var;
import org.apache.jena.sparql.engine.binding.BindingFactory;
import org.apache.jena.sparql.expr.NodeValue;
import org.jspecify.annotations.Nullable;
import org.sqlib.operation.Answer;
import org.sqlib.operation.Call;
import org.sqlib.operation.Download;
import org.sqlib.operation.Operation;
import org.sqlib.spi.QueryResult;

/** A few operations that show what the door did to them. */
final class SampleOperations {
  record Note(String text, @Nullable BigDecimal amount) {}

  record Count(int count) {}

  final Semaphore started = new Semaphore(0);
  final Semaphore cancelled = new Semaphore(0);
  final AtomicInteger writes = new AtomicInteger();
  final AtomicInteger rowsRead = new AtomicInteger();
  final AtomicInteger openAnswers = new AtomicInteger();

  List<Operation> all() {
    return List.of(
        Operation.named("notes_echo")
            .post("/echo")
            .describedAs("Echo.")
            .handle(Note.class, (call, note) -> note),
        Operation.named("notes_update")
            .put("/notes/{id}/versions/{version}")
            .nestingBody()
            .describedAs("Change a note.")
            .handle(
                Note.class,
                (call, note) -> {
                  writes.incrementAndGet();
                  return Map.of("id", call.id(), "version", call.version(), "text", note.text());
                }),
        Operation.named("notes_sneak")
            .get("/sneak")
            .describedAs("Claims to read, and tries to write.")
            .handle(
                call -> {
                  call.caller().requireWritable();
                  return writes.incrementAndGet();
                }),
        Operation.named("notes_export")
            .get("/export")
            .describedAs("A document.")
            .handle(
                Count.class,
                (call, size) ->
                    new Download(
                        "text/plain", out -> out.write("é".repeat(size.count()).getBytes(UTF_8)))),
        Operation.named("notes_crash")
            .get("/crash")
            .describedAs("Fails.")
            .handle(
                call -> {
                  throw new IllegalStateException("a secret");
                }),
        Operation.named("notes_hidden")
            .get("/hidden")
            .exposure(Operation.Exposure.REST_ONLY)
            .describedAs("Not a tool.")
            .handle(call -> Map.of()),
        Operation.named("notes_forViews")
            .get("/views")
            .describedAs("Only for views.")
            .handle(call -> Map.of()),
        Operation.named("rows_wait")
            .get("/wait")
            .describedAs("Waits.")
            .handle(this::waitForCancellation),
        Operation.named("rows_count")
            .post("/count")
            .returning(Answer.class)
            .describedAs("Numbered rows.")
            .handle(Count.class, (call, request) -> numbered(request.count())));
  }

  private Object waitForCancellation(Call call) {
    CountDownLatch stop = new CountDownLatch(1);
    call.cancellation().onCancel(stop::countDown);
    started.release();
    if (Uninterruptibles.awaitUninterruptibly(stop, 60, TimeUnit.SECONDS)) {
      cancelled.release();
    }
    call.cancellation().throwIfCancelled();
    return Map.of();
  }

  private Answer numbered(int count) {
    Var item = Var.alloc("item");
    Var number = Var.alloc("n");
    var rows =
        IntStream.range(0, count)
            .mapToObj(
                n -> {
                  rowsRead.incrementAndGet();
                  return BindingFactory.binding(
                      item,
                      NodeFactory.createURI("http://example.org/é" + n),
                      number,
                      NodeValue.makeInteger(n).asNode());
                })
            .iterator();
    openAnswers.incrementAndGet();
    return new Answer(
        new QueryResult.Rows(List.of(item, number), rows, openAnswers::decrementAndGet),
        Map.of("ex", "http://example.org/", "unused", "http://unused.example/"));
  }

  static boolean happens(Semaphore event) {
    return Uninterruptibles.tryAcquireUninterruptibly(event, 30, TimeUnit.SECONDS);
  }
}
