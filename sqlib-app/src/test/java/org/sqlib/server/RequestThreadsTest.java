package org.sqlib.server;

import static org.assertj.core.api.Assertions.assertThat;

import com.codahale.metrics.MetricRegistry;
import com.google.common.util.concurrent.Uninterruptibles;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import org.eclipse.jetty.util.thread.strategy.AdaptiveExecutionStrategy;
import org.junit.jupiter.api.Test;
import org.sqlib.spi.kit.Prerequisites;

class RequestThreadsTest {
  @Test
  void theShippedSettingsUseThem() {
    var settings = ConfigurationFile.read(Prerequisites.checkout().resolve("config.yml"), Map.of());

    assertThat(
            ((SqlibServerFactory) settings.getServerFactory())
                .createThreadPool(new MetricRegistry()))
        .isInstanceOf(RequestThreads.class);
  }

  @Test
  void noRequestIsLeftBehindOneThatNeverEnds() throws Exception {
    var threads = new RequestThreads(new MetricRegistry(), 256, 8, 60_000);
    BlockingQueue<Runnable> arrivals = new LinkedBlockingQueue<>();
    var selector = new AdaptiveExecutionStrategy(arrivals::poll, threads);
    var end = new CountDownLatch(1);
    var random = new Random(6);
    threads.start();
    selector.start();
    try {
      for (int burst = 0; burst < 100; burst++) {
        int requests = 1 + random.nextInt(50);
        var quick = new CountDownLatch(requests);
        int stuckAt = random.nextInt(requests);
        for (int request = 0; request < requests; request++) {
          if (request == stuckAt) {
            arrivals.add(() -> Uninterruptibles.awaitUninterruptibly(end));
          }
          arrivals.add(quick::countDown);
        }
        selector.dispatch();

        assertThat(quick.await(30, TimeUnit.SECONDS)).as("burst %s", burst).isTrue();
      }
      assertThat(selector.getEPCTasksConsumed())
          .as("requests run by the selecting thread")
          .isPositive();
    } finally {
      end.countDown();
      selector.stop();
      threads.stop();
    }
  }
}
