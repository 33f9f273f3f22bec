package org.sqlib.database;

import java.io.IOException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.sqlib.spi.ErrorCode;
import org.sqlib.spi.SqlibException;

/**
 * One use of the PostgreSQL server in a data directory. The first user, in any process, starts the
 * server and the last one stops it. A server that dies meanwhile is started again.
 */
final class EmbeddedServer implements Server {
  private static final Logger LOG = LoggerFactory.getLogger(EmbeddedServer.class);

  /** PostgreSQL's programs pass their own path to a shell, inside double quotes. */
  private static final Pattern UNSAFE_IN_PATH = Pattern.compile("[\"$`\\\\\\n\\r]");

  private record Tenancy(Lease lease, Watchdog watchdog, Set<EmbeddedServer> users) {}

  private static final Map<Path, Tenancy> TENANCIES = new HashMap<>();

  private final Path folder;
  private final Tenancy tenancy;

  private EmbeddedServer(Path folder, Tenancy tenancy) {
    this.folder = folder;
    this.tenancy = tenancy;
  }

  static EmbeddedServer join(Path dataDirectory) {
    try {
      EmbeddedServer server = register(privateFolder(dataDirectory));
      try {
        server.tenancy.lease().use();
        return server;
      } catch (IOException | RuntimeException e) {
        server.close();
        throw e;
      }
    } catch (IOException e) {
      // The message of a file system's error is often only the path; its type is the reason.
      String reason = e instanceof FileSystemException ? e.toString() : e.getMessage();
      throw new SqlibException(
          ErrorCode.UNAVAILABLE,
          "Cannot start the embedded database in " + dataDirectory + ": " + reason,
          e);
    }
  }

  private static Path privateFolder(Path dataDirectory) throws IOException {
    Path parent =
        Files.isDirectory(dataDirectory) ? dataDirectory : Files.createDirectories(dataDirectory);
    Path folder = parent.toRealPath().resolve("postgres");
    if (UNSAFE_IN_PATH.matcher(folder.toString()).find()) {
      throw new IOException(
          "PostgreSQL cannot run from a path with \", $, `, \\ or a line break in it. Set"
              + " SQLIB_DATA_DIR to another folder.");
    }
    Files.createDirectories(folder);
    Files.setPosixFilePermissions(folder, PosixFilePermissions.fromString("rwx------"));
    return folder.toRealPath();
  }

  private static EmbeddedServer register(Path folder) throws IOException {
    synchronized (TENANCIES) {
      Tenancy tenancy = TENANCIES.get(folder);
      if (tenancy == null) {
        tenancy = new Tenancy(new Lease(folder), new Watchdog(folder), new HashSet<>());
        TENANCIES.put(folder, tenancy);
      }
      EmbeddedServer server = new EmbeddedServer(folder, tenancy);
      tenancy.users().add(server);
      return server;
    }
  }

  Cluster cluster() {
    return new Cluster(folder);
  }

  @Override
  public Connection connect() throws SQLException {
    try {
      if (cluster().postmaster().filter(Cluster.Postmaster::isAlive).isEmpty()) {
        LOG.warn("The embedded PostgreSQL in {} is not running; starting it again", folder);
        tenancy.lease().use();
      }
      return cluster().connect();
    } catch (IOException e) {
      throw new SQLException(e.getMessage(), "08001", e);
    }
  }

  @Override
  public void close() {
    synchronized (TENANCIES) {
      if (!tenancy.users().remove(this) || !tenancy.users().isEmpty()) {
        return;
      }
      TENANCIES.remove(folder);
      try {
        tenancy.lease().end();
        tenancy.watchdog().dismiss();
      } catch (IOException e) {
        LOG.warn("Could not stop the embedded PostgreSQL in {}", folder, e);
      }
    }
  }
}
