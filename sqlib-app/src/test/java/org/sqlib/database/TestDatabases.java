package org.sqlib.database;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.UnaryOperator;
import org.apache.commons.io.file.PathUtils;
import org.jdbi.v3.core.Jdbi;
import org.sqlib.spi.kit.Prerequisites;
import org.testcontainers.DockerClientFactory;
import org.testcontainers.postgresql.PostgreSQLContainer;

/**
 * Empty databases on one real PostgreSQL server for each JVM: in a container where Docker answers,
 * and the embedded one elsewhere. The server ends with the JVM.
 */
public final class TestDatabases {
  private record TestServer(UnaryOperator<String> urlOf, String user, String password) {}

  private static final AtomicInteger COUNT = new AtomicInteger();
  private static TestServer server;

  private TestDatabases() {}

  public static synchronized DatabaseSettings create() {
    if (server == null) {
      server = dockerAnswers() ? inContainer() : embedded();
    }
    String name = "test_" + COUNT.incrementAndGet();
    Jdbi.create(server.urlOf().apply("postgres"), server.user(), server.password())
        .useHandle(
            handle -> {
              handle.execute("CREATE DATABASE " + name);
              handle.execute("ALTER DATABASE " + name + " SET synchronous_commit = off");
            });
    return new DatabaseSettings(
        server.urlOf().apply(name), server.user(), server.password(), Path.of("unused"));
  }

  /** Makes a folder a data directory whose embedded server need not unpack its programs. */
  public static synchronized Path dataDirectory(Path folder) throws IOException {
    Path cache = Prerequisites.checkout().resolve("sqlib-app/target/postgres");
    Path programs = PostgresPrograms.install(Files.createDirectories(cache));
    Path postgres = Files.createDirectories(folder.resolve("postgres"));
    Files.createSymbolicLink(postgres.resolve(programs.getFileName()), programs);
    return folder;
  }

  private static boolean dockerAnswers() {
    // Testcontainers takes seconds to find that there is no Docker at all.
    Path home = Path.of(System.getProperty("user.home"));
    boolean configured =
        System.getenv("DOCKER_HOST") != null
            || Files.exists(Path.of("/var/run/docker.sock"))
            || Files.exists(home.resolve(".docker/run/docker.sock"))
            || Files.exists(home.resolve(".testcontainers.properties"));
    return configured && DockerClientFactory.instance().isDockerAvailable();
  }

  private static TestServer inContainer() {
    PostgreSQLContainer container =
        new PostgreSQLContainer("postgres:18").withCommand("postgres", "-c", "max_connections=200");
    container.start();
    String address = container.getHost() + ":" + container.getFirstMappedPort();
    return new TestServer(
        name -> "jdbc:postgresql://" + address + "/" + name,
        container.getUsername(),
        container.getPassword());
  }

  private static TestServer embedded() {
    try {
      Path folder = dataDirectory(Files.createTempDirectory("sqlib-test-"));
      EmbeddedServer embedded = EmbeddedServer.join(folder);
      Runtime.getRuntime().addShutdownHook(new Thread(() -> remove(embedded, folder)));
      String url = embedded.cluster().url("NAME");
      return new TestServer(
          name -> url.replace("NAME", name), Cluster.USER, embedded.cluster().password());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static void remove(EmbeddedServer embedded, Path folder) {
    embedded.close();
    try {
      PathUtils.deleteDirectory(folder);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
