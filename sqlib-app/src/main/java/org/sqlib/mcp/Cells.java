package org.sqlib.mcp;

import com.fasterxml.jackson.core.JsonGenerator;
import java.io.IOException;
import java.util.Map;
import org.apache.jena.graph.Node;
import org.jspecify.annotations.Nullable;

/** How the terms of one result are written. */
interface Cells {
  void write(@Nullable Node term, JsonGenerator out) throws IOException;

  /** The prefixes to list with the result. It is a view, which may grow as terms are written. */
  Map<String, String> prefixes();
}
