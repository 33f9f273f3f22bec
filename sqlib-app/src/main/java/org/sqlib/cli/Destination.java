package org.sqlib.cli;

import org.jspecify.annotations.Nullable;
import org.sqlib.bundle.Bundle;
import picocli.CommandLine.Option;

/** The options that fit a library to the server that it goes to. */
final class Destination {
  @Option(
      names = "--slug",
      paramLabel = "S",
      description = "The library. Default: the slug that it gives, else its folder's name.")
  @Nullable String slug;

  @Option(
      names = "--backend",
      paramLabel = "NAME",
      description = "Bind every query to this backend of the server.")
  @Nullable String backend;

  Bundle fit(Bundle bundle) {
    Bundle named = slug == null ? bundle : bundle.withSlug(slug);
    return backend == null ? named : named.boundTo(backend);
  }
}
