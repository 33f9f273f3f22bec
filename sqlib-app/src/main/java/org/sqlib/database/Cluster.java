package org.sqlib.database;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.channels.FileChannel;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Properties;
import java.util.UUID;
import java.util.concurrent.locks.LockSupport;
import org.apache.commons.io.FileUtils;

/**
 * The embedded server's files and process. Whoever starts or stops it holds the {@link Lease}'s
 * turn.
 */
final class Cluster {
  static final String USER = "sqlib";

  private static final String HOST = "127.0.0.1";
  private static final String DATA = "cluster";
  private static final String LOG = "server.log";
  private static final String PASSWORD = "password";
  private static final Duration MAX_RECOVERY = Duration.ofMinutes(5);
  private static final int START_ATTEMPTS = 5;
  private static final long NEARLY_FULL_BYTES = 32 << 20;

  /** Given on the command line, where no configuration file can weaken them. */
  private static final List<String> SETTINGS =
      List.of(
          "listen_addresses=" + HOST,
          "unix_socket_directories=",
          "fsync=on",
          "synchronous_commit=on",
          "full_page_writes=on",
          "dynamic_shared_memory_type=mmap",
          "max_connections=200",
          "log_checkpoints=off",
          "log_min_error_statement=panic");

  /** What {@code postmaster.pid} says. The file outlives a server that was killed. */
  record Postmaster(long pid, int port, boolean ready) {
    /** The number alone proves nothing: after a reboot it may be another program's. */
    boolean isAlive() {
      return ProcessHandle.of(pid)
          .flatMap(process -> process.info().commandLine())
          .filter(line -> line.contains("postgres") && line.contains("-p " + port))
          .isPresent();
    }
  }

  private final Path folder;

  Cluster(Path folder) {
    this.folder = folder;
  }

  /** Returns once the server takes connections, creating and starting it as needed. */
  void ensureRunning() throws IOException {
    long deadline = System.nanoTime() + MAX_RECOVERY.toNanos();
    int attempts = 0;
    while (System.nanoTime() - deadline < 0) {
      Optional<Postmaster> running = postmaster().filter(Postmaster::isAlive);
      if (running.isPresent() && running.get().ready()) {
        return;
      }
      if (running.isPresent() || !start(++attempts == START_ATTEMPTS)) {
        LockSupport.parkNanos(Duration.ofMillis(200).toNanos());
      }
      if (attempts > START_ATTEMPTS) {
        break;
      }
    }
    throw new IOException("PostgreSQL did not become ready. See " + folder.resolve(LOG));
  }

  void stop() throws IOException {
    Postmaster server = postmaster().filter(Postmaster::isAlive).orElse(null);
    if (server == null) {
      return;
    }
    // SIGINT is a fast shutdown; SIGTERM, the one that Java can send, waits for every client.
    new ProcessBuilder("sh", "-c", "kill -INT " + server.pid()).start().onExit().join();
    long deadline = System.nanoTime() + Duration.ofMinutes(1).toNanos();
    while (server.isAlive()) {
      if (System.nanoTime() - deadline > 0) {
        throw new IOException("PostgreSQL did not stop. See " + folder.resolve(LOG));
      }
      LockSupport.parkNanos(Duration.ofMillis(10).toNanos());
    }
  }

  Connection connect() throws IOException, SQLException {
    Properties credentials = new Properties();
    credentials.setProperty("user", USER);
    credentials.setProperty("password", password());
    return Server.connect(url("postgres"), credentials);
  }

  /** The port changes with each start, so this is never kept. */
  String url(String database) throws IOException {
    Postmaster server = postmaster().orElseThrow(() -> new IOException("PostgreSQL is stopped"));
    return "jdbc:postgresql://%s:%s/%s?sslmode=disable".formatted(HOST, server.port(), database);
  }

  String password() throws IOException {
    return Files.readString(folder.resolve(PASSWORD)).strip();
  }

