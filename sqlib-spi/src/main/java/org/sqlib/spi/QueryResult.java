package org.sqlib.spi;

import java.util.Iterator;
import java.util.List;
import org.apache.jena.sparql.core.Quad;
import org.apache.jena.sparql.core.Var;
import org.apache.jena.sparql.engine.binding.Binding;

/** A query's answer, read once as it is produced. Closing it releases whatever produces it. */
public sealed interface QueryResult extends AutoCloseable {
  @Override
  void close();

  /** The answer to SELECT. */
  record Rows(List<Var> variables, Iterator<Binding> rows, Runnable onClose)
      implements QueryResult {
    @Override
    public void close() {
      onClose.run();
    }
  }

  /** The answer to CONSTRUCT and DESCRIBE; a plain triple is a quad in the default graph. */
  record Quads(Iterator<Quad> quads, Runnable onClose) implements QueryResult {
    @Override
    public void close() {
      onClose.run();
    }
  }

  /** The answer to ASK. */
  record Truth(boolean value) implements QueryResult {
    @Override
    public void close() {}
  }
}
