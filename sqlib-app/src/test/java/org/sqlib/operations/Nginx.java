package org.sqlib.operations;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.sqlib.Api;
import org.sqlib.spi.kit.Prerequisites;

/** nginx with {@code deploy/nginx.conf}, changed only in its ports and the certificate's folder. */
final class Nginx implements AutoCloseable {
  private static final String MAIN =
      """
      daemon off; master_process off; pid nginx.pid; error_log stderr;
      events {}
      http {
        access_log off;
        client_body_temp_path temp; proxy_temp_path temp; fastcgi_temp_path temp;
        uwsgi_temp_path temp; scgi_temp_path temp;
        %s
      }
      """;

  private final Process process;

  Nginx(Path program, Certificate certificate, int port, List<Api> replicas) throws IOException {
    Path folder = certificate.folder();
    String site =
        Files.readString(Prerequisites.checkout().resolve("deploy/nginx.conf"))
            .replace("listen 443", "listen 127.0.0.1:" + port)
            .replace("/etc/sqlib", folder.toString());
    for (int at = 0; at < replicas.size(); at++) {
      site =
          site.replace(":" + (3010 + 10 * at) + " ", ":" + replicas.get(at).base().getPort() + " ");
    }
    Files.writeString(folder.resolve("nginx.conf"), MAIN.formatted(site));
    process =
        new ProcessBuilder(program.toString(), "-p", folder.toString(), "-c", "nginx.conf")
            .redirectErrorStream(true)
            .redirectOutput(folder.resolve("nginx.log").toFile())
            .start();
    Replica.patiently()
        .until(() -> !process.isAlive() || Files.exists(folder.resolve("nginx.pid")));
    assertThat(process.isAlive()).as(Files.readString(folder.resolve("nginx.log"))).isTrue();
  }

  @Override
  public void close() {
    process.destroyForcibly().onExit().join();
  }
}