  Optional<Postmaster> postmaster() throws IOException {
    List<String> lines;
    try {
      lines = Files.readAllLines(pidFile(), ISO_8859_1);
    } catch (NoSuchFileException e) {
      return Optional.empty();
    }
    if (lines.size() < 4 || !lines.get(0).matches("\\d+") || !lines.get(3).matches("\\d+")) {
      return Optional.empty();
    }
    boolean ready = lines.size() >= 8 && lines.get(7).strip().equals("ready");
    return Optional.of(
        new Postmaster(Long.parseLong(lines.get(0)), Integer.parseInt(lines.get(3)), ready));
  }

  /**
   * May fail for a moment, when another program takes the port first or the workers of a killed
   * server have yet to leave. Only the last attempt's failure is thrown.
   */
  private boolean start(boolean lastAttempt) throws IOException {
    Path programs = PostgresPrograms.install(folder).resolve("bin");
    if (!Files.isDirectory(folder.resolve(DATA))) {
      create(programs);
    }
    Files.deleteIfExists(pidFile());
    Files.deleteIfExists(folder.resolve(LOG));
    Account account = Account.owning(folder);
    String options = "-p " + freePort() + " -c " + String.join(" -c ", SETTINGS);
    try {
      // pg_ctl gives the server a session of its own, so Ctrl-C in one user does not reach it.
      account.run(
          programs.resolve("pg_ctl").toString(), "start", "-D", DATA, "-l", LOG, "-o", options);
      return true;
    } catch (IOException e) {
      if (!lastAttempt) {
        return false;
      }
      // On a full disk, PostgreSQL's log has no room for the reason.
      long free = Files.getFileStore(folder).getUsableSpace();
      if (free < NEARLY_FULL_BYTES) {
        throw new IOException(
            "The disk of %s has only %d MiB free. Make room.".formatted(folder, free >> 20), e);
      }
      Path log = folder.resolve(LOG);
      throw Files.exists(log) ? new IOException(new String(Files.readAllBytes(log), UTF_8), e) : e;
    }
  }

  /** The cluster gets its name only when it is whole, so a start that was killed does no harm. */
  private void create(Path programs) throws IOException {
    Path password = folder.resolve(PASSWORD);
    Files.writeString(
        password,
        UUID.randomUUID().toString(),
        StandardOpenOption.CREATE,
        StandardOpenOption.TRUNCATE_EXISTING,
        StandardOpenOption.SYNC);
    Files.setPosixFilePermissions(password, PosixFilePermissions.fromString("rw-------"));
    try (DirectoryStream<Path> abandoned = Files.newDirectoryStream(folder, "partial-*")) {
      abandoned.forEach(leftOver -> FileUtils.deleteQuietly(leftOver.toFile()));
    }
    Path partial = Files.createTempDirectory(folder, "partial-");
    Account account = Account.owning(folder);
    if (!account.hasName()) {
      throw new IOException(
          "PostgreSQL needs a user with a name. Add this user to /etc/passwd, or set"
              + " SQLIB_DATABASE_URL.");
    }
    account.run(
        programs.resolve("initdb").toString(),
        "--pgdata=" + partial.getFileName(),
        "--username=" + USER,
        "--pwfile=" + PASSWORD,
        "--auth=scram-sha-256",
        "--encoding=UTF8",
        "--locale=C",
        "--locale-provider=builtin",
        "--builtin-locale=C.UTF-8",
        "--set=timezone=UTC",
        "--set=dynamic_shared_memory_type=mmap");
    Files.move(partial, folder.resolve(DATA), StandardCopyOption.ATOMIC_MOVE);
    try (FileChannel directory = FileChannel.open(folder)) {
      directory.force(true);
    }
  }

  private Path pidFile() {
    return folder.resolve(DATA).resolve("postmaster.pid");
  }

  private static int freePort() throws IOException {
    try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      return socket.getLocalPort();
    }
  }
}
