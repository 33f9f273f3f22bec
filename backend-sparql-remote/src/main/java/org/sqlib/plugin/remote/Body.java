package org.sqlib.plugin.remote;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import org.apache.commons.compress.compressors.gzip.GzipCompressorInputStream;
import org.jspecify.annotations.Nullable;

/**
 * A response's bytes, unzipped. It remembers the latest of them, where a server's appended error
 * would be, and any loss of the connection, which a parser may mistake for the end.
 */
final class Body extends InputStream {
  static final int REMEMBERED_BYTES = 64 * 1024;

  private InputStream source;
  private @Nullable String pendingEncoding;
  private @Nullable GzipCompressorInputStream unzipper;
  private byte[] latest = new byte[0];
  private int latestLength;
  private volatile boolean ended;
  private volatile @Nullable IOException loss;

  Body(InputStream source, @Nullable String contentEncoding) {
    this.source = source;
    pendingEncoding = contentEncoding;
  }

  @Override
  public int read() throws IOException {
    byte[] one = new byte[1];
    return read(one, 0, 1) < 0 ? -1 : one[0] & 0xff;
  }

  /** Synchronized because some RDF formats are parsed on a thread of their own. */
  @Override
  public synchronized int read(byte[] buffer, int offset, int length) throws IOException {
    IOException earlier = loss;
    if (earlier != null) {
      throw earlier;
    }
    try {
      int count = ended ? -1 : decoded().read(buffer, offset, length);
      if (count < 0) {
        ended = true;
      } else {
        remember(buffer, offset, count);
      }
      return count;
    } catch (IOException e) {
      loss = e;
      throw e;
    }
  }

  boolean hasEnded() {
    return ended;
  }

  @Nullable IOException loss() {
    return loss;
  }

  /** Reads on until about this many bytes have passed, the body ends or the connection fails. */
  void skipUpTo(int bytes) {
    byte[] buffer = new byte[4096];
    try {
      for (int left = bytes; left > 0 && !ended; ) {
        left -= read(buffer, 0, buffer.length);
      }
    } catch (IOException e) {
      loss = e;
    }
  }

  synchronized String latestText() {
    return new String(latest, 0, latestLength, UTF_8);
  }

  /** Frees the unzipper's native memory. Call it once the connection is dropped or read out. */
  synchronized void release() {
    try {
      if (unzipper != null) {
        unzipper.close();
      }
    } catch (IOException e) {
      loss = e;
    }
  }

  private InputStream decoded() throws IOException {
    String encoding = pendingEncoding;
    if (encoding != null) {
      pendingEncoding = null;
      if (encoding.equalsIgnoreCase("gzip") || encoding.equalsIgnoreCase("x-gzip")) {
        // Unlike the JDK's, this one does not take a damaged tail for the end.
        unzipper =
            GzipCompressorInputStream.builder()
                .setInputStream(source)
                .setDecompressConcatenated(true)
                .get();
        source = unzipper;
      } else if (!encoding.equalsIgnoreCase("identity")) {
        throw new IOException("its Content-Encoding, " + encoding + ", was not asked for");
      }
    }
    return source;
  }

  private void remember(byte[] buffer, int offset, int count) {
    if (latestLength > 2 * REMEMBERED_BYTES) {
      System.arraycopy(latest, latestLength - REMEMBERED_BYTES, latest, 0, REMEMBERED_BYTES);
      latestLength = REMEMBERED_BYTES;
    }
    if (latestLength + count > latest.length) {
      latest = Arrays.copyOf(latest, Math.max(latestLength + count, 2 * latest.length));
    }
    System.arraycopy(buffer, offset, latest, latestLength, count);
    latestLength += count;
  }
}
