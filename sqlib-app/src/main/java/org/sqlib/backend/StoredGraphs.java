package org.sqlib.backend;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import org.apache.jena.riot.system.StreamRDF;
import org.sqlib.rdf.RdfFormat;
import org.sqlib.rdf.RdfReader;
import org.sqlib.spi.SqlibException;
import org.sqlib.store.Payloads;
import org.sqlib.store.Version;

/** Reads saved data graphs. It checks no grants. */
public final class StoredGraphs {
  /** The content of a data graph version; the RDF itself is its payload. */
  public record Summary(String contentFormat, long tripleCount, long byteCount) {}

  private final Payloads payloads;

  public StoredGraphs(Payloads payloads) {
    this.payloads = payloads;
  }

  public void read(Version dataGraph, StreamRDF sink) {
    if (!dataGraph.content().has("tripleCount")) {
      throw SqlibException.invalid(dataGraph.entityId() + " is not a data graph.");
    }
    RdfFormat format = RdfFormat.ofMediaType(dataGraph.contentAs(Summary.class).contentFormat());
    try (InputStream in = payloads.open(dataGraph.id())) {
      RdfReader.read(in, format, sink);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
