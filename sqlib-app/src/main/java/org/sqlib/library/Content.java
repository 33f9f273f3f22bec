package org.sqlib.library;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Checked content, ready to be a version.
 *
 * @param stored a record, kept as JSON and shown to readers
 * @param references the ids of the entities that the version keeps from being deleted
 * @param payload bulk content, in a temporary file that closing deletes
 */
public record Content(Object stored, Set<String> references, @Nullable FileChannel payload)
    implements AutoCloseable {

  public static Content of(Object stored) {
    return new Content(stored, Set.of(), null);
  }

  @Override
  public void close() {
    try {
      if (payload != null) {
        payload.close();
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
