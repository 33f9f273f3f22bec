package org.sqlib.store;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.io.UncheckedIOException;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.util.Enumeration;
import org.sqlib.spi.ErrorCode;
import org.sqlib.spi.SqlibException;

/** The bulk content of versions, written and read a chunk at a time. */
public final class Payloads {
  public static final int CHUNK_BYTES = 1 << 20;

  private final Store store;

  public Payloads(Store store) {
    this.store = store;
  }

  public static void write(VersionRows rows, String versionId, FileChannel content) {
    try {
      InputStream in = Channels.newInputStream(content.position(0));
      byte[] chunk;
      int number = 0;
      // Empty content still gets a chunk, which tells it from a deleted version.
      do {
        chunk = in.readNBytes(CHUNK_BYTES);
        rows.addChunk(versionId, number++, chunk);
      } while (chunk.length == CHUNK_BYTES);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Holds no connection between chunks, so a slow reader cannot drain the pool. */
  @SuppressWarnings("JdkObsolete") // SequenceInputStream takes nothing else.
  public InputStream open(String versionId) {
    return new SequenceInputStream(
        new Enumeration<InputStream>() {
          private int next;
          private boolean more = true;

          @Override
          public boolean hasMoreElements() {
            return more;
          }

          @Override
          public InputStream nextElement() {
            byte[] chunk = chunk(versionId, next++);
            more = chunk.length == CHUNK_BYTES;
            return new ByteArrayInputStream(chunk);
          }
        });
  }

  private byte[] chunk(String versionId, int number) {
    return store
        .withRows(rows -> rows.versions().chunk(versionId, number))
        .orElseThrow(
            () -> new SqlibException(ErrorCode.CONFLICT, versionId + " was deleted meanwhile."));
  }
}
