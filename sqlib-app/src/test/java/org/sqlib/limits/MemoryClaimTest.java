package org.sqlib.limits;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.sqlib.spi.SqlibException;

class MemoryClaimTest {
  @Test
  void aLargeClaimKeepsOutOnlyOtherLargeOnesUntilItIsClosed() {
    MemoryClaim first = MemoryClaim.open();
    try (first) {
      MemoryClaim.hold(Headroom.HEAP);
      assertThat(anotherRequestMayHold(1 << 20)).isFalse();
      assertThat(anotherRequestMayHold(1 << 10)).isTrue();
    }
    assertThat(anotherRequestMayHold(Headroom.HEAP)).isTrue();
  }

  @Test
  void workOutsideARequestIsNotCounted() {
    MemoryClaim.hold(Headroom.HEAP);
    assertThat(anotherRequestMayHold(1 << 20)).isTrue();
  }

  private static boolean anotherRequestMayHold(long bytes) {
    return CompletableFuture.supplyAsync(() -> mayHold(bytes), task -> new Thread(task).start())
        .join();
  }

  private static boolean mayHold(long bytes) {
    MemoryClaim claim = MemoryClaim.open();
    try (claim) {
      MemoryClaim.hold(bytes);
      return true;
    } catch (SqlibException overloaded) {
      return false;
    }
  }
}
