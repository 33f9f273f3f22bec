package org.sqlib.cli;

import org.apache.jena.irix.SystemIRIx;
import org.apache.jena.sys.JenaSystem;

/**
 * Starts Jena on another core while the command line is read. Two threads that initialise its
 * classes at once can deadlock, so nothing may touch Jena between the two calls.
 */
final class JenaStart {
  private static final Thread THREAD = new Thread(JenaStart::initialise, "jena-start");

  private JenaStart() {}

  static void begin() {
    THREAD.start();
    // Jena's search for its modules opens every jar. That part needs none of its classes.
    ClassLoader.getSystemResource("no such resource");
  }

  private static void initialise() {
    // This needs no module, so it can be done while the jars are opened.
    SystemIRIx.init();
    JenaSystem.init();
  }

  /** Returns at once if nothing was begun. */
  static void await() throws InterruptedException {
    THREAD.join();
  }
}
