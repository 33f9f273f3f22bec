package org.sqlib.spi;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/** A one-way signal to stop work, with the error that the work should end in. Thread-safe. */
public final class Cancellation {
  private final AtomicBoolean signal = new AtomicBoolean();
  private final List<Runnable> actions = new ArrayList<>();
  private volatile @Nullable SqlibException reason;

  /** Fires the signal. The first reason stands. */
  public void cancel(SqlibException why) {
    List<Runnable> pending;
    synchronized (actions) {
      if (reason != null) {
        return;
      }
      reason = why;
      signal.set(true);
      pending = List.copyOf(actions);
      actions.clear();
    }
    pending.forEach(Runnable::run);
  }

  /** Runs a quick action when the signal fires, or now if it has. */
  public void onCancel(Runnable action) {
    synchronized (actions) {
      if (reason == null) {
        actions.add(action);
        return;
      }
    }
    action.run();
  }

  /** A signal that fires with this one, and can also be fired alone. */
  public Cancellation child() {
    Cancellation child = new Cancellation();
    onCancel(() -> child.cancel(Objects.requireNonNull(reason)));
    return child;
  }

  public void throwIfCancelled() {
    SqlibException why = reason;
    if (why != null) {
      throw why;
    }
  }

  /** The flag in the form that Jena's engine polls. Do not set it. */
  public AtomicBoolean signal() {
    return signal;
  }
}
