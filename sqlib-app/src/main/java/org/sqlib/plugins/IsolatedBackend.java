package org.sqlib.plugins;

import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.util.Iterator;
import java.util.Optional;
import org.sqlib.spi.Backend;
import org.sqlib.spi.BoundQuery;
import org.sqlib.spi.BoundUpdate;
import org.sqlib.spi.QueryResult;
import org.sqlib.spi.RunContext;

/** Calls a backend, its results and its capabilities under its plugin's context class loader. */
final class IsolatedBackend implements Backend {
  private final Backend backend;
  private final PluginClassLoader loader;

  IsolatedBackend(Backend backend, PluginClassLoader loader) {
    this.backend = backend;
    this.loader = loader;
  }

  @Override
  public QueryResult query(BoundQuery query, RunContext run) {
    QueryResult result = loader.call(() -> backend.query(query, run));
    Runnable onClose = () -> loader.run(result::close);
    if (result instanceof QueryResult.Rows rows) {
      return new QueryResult.Rows(rows.variables(), new Items<>(rows.rows()), onClose);
    }
    if (result instanceof QueryResult.Quads quads) {
      return new QueryResult.Quads(new Items<>(quads.quads()), onClose);
    }
    return result;
  }

  @Override
  public void update(BoundUpdate update, RunContext run) {
    loader.run(() -> backend.update(update, run));
  }

  @Override
  public void checkHealth(RunContext run) {
    loader.run(() -> backend.checkHealth(run));
  }

  @Override
  public boolean holdsUnsavedUpdates() {
    return loader.call(backend::holdsUnsavedUpdates);
  }

  @Override
  public boolean mayInfer() {
    return loader.call(backend::mayInfer);
  }

  @Override
  public <T> Optional<T> capability(Class<T> type) {
    return loader.call(() -> backend.capability(type)).map(offered -> isolate(type, offered));
  }

  @Override
  public void close() {
    loader.run(backend::close);
  }

  private <T> T isolate(Class<T> type, T capability) {
    InvocationHandler handler =
        (proxy, method, arguments) -> {
          ClassLoader previous = loader.enter();
          try {
            return method.invoke(capability, arguments);
          } catch (InvocationTargetException e) {
            throw e.getTargetException();
          } finally {
            PluginClassLoader.leave(previous);
          }
        };
    return type.cast(Proxy.newProxyInstance(type.getClassLoader(), new Class<?>[] {type}, handler));
  }

  /** Results are produced as they are read, so the plugin's code runs here too. */
  private final class Items<T> implements Iterator<T> {
    private final Iterator<T> items;

    Items(Iterator<T> items) {
      this.items = items;
    }

    @Override
    public boolean hasNext() {
      ClassLoader previous = loader.enter();
      try {
        return items.hasNext();
      } finally {
        PluginClassLoader.leave(previous);
      }
    }

    @Override
    public T next() {
      ClassLoader previous = loader.enter();
      try {
        return items.next();
      } finally {
        PluginClassLoader.leave(previous);
      }
    }
  }
}
