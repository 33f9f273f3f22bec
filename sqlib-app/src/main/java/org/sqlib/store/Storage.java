package org.sqlib.store;

import java.util.function.Function;

/** Where the rows are kept. */
interface Storage {
  <T> T read(Function<Rows, T> work);

  <T> T inTransaction(Function<Rows, T> work);
}
