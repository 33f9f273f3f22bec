package org.sqlib.plugin.oxigraph;

import java.net.URI;
import org.jspecify.annotations.Nullable;
import org.sqlib.plugin.remote.Destinations;
import org.sqlib.plugin.remote.Parameter;
import org.sqlib.spi.SqlibException;

/** The routes that every 0.5 release has; {@code /sparql} came later. */
record Routes(URI query, URI update, URI store) {
  static Routes under(String url, Destinations destinations) {
    String root = url.endsWith("/") ? url.substring(0, url.length() - 1) : url;
    if (root.contains("?") || root.matches(".*//.*/(query|update|sparql)")) {
      throw SqlibException.invalid(
          "url must be the server's address alone, such as http://localhost:7878, with no route or"
              + " parameters.");
    }
    return new Routes(
        destinations.admit("url", root + "/query"),
        destinations.admit("url", root + "/update"),
        destinations.admit("url", root + "/store"));
  }

  /** Always names a graph: the bare route stands for the whole store. */
  URI graph(@Nullable String iri) {
    return URI.create(
        store + "?" + (iri == null ? "default" : new Parameter("graph", iri).encoded()));
  }
}
