package org.sqlib.database;

import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.channels.FileLock;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * One process's share in an embedded server, kept as locks on a file so that the system ends it
 * however the process ends. One byte is locked for a turn to start or stop the server; every user
 * holds a shared lock on another. Locks belong to a whole process, which therefore has one lease
 * for a folder.
 */
final class Lease {
  private static final long TURN = 0;
  private static final long USERS = 1;

  private final Path folder;
  private final Cluster cluster;
  private final RandomAccessFile file;
  private @Nullable FileLock share;
  private boolean ended;

  Lease(Path folder) throws IOException {
    this.folder = folder;
    this.cluster = new Cluster(folder);
    this.file = new RandomAccessFile(folder.resolve("lock").toFile(), "rw");
  }

  /** Becomes a user of the server, and starts it if it is not running. */
  synchronized void use() throws IOException {
    if (ended) {
      throw new IOException("The database is closed");
    }
    FileLock turn = awaitTurn();
    try (turn) {
      if (share == null) {
        requireSameMachine();
        share = file.getChannel().tryLock(USERS, 1, true);
      }
      cluster.ensureRunning();
    }
  }

  /** Stops the server unless another process uses it. */
  synchronized void end() throws IOException {
    ended = true;
    try (file) {
      awaitTurn();
      if (share != null) {
        share.release();
      }
      if (isUnused()) {
        cluster.stop();
      }
    }
  }

  /** Polls, because an interrupt in a blocking lock would close the file and drop the share. */
  private FileLock awaitTurn() throws IOException {
    while (true) {
      FileLock turn = file.getChannel().tryLock(TURN, 1, false);
      if (turn != null) {
        return turn;
      }
      LockSupport.parkNanos(Duration.ofMillis(20).toNanos());
    }
  }

  private boolean isUnused() throws IOException {
    try (FileLock alone = file.getChannel().tryLock(USERS, 1, false)) {
      return alone != null;
    }
  }

  /** From another container the server looks dead, and a second one would corrupt its files. */
  private void requireSameMachine() throws IOException {
    Path namespace = Path.of("/proc/self/ns/pid");
    String here = Files.exists(namespace) ? Files.readSymbolicLink(namespace).toString() : "host";
    if (isUnused()) {
      file.setLength(0);
      file.writeUTF(here);
    } else if (!file.readUTF().equals(here)) {
      throw new IOException(
          "%s is in use from another container. To share a database, set SQLIB_DATABASE_URL."
              .formatted(folder));
    }
  }
}
