package org.sqlib.srl.analysis;

import java.util.List;
import org.sqlib.spi.SqlibException;

/** Decides what IMPORTS may name, and fetches it. */
public interface Imports {
  Imports NONE =
      (iri, importer) -> {
        throw SqlibException.invalid("Nothing can be imported here.");
      };

  /**
   * The documents that an IRI stands for.
   *
   * @throws SqlibException if it may not be imported, or does not exist
   */
  List<Source> resolve(String iri, Source importer);
}
