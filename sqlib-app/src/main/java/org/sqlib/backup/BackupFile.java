package org.sqlib.backup;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.zip.GZIPInputStream;
import java.util.zip.ZipException;
import org.jspecify.annotations.Nullable;
import org.sqlib.json.Json;
import org.sqlib.spi.SqlibException;

/**
 * Reads a backup. It is gzipped text: a line that names the format, the manifest as a line of JSON,
 * then each table's rows as {@code COPY} writes them, with a closing line.
 */
final class BackupFile implements AutoCloseable {
  static final String FORMAT = "sqlib backup 1";
  static final String END_OF_TABLE = "\\.";
  static final int BUFFER_SIZE = 1 << 16;

  private final InputStream bytes;
  private final BufferedReader lines;

  BackupFile(Path file) throws IOException {
    bytes = Files.newInputStream(file);
    try {
      lines =
          new BufferedReader(new InputStreamReader(new GZIPInputStream(bytes, BUFFER_SIZE), UTF_8));
    } catch (IOException e) {
      bytes.close();
      throw e;
    }
  }

  /** Reads the whole file, so that damage is found before a database is touched. */
  static Manifest verify(Path file) throws IOException {
    if (!Files.isRegularFile(file)) {
      throw SqlibException.invalid("There is no backup file at " + file + ".");
    }
    try {
      // The checksum comes last, and until it is checked no line can be trusted.
      try (InputStream packed = Files.newInputStream(file);
          InputStream text = new GZIPInputStream(packed, BUFFER_SIZE)) {
        text.transferTo(OutputStream.nullOutputStream());
      }
      try (BackupFile backup = new BackupFile(file)) {
        Manifest manifest = backup.manifest();
        for (int table = 0; table < manifest.tables().size(); table++) {
          backup.skipTable();
        }
        backup.requireEnd();
        return manifest;
      }
    } catch (ZipException | EOFException e) {
      throw SqlibException.invalid(
          file + " is damaged, cut short or not a sqlib backup. Nothing was changed.");
    }
  }

  Manifest manifest() throws IOException {
    String format = line();
    if (!format.equals(FORMAT)) {
      if (format.matches("sqlib backup \\d+")) {
        throw tooNew();
      }
      throw new ZipException("No format line");
    }
    Manifest manifest = Json.bind(Json.parse(line()), Manifest.class);
    if (manifest.migrations().isEmpty() || !manifest.schemaVersion().matches("\\d+(\\.\\d+)*")) {
      throw new ZipException("No schema version");
    }
    return manifest;
  }

  static SqlibException tooNew() {
    return SqlibException.invalid(
        "The backup was written by a newer sqlib. Restore it with that version or a later one.");
  }

  /** The current table's next row, or null at the table's end. */
  @Nullable String row() throws IOException {
    String line = line();
    return line.equals(END_OF_TABLE) ? null : line;
  }

  void skipTable() throws IOException {
    String row = row();
    while (row != null) {
      row = row();
    }
  }

  /** Reaching the end is what checks the checksum. */
  void requireEnd() throws IOException {
    if (lines.read() != -1) {
      throw new ZipException("Text after the last table");
    }
  }

  private String line() throws IOException {
    String line = lines.readLine();
    if (line == null) {
      throw new EOFException("The backup ends early");
    }
    return line;
  }

  @Override
  public void close() throws IOException {
    lines.close();
  }
}
