package org.sqlib.operations;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.UnaryOperator;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.sqlib.Api;
import org.sqlib.TestServer;
import org.sqlib.backup.Backup;
import org.sqlib.backup.Restore;
import org.sqlib.database.Database;
import org.sqlib.database.DatabaseSettings;
import org.sqlib.database.Maintenance;
import org.sqlib.database.TestDatabases;

class BackupTest {
  @TempDir static Path folder;
  private static Path backup;
  private static JsonNode answers;
  private static Map<String, List<String>> contents;

  @BeforeAll
  static void backUpAnEmbeddedDatabase() throws IOException {
    Path data = TestDatabases.dataDirectory(folder.resolve("data"));
    try (TestServer server = Sample.start(data)) {
      answers = Sample.answers(server.api());
    }
    var embedded = new DatabaseSettings(null, null, null, data);
    backup = folder.resolve("sample.sqlib.gz");
    Backup.write(embedded, backup);
    contents = Databases.contents(embedded);
  }

  @Test
  void movesEverythingToAnExternalDatabase() throws IOException {
    DatabaseSettings external = TestDatabases.create();
    Restore.load(backup, external);

    assertThat(Databases.contents(external)).isEqualTo(contents);
    try (TestServer server = Databases.serverOn(external).start()) {
      assertThat(Sample.answers(server.api())).isEqualTo(answers);
      assertThat(server.api().library("New")).startsWith("urn:sqlib:library:");
    }
    assertThat(Files.getPosixFilePermissions(backup))
        .isEqualTo(PosixFilePermissions.fromString("rw-------"));
  }

  @Test
  void isOfOneMomentWhileOthersWrite() throws IOException {
    DatabaseSettings source = TestDatabases.create();
    try (TestServer server = Databases.serverOn(source).start()) {
      Api api = server.api();
      String query = api.query(api.library("Busy"), "busy", "ASK {}");
      var writing = new AtomicBoolean(true);
      var writer =
          CompletableFuture.runAsync(
              () -> {
                while (writing.get()) {
                  api.saveVersion(query, "ASK {}").expect(201);
                }
              });
      try {
        for (int round = 0; round < 3; round++) {
          Backup.write(source, folder.resolve("busy" + round));
        }
      } finally {
        writing.set(false);
        writer.join();
      }
    }
    for (int round = 0; round < 3; round++) {
      DatabaseSettings copy = TestDatabases.create();
      Restore.load(folder.resolve("busy" + round), copy);
      String agree =
          """
          SELECT max(last_version) = ALL (SELECT count(*) FROM entity_version UNION
            SELECT count(*) FROM audit_event WHERE action = 'query.create_version') FROM entity
          """;
      assertThat(
              Databases.<Boolean>ask(
                  copy, handle -> handle.select(agree).mapTo(Boolean.class).one()))
          .isTrue();
    }
  }

  @Test
  void aDamagedFileChangesNothing() throws IOException {
    DatabaseSettings target = TestDatabases.create();
    var before = Databases.contents(target);
    byte[] whole = Files.readAllBytes(backup);
    Random random = new Random(12);
    for (int round = 0; round < 200; round++) {
      byte[] damaged = whole.clone();
      if (round < 100) {
        int length = round < 20 ? whole.length - 1 - round : random.nextInt(whole.length);
        damaged = Arrays.copyOf(whole, round == 20 ? 0 : length);
      } else {
        // The checksum covers neither gzip's ten opening bytes nor the padding of its last block.
        damaged[10 + random.nextInt(whole.length - 20)] ^= (byte) 0xFF;
      }
      Path file = Files.write(folder.resolve("damaged"), damaged);
      assertThatThrownBy(() -> Restore.load(file, target))
          .hasMessageContaining("damaged, cut short");
    }
    Path repacked = edited(text -> text.substring(0, text.lastIndexOf("\\.\n")));
    assertThatThrownBy(() -> Restore.load(repacked, target)).hasMessageContaining("cut short");
    assertThat(Databases.contents(target)).isEqualTo(before);
  }

  @Test
  void aNewerBackupChangesNothing() throws IOException {
    DatabaseSettings target = TestDatabases.create();
    var before = Databases.contents(target);
    for (Path newer :
        List.of(
            edited(text -> text.replaceFirst("backup 1", "backup 2")),
            edited(
                text ->
                    text.replaceFirst(
                        "],\"tables\"", ",{\"version\":\"999\",\"checksum\":1}$0")))) {
      assertThatThrownBy(() -> Restore.load(newer, target)).hasMessageContaining("newer sqlib");
    }
    assertThat(Databases.contents(target)).isEqualTo(before);
  }

  @Test
  void aRestoreThatFailsLateLoadsNoRowAndCanBeRepeated() throws IOException {
    DatabaseSettings target = TestDatabases.create();
    Path dangling = edited(text -> text.replaceFirst("\\\\\\.\n$", "urn:a\turn:b\turn:c\n$0"));
    assertThatThrownBy(() -> Restore.load(dangling, target)).hasMessageContaining("foreign key");
    Restore.load(backup, target);
    assertThat(Databases.contents(target)).isEqualTo(contents);

    assertThatThrownBy(() -> Restore.load(backup, target)).hasMessageContaining("not empty");
    assertThat(Databases.contents(target)).isEqualTo(contents);
  }

  @Test
  void anEmptyDatabaseInUseIsRefused() {
    DatabaseSettings target = TestDatabases.create();
    try (Database running = Database.open(target)) {
      running.jdbi().useHandle(handle -> handle.execute("SELECT 1"));
      assertThatThrownBy(() -> Restore.load(backup, target)).hasMessageContaining("Stop it first");
    }
  }

  @Test
  void anOlderSchemaIsCopiedAsItIsAndAStrangersTableIsNamed() throws Exception {
    DatabaseSettings old = TestDatabases.create();
    try (Maintenance database = new Maintenance(old)) {
      database.migrateTo("2");
    }
    var before = Databases.contents(old);
    Databases.ask(old, handle -> handle.execute("CREATE TABLE notes AS SELECT 1 AS number"));
    Backup.write(old, folder.resolve("old"));
    assertThat(Databases.contents(old)).doesNotContainKey("api_key");

    DatabaseSettings target = TestDatabases.create();
    assertThat(Restore.load(folder.resolve("old"), target).leftOut()).containsExactly("notes");
    assertThat(Databases.contents(target)).isEqualTo(before);
  }

  @Test
  void aBackupNeitherOverwritesNorInventsADatabase(@TempDir Path empty) {
    DatabaseSettings unused = TestDatabases.create();
    var mistyped = new DatabaseSettings(null, null, null, empty.resolve("dta"));
    assertThatThrownBy(() -> Backup.write(unused, backup)).hasMessageContaining("exists already");
    for (DatabaseSettings source : List.of(unused, mistyped)) {
      assertThatThrownBy(() -> Backup.write(source, empty.resolve("file")))
          .hasMessageContaining("No sqlib has used");
    }
    assertThat(empty).isEmptyDirectory();
  }

  private static Path edited(UnaryOperator<String> edit) throws IOException {
    Path file = Files.createTempFile(folder, "edited", ".gz");
    try (InputStream in = new GZIPInputStream(Files.newInputStream(backup));
        OutputStream out = new GZIPOutputStream(Files.newOutputStream(file))) {
      out.write(edit.apply(new String(in.readAllBytes(), UTF_8)).getBytes(UTF_8));
    }
    return file;
  }
}
