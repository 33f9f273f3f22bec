package org.sqlib.limits;

import java.io.InputStream;
import org.apache.commons.io.input.ProxyInputStream;
import org.sqlib.spi.ErrorCode;
import org.sqlib.spi.SqlibException;
import org.sqlib.spi.jena.HeapGuard;

/** Refuses input before it fills the heap, since an OutOfMemoryError may strike any thread. */
public final class Headroom {
  static final long HEAP = Runtime.getRuntime().maxMemory();

  /** A parser's buffer doubles as it grows, and is then copied. */
  public static final long LONGEST_TERM = Math.min(HEAP / 32, 1 << 29);

  /** A token becomes several hundred bytes of syntax tree. */
  private static final long MOST_TOKENS = HEAP / 1024;

  private static final int TOKENS_BETWEEN_CHECKS = 1 << 14;
  private static final int BYTES_ALWAYS_ALLOWED = 1 << 18;
  private static final int BYTES_BETWEEN_CHECKS = 1 << 16;

  private Headroom() {}

  /** For a parser that holds a whole text, as it reads each token. */
  public static void checkTokens(int soFar) {
    if (soFar > MOST_TOKENS) {
      throw tooLarge("The text has more than " + MOST_TOKENS + " tokens");
    }
    if (soFar > 0 && soFar % TOKENS_BETWEEN_CHECKS == 0) {
      check();
    }
  }

  /** The same bytes, for a reader that keeps what it makes of them. */
  public static InputStream watch(InputStream in) {
    return new ProxyInputStream(in) {
      private long untilCheck = BYTES_ALWAYS_ALLOWED;

      @Override
      protected void afterRead(int bytes) {
        untilCheck -= Math.max(0, bytes);
        if (untilCheck < 0) {
          untilCheck = BYTES_BETWEEN_CHECKS;
          check();
        }
      }
    };
  }

  public static SqlibException tooLarge(String what) {
    return new SqlibException(
        ErrorCode.TOO_LARGE,
        "%s, which is too much for %d MB of memory. Send less at once, or raise -Xmx in JAVA_OPTS."
            .formatted(what, HEAP >> 20));
  }

  private static void check() {
    if (HeapGuard.isFull()) {
      throw tooLarge("The data fills the heap");
    }
  }
}
