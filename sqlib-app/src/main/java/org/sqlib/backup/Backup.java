package org.sqlib.backup;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.OpenOption;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Instant;
import java.util.List;
import java.util.zip.GZIPOutputStream;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.JdbiException;
import org.sqlib.backup.Manifest.Migration;
import org.sqlib.backup.Manifest.Table;
import org.sqlib.database.DatabaseSettings;
import org.sqlib.database.Maintenance;
import org.sqlib.json.Json;
import org.sqlib.spi.SqlibException;

/** Copies every table as of one moment, while servers go on reading and writing. */
public final class Backup {
  private Backup() {}

  /** Returns the number of rows. The file appears whole or not at all, for its owner alone. */
  public static long write(DatabaseSettings source, Path file) throws IOException {
    if (Files.exists(file)) {
      throw SqlibException.invalid(file + " exists already. Name a new file.");
    }
    Path folder = file.toAbsolutePath().resolveSibling(".");
    if (!Files.isDirectory(folder)) {
      throw SqlibException.invalid("There is no folder " + folder.normalize() + ".");
    }
    if (Maintenance.wouldCreate(source)) {
      throw nothingIn(source);
    }
    Path partial = Files.createTempFile(folder, "sqlib-backup-", ".partial");
    partial.toFile().deleteOnExit();
    try {
      long rows = dump(source, partial);
      sync(partial, WRITE);
      Files.move(partial, file);
      sync(folder);
      return rows;
    } finally {
      Files.deleteIfExists(partial);
    }
  }

  private static long dump(DatabaseSettings source, Path file) throws IOException {
    try (Maintenance database = new Maintenance(source);
        Handle handle = Sessions.open(database);
        OutputStream out =
            new BufferedOutputStream(
                new GZIPOutputStream(Files.newOutputStream(file), BackupFile.BUFFER_SIZE))) {
      handle.begin();
      try {
        handle.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY");
        return dumpSnapshot(source, new Catalogue(handle), out);
      } finally {
        handle.rollback();
      }
    } catch (SQLException | JdbiException e) {
      throw Sessions.failure("Cannot back up " + source, e);
    }
  }

  private static long dumpSnapshot(DatabaseSettings source, Catalogue catalogue, OutputStream out)
      throws IOException, SQLException {
    List<Migration> migrations = catalogue.migrations();
    if (migrations.isEmpty()) {
      throw nothingIn(source);
    }
    List<Table> tables = catalogue.tables();
    // Holds back a migration, and no other write.
    catalogue.lock(tables, "ACCESS SHARE");
    writeLine(out, BackupFile.FORMAT);
    writeLine(
        out,
        Json.write(
            new Manifest(Instant.now().toString(), migrations, tables, catalogue.sequences())));
    long rows = 0;
    for (Table table : tables) {
      rows += catalogue.copier().copyOut(Catalogue.copy(table, "TO STDOUT"), out);
      writeLine(out, BackupFile.END_OF_TABLE);
    }
    return rows;
  }

  private static void writeLine(OutputStream out, String line) throws IOException {
    out.write((line + "\n").getBytes(UTF_8));
  }

  private static void sync(Path path, OpenOption... options) throws IOException {
    try (FileChannel channel = FileChannel.open(path, options)) {
      channel.force(true);
    }
  }

  private static SqlibException nothingIn(DatabaseSettings source) {
    return SqlibException.invalid(
        "No sqlib has used %s. Give the config.yml and the variables that the server has."
            .formatted(source));
  }
}
