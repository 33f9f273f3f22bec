package org.sqlib.cli;

import org.apache.jena.sys.JenaSystem;

/**
 * Starts Jena on another core while the command line is read. Two threads that initialise its
 * classes at once can deadlock, so nothing may touch Jena between the two calls.
 */
final class JenaStart {
  private static final Thread THREAD = new Thread(JenaSystem::init, "jena-start");

  private JenaStart() {}

  static void begin() {
    THREAD.start();
  }

  /** Returns at once if nothing was begun. */
  static void await() throws InterruptedException {
    THREAD.join();
  }
}
