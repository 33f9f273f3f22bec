package org.sqlib.rest;

import com.google.common.util.concurrent.ThreadFactoryBuilder;
import jakarta.servlet.http.HttpServletRequest;
import java.io.IOException;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.nio.channels.SocketChannel;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.eclipse.jetty.io.EndPoint;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.sqlib.spi.Cancellation;
import org.sqlib.spi.ErrorCode;
import org.sqlib.spi.SqlibException;

/**
 * Notices that a caller has hung up while its request waits on a backend. Jetty reads nothing from
 * a connection during a request, so it would find out only at the first write.
 */
public final class Disconnects implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(Disconnects.class);
  private static final long SWEEP_MILLIS = 250;

  /** One watched request; closing it ends the watch. */
  public final class Watch implements AutoCloseable {
    private final Cancellation cancellation = new Cancellation();
    private final EndPoint endPoint;
    private boolean seenBefore;
    private boolean ended;

    private Watch(EndPoint endPoint) {
      this.endPoint = endPoint;
    }

    public Cancellation cancellation() {
      return cancellation;
    }

    private synchronized void check() {
      if (seenBefore && !ended && hasHungUp(endPoint)) {
        cancellation.cancel(new SqlibException(ErrorCode.CANCELLED, "The caller disconnected."));
      }
      seenBefore = true;
    }

    @Override
    public synchronized void close() {
      ended = true;
      watches.remove(this);
    }
  }

  private final Set<Watch> watches = ConcurrentHashMap.newKeySet();
  private final ScheduledExecutorService sweeper =
      Executors.newSingleThreadScheduledExecutor(
          new ThreadFactoryBuilder().setDaemon(true).setNameFormat("sqlib-disconnects").build());

  public Disconnects() {
    var unused =
        sweeper.scheduleWithFixedDelay(
            this::sweep, SWEEP_MILLIS, SWEEP_MILLIS, TimeUnit.MILLISECONDS);
  }

  /** Call this once the request's body has been read: nothing else may read while it watches. */
  public Watch watch(HttpServletRequest request) {
    Watch watch = new Watch(Sockets.of(request));
    watches.add(watch);
    return watch;
  }

  private void sweep() {
    for (Watch watch : watches) {
      try {
        watch.check();
      } catch (RuntimeException e) {
        LOG.error("Could not cancel the run of a caller who left", e);
      }
    }
  }

  /** A socket that is readable yet has nothing to read is at its end. No byte is consumed. */
  private static boolean hasHungUp(EndPoint network) {
    if (!(network.getTransport() instanceof SocketChannel channel)) {
      return !network.isOpen();
    }
    try (Selector selector = Selector.open()) {
      channel.register(selector, SelectionKey.OP_READ);
      return selector.selectNow() > 0 && channel.socket().getInputStream().available() == 0;
    } catch (IOException e) {
      return true;
    }
  }

  @Override
  public void close() {
    sweeper.shutdownNow();
  }
}
