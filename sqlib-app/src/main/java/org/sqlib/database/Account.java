package org.sqlib.database;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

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
    Account own = new Account(folder, List.of());
    // Java 17's UnixSystem takes a user without a name for root.
    if (!own.run("id", "-u").equals("0")) {
      return own;
    }
    for (Path above = folder; above != null; above = above.getParent()) {
      int owner = (int) Files.getAttribute(above, "unix:uid");
      if (owner != 0) {
        Account asOwner = asUser(folder, owner, (int) Files.getAttribute(above, "unix:gid"));
        if (asOwner.hasName() && asOwner.succeeds("test", "-e", folder.toString())) {
          return asOwner.handedFilesOfRoot(owner);
        }
      }
    }
    Account inNamespace = new Account(folder, List.of("unshare", "--user"));
    if (inNamespace.succeeds("test", "-w", folder.toString())) {
      return inNamespace;
    }
    Account nobody = asUser(folder, NOBODY, NOBODY);
    if (!nobody.succeeds("test", "-e", folder.toString())) {
      throw new IOException(
          "PostgreSQL does not run as root, and no other user can reach this folder. Run sqlib as"
              + " an ordinary user, or set SQLIB_DATA_DIR to a folder such as /var/lib/sqlib.");
    }
    return nobody.handedFilesOfRoot(NOBODY);
  }

  /** PostgreSQL cannot create a database as a user that the system has no name for. */
  boolean hasName() {
    return succeeds("id", "-un");
  }

  private static Account asUser(Path folder, int user, int group) {
    return new Account(
        folder,
        System.getProperty("os.name").equals("Linux")
            ? List.of("setpriv", "--reuid=" + user, "--regid=" + group, "--clear-groups")
            : List.of("sudo", "-n", "-u", "#" + user, "LC_ALL=C"));
  }

  private Account handedFilesOfRoot(int user) throws IOException {
    try (Stream<Path> files = Files.walk(folder)) {
      for (Path file : files.toList()) {
        if (Files.getAttribute(file, "unix:uid", NOFOLLOW_LINKS).equals(0)) {
          Files.setAttribute(file, "unix:uid", user, NOFOLLOW_LINKS);
        }
      }
    }
    return this;
  }

  private boolean succeeds(String... command) {
    try {
      run(command);
      return true;
    } catch (IOException e) {
      return false;
    }
  }

  /** Runs a program to its end and returns what it printed, which a failure also carries. */
  String run(String... command) throws IOException {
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
    return output.strip();
  }
}
