package org.sqlib.backend;

import java.util.concurrent.atomic.AtomicInteger;
import org.sqlib.spi.Backend;

/** An open backend that closes when its last holder lets go. Each holder closes this once. */
public final class Lease implements AutoCloseable {
  private final Backend backend;
  private final AtomicInteger holders = new AtomicInteger(1);

  public Lease(Backend backend) {
    this.backend = backend;
  }

  public Backend backend() {
    return backend;
  }

  /** Adds a holder, unless the backend has closed. */
  boolean retain() {
    return holders.getAndUpdate(count -> count == 0 ? 0 : count + 1) > 0;
  }

  @Override
  public void close() {
    if (holders.decrementAndGet() == 0) {
      backend.close();
    }
  }
}
