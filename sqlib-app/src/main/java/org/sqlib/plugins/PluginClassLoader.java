package org.sqlib.plugins;

import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.List;
import java.util.function.Supplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.sqlib.spi.Backend;

/** Sees the JDK, one plugin's jars, and only the shared packages of the application. */
final class PluginClassLoader extends URLClassLoader {
  private static final Logger LOG = LoggerFactory.getLogger(PluginClassLoader.class);

  /** Thrift counts as Jena: its types are in the signatures that Jena's own modules call. */
  private static final List<String> SHARED =
      List.of(
          "org.sqlib.spi.",
          "org.apache.jena.",
          "org.apache.thrift.",
          "org.slf4j.",
          "org.jspecify.");

  static {
    registerAsParallelCapable();
  }

  PluginClassLoader(String name, List<URL> jars) {
    super(name, jars.toArray(URL[]::new), getPlatformClassLoader());
  }

  @Override
  protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
    if (SHARED.stream().anyMatch(name::startsWith)) {
      try {
        return Backend.class.getClassLoader().loadClass(name);
      } catch (ClassNotFoundException e) {
        // A plugin may bring a module of Jena that the application lacks, such as TDB2.
        return super.loadClass(name, resolve);
      }
    }
    return super.loadClass(name, resolve);
  }

  /** Makes this the thread's context class loader, and returns the one to {@link #leave} to. */
  ClassLoader enter() {
    Thread thread = Thread.currentThread();
    ClassLoader previous = thread.getContextClassLoader();
    thread.setContextClassLoader(this);
    return previous;
  }

  static void leave(ClassLoader previous) {
    Thread.currentThread().setContextClassLoader(previous);
  }

  <T> T call(Supplier<T> work) {
    ClassLoader previous = enter();
    try {
      return work.get();
    } finally {
      leave(previous);
    }
  }

  void run(Runnable work) {
    ClassLoader previous = enter();
    try {
      work.run();
    } finally {
      leave(previous);
    }
  }

  void release() {
    try {
      close();
    } catch (IOException e) {
      LOG.warn("The jars of the plugin {} could not be closed", getName(), e);
    }
  }
}
