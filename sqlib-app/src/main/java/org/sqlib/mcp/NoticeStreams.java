package org.sqlib.mcp;

import io.modelcontextprotocol.modern.JsonRpc.JSONRPCMessage;
import jakarta.servlet.AsyncContext;
import jakarta.servlet.AsyncEvent;
import jakarta.servlet.AsyncListener;
import jakarta.servlet.http.HttpServletRequest;
import java.io.IOException;
import java.time.Duration;
import java.util.concurrent.Semaphore;
import java.util.function.BooleanSupplier;
import org.sqlib.spi.ErrorCode;
import org.sqlib.spi.SqlibException;
import reactor.core.Disposable;
import reactor.core.Disposables;
import reactor.core.publisher.Flux;
import reactor.core.scheduler.Schedulers;

/** Long-lived event streams, which hold a connection each but no thread. */
final class NoticeStreams {
  /** Shorter than the idle timeouts of Jetty and of common proxies. */
  private static final Duration KEEP_ALIVE = Duration.ofSeconds(15);

  private final Semaphore room;

  NoticeStreams(int maxStreams) {
    this.room = new Semaphore(maxStreams);
  }

  /**
   * Relays messages until they end, the client leaves or the exchange is abandoned.
   *
   * @param stillWanted asked from time to time
   */
  void open(
      HttpServletRequest request,
      HttpReply reply,
      Exchange exchange,
      Flux<JSONRPCMessage> messages,
      BooleanSupplier stillWanted) {
    if (!room.tryAcquire()) {
      exchange.abandon();
      throw new SqlibException(
          ErrorCode.OVERLOADED, "Too many notification streams are open. Try again later.");
    }
    AsyncContext context = request.startAsync();
    context.setTimeout(0);
    context.addListener(new Ending(reply, exchange));
    Disposable.Swap keepAlive = Disposables.swap();
    messages
        .doFinally(
            end -> {
              keepAlive.dispose();
              room.release();
              exchange.abandon();
              if (reply.release()) {
                context.complete();
              }
            })
        .subscribe(message -> write(() -> reply.event(message), exchange));
    // The first beat sends the headers, so a client that has them misses no later notice.
    keepAlive.update(
        Flux.interval(Duration.ZERO, KEEP_ALIVE)
            .onBackpressureDrop()
            .publishOn(Schedulers.boundedElastic(), 1)
            .takeWhile(tick -> stillWanted.getAsBoolean())
            .doOnTerminate(exchange::abandon)
            .subscribe(tick -> write(reply::beat, exchange)));
  }

  private interface Write {
    void run() throws IOException;
  }

  private static void write(Write write, Exchange exchange) {
    try {
      write.run();
    } catch (IOException clientIsGone) {
      exchange.abandon();
    }
  }

  /** Lets go of the response when the container ends the request itself. */
  private record Ending(HttpReply reply, Exchange exchange) implements AsyncListener {
    @Override
    public void onComplete(AsyncEvent event) {
      reply.release();
      exchange.abandon();
    }

    @Override
    public void onError(AsyncEvent event) {
      if (reply.release()) {
        event.getAsyncContext().complete();
      }
    }

    @Override
    public void onTimeout(AsyncEvent event) {
      onError(event);
    }

    @Override
    public void onStartAsync(AsyncEvent event) {}
  }
}
