package org.sqlib.cli;

import java.io.BufferedOutputStream;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.util.regex.Pattern;

/** Where a command writes its result. */
final class Output {
  private static final Pattern CONTROL = Pattern.compile("[\\p{Cc}&&[^\\n\\t]]");

  /**
   * Takes the place of the JVM's own {@code System.out}, so that it can be told from a substitute.
   */
  static final class OfProcess extends PrintStream {
    OfProcess() {
      super(new FileOutputStream(FileDescriptor.out), true, StandardCharsets.UTF_8);
    }
  }

  /** The reader of a pipe left early, as {@code head} does. That is no failure. */
  static final class Closed extends IOException {
    Closed(IOException cause) {
      super(cause);
    }
  }

  private Output() {}

  /**
   * Buffered standard output that, unlike {@code System.out}, reports a failed write. Closing it
   * only flushes it.
   */
  static OutputStream standard() {
    OutputStream sink =
        System.out instanceof OfProcess ? new FileOutputStream(FileDescriptor.out) : System.out;
    return new BufferedOutputStream(
        new OutputStream() {
          @Override
          public void write(int value) throws IOException {
            write(new byte[] {(byte) value}, 0, 1);
          }

          @Override
          public void write(byte[] bytes, int offset, int length) throws IOException {
            try {
              sink.write(bytes, offset, length);
            } catch (IOException e) {
              throw "Broken pipe".equals(e.getMessage()) ? new Closed(e) : e;
            }
          }
        },
        1 << 16);
  }

  /** Control characters in users' text would be commands to a terminal. */
  static String printable(String text) {
    return CONTROL
        .matcher(text)
        .replaceAll(found -> "\\\\u%04X".formatted((int) found.group().charAt(0)));
  }

  /** Java cannot tell which streams are terminals, so the launcher says. */
  static boolean isTerminal() {
    return System.getProperty("sqlib.terminal", "").contains("out");
  }

  static boolean showsProgress() {
    return System.getProperty("sqlib.terminal", "").contains("err");
  }
}
