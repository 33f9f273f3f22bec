package org.sqlib.results;

import java.io.IOException;
import java.util.Iterator;
import java.util.List;
import org.apache.jena.sparql.core.Var;
import org.apache.jena.sparql.engine.binding.Binding;

/** Writes the answer to one SELECT or ASK. */
interface TableWriter {
  void write(List<Var> variables, Iterator<Binding> rows) throws IOException;

  void write(boolean truth) throws IOException;
}
