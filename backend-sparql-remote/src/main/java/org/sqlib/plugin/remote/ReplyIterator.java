package org.sqlib.plugin.remote;

import java.io.IOException;
import java.util.Iterator;
import java.util.NoSuchElementException;
import org.jspecify.annotations.Nullable;
import org.sqlib.spi.SqlibException;

/**
 * The items of a reply. It ends only once the whole reply has proved sound; otherwise it throws.
 */
final class ReplyIterator<T> implements Iterator<T> {
  /** Parses the next item, or checks the end of the document and returns null. */
  interface Source<T> {
    @Nullable T next() throws IOException;
  }

  private final Reply reply;
  private final Source<T> source;
  private @Nullable T ahead;
  private boolean ended;
  private @Nullable SqlibException failure;

  ReplyIterator(Reply reply, Source<T> source) {
    this.reply = reply;
    this.source = source;
  }

  @Override
  public boolean hasNext() {
    if (failure != null) {
      throw failure;
    }
    if (ahead == null && !ended) {
      reply.throwIfCancelled();
      try {
        ahead = source.next();
        if (ahead == null) {
          reply.finish();
          ended = true;
        }
      } catch (IOException | RuntimeException e) {
        failure = reply.broken(e);
        throw failure;
      }
    }
    return ahead != null;
  }

  @Override
  public T next() {
    T item = hasNext() ? ahead : null;
    if (item == null) {
      throw new NoSuchElementException();
    }
    ahead = null;
    return item;
  }
}
