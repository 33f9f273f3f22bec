package org.sqlib.spi.kit;

import org.apache.jena.sparql.core.DatasetGraph;
import org.sqlib.spi.Backend;

/** What the contracts need from a backend's test class. */
public interface BackendFixture {
  /** Opens a backend that holds this data, and nothing from an earlier test. The test closes it. */
  Backend open(DatasetGraph data) throws Exception;
}
