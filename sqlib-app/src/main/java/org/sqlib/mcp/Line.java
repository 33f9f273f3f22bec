package org.sqlib.mcp;

import java.io.IOException;
import java.io.InputStream;

/** The next line of a stream, without its leading blanks or its end. Closing skips what is left. */
@SuppressWarnings("InputStreamSlowMultibyteRead") // It must not read past the end of the line.
final class Line extends InputStream {
  private final InputStream in;
  private boolean begun;
  private boolean ended;
  private boolean last;

  Line(InputStream in) {
    this.in = in;
  }

  @Override
  public int read() throws IOException {
    while (!ended) {
      int next = in.read();
      last = next == -1;
      ended = last || next == '\n';
      begun |= !Character.isWhitespace(next);
      if (begun && !ended) {
        return next;
      }
    }
    return -1;
  }

  /** Whether the stream ended with it. Known once it is closed. */
  boolean wasLast() {
    return last;
  }

  @Override
  public void close() throws IOException {
    while (!ended) {
      var unused = read();
    }
  }
}
