package org.sqlib.database;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import com.sun.security.auth.module.UnixSystem;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * Runs PostgreSQL's programs in a folder. They refuse to run as root, so for root they run as the
 * user who owns the folder or one above it; else in a user namespace, where they are not root but
 * still own root's files; else, where namespaces are switched off, as {@code nobody}.
 */
final class Account {
  private static final int NOBODY = 65534;

  private final Path folder;
  private final List<String> prefix;

  private Account(Path folder, List<String> prefix) {
    this.folder = folder;
    this.prefix = prefix;
  }

  /** Chooses the account, and makes what is now in the folder its own. */
  static Account owning(Path folder) throws IOException {
    if (new UnixSystem().getUid() != 0) {
      return new Account(folder, List.of());
    }
    for (Path above = folder; above != null; above = above.getParent()) {
      int owner = (int) Files.getAttribute(above, "unix:uid");
      if (owner != 0) {
        return handOver(folder, owner, (int) Files.getAttribute(above, "unix:gid"));
      }
    }
    Account inNamespace = new Account(folder, List.of("unshare", "--user"));
    return inNamespace.canWrite() ? inNamespace : handOver(folder, NOBODY, NOBODY);
  }

  private static Account handOver(Path folder, int user, int group) throws IOException {
    Account account =
        new Account(
            folder,
            System.getProperty("os.name").equals("Linux")
                ? List.of("setpriv", "--reuid=" + user, "--regid=" + group, "--clear-groups")
                : List.of("sudo", "-n", "-u", "#" + user, "LC_ALL=C"));
    if (!account.succeeds("test", "-e", folder.toString())) {
      throw new IOException(
          "PostgreSQL does not run as root, and user %d cannot reach this folder. Run sqlib as an"
                  .formatted(user)
              + " ordinary user, or set SQLIB_DATA_DIR to a folder such as /var/lib/sqlib.");
    }
    try (Stream<Path> files = Files.walk(folder)) {
      for (Path file : files.toList()) {
        if (Files.getAttribute(file, "unix:uid", NOFOLLOW_LINKS).equals(0)) {
          Files.setAttribute(file, "unix:uid", user, NOFOLLOW_LINKS);
        }
      }
    }
    return account;
  }

  private boolean canWrite() {
    return succeeds("test", "-w", folder.toString());
  }

  private boolean succeeds(String... command) {
    try {
      run(command);
      return true;
    } catch (IOException e) {
      return false;
    }
  }

  /** Runs a program to its end. A failure carries what the program printed. */
  void run(String... command) throws IOException {
    List<String> line = new ArrayList<>(prefix);
    line.addAll(List.of(command));
    ProcessBuilder builder =
        new ProcessBuilder(line).directory(folder.toFile()).redirectErrorStream(true);
    // The server needs none of sqlib's secrets, and PGDATA, PGPORT and the like would misdirect it.
    builder.environment().keySet().retainAll(List.of("PATH"));
    builder.environment().put("LC_ALL", "C");
    Process process = builder.start();
    process.getOutputStream().close();
    String output = new String(process.getInputStream().readAllBytes(), UTF_8);
    if (process.onExit().join().exitValue() != 0) {
      throw new IOException(Path.of(command[0]).getFileName() + " failed: " + output.strip());
    }
  }
}
