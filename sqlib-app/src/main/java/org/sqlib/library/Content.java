package org.sqlib.library;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Checked content, ready to be a version.
 *
 * @param stored a record, kept as JSON and shown to readers
 * @param references the ids of the entities that the version keeps from being deleted
 * @param payload a temporary file of bulk content, deleted on close
 */
public record Content(Object stored, Set<String> references, @Nullable Path payload)
    implements AutoCloseable {

  public static Content of(Object stored) {
    return new Content(stored, Set.of(), null);
  }

  @Override
  public void close() {
    try {
      if (payload != null) {
        Files.deleteIfExists(payload);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
