package org.sqlib.spi.jena;

import java.util.Iterator;
import org.apache.jena.sparql.engine.ExecutionContext;
import org.apache.jena.sparql.engine.QueryIterator;
import org.apache.jena.sparql.engine.binding.Binding;
import org.apache.jena.sparql.engine.iterator.QueryIter1;
import org.jspecify.annotations.Nullable;

/** An operator that reads all its input when its first row is wanted, while the heap lasts. */
abstract class AllAtOnce extends QueryIter1 {
  private @Nullable Iterator<Binding> output;

  AllAtOnce(QueryIterator input, ExecutionContext execution) {
    super(input, execution);
  }

  abstract Iterator<Binding> compute(Iterator<Binding> input);

  private Iterator<Binding> output() {
    if (output == null) {
      output = compute(HeapGuard.watch(getInput()));
    }
    return output;
  }

  @Override
  protected final boolean hasNextBinding() {
    return output().hasNext();
  }

  @Override
  protected final Binding moveToNextBinding() {
    return output().next();
  }

  @Override
  protected final void requestSubCancel() {}

  @Override
  protected final void closeSubIterator() {}
}
