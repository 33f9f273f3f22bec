package org.sqlib.patch;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import java.util.List;
import java.util.Optional;
import org.sqlib.operation.Download;
import org.sqlib.operation.Negotiable;

/** A patch with its quads as lines of N-Quads, or on request in the RDF Patch format. */
record PatchView(@JsonUnwrapped PatchEntry entry, List<String> additions, List<String> deletions)
    implements Negotiable {
  private static final List<String> RDF_PATCH = List.of("application/rdf-patch", "text/rdf-patch");

  @Override
  public Optional<Object> as(String accept) {
    return RDF_PATCH.stream()
        .filter(accept::contains)
        .findFirst()
        .map(
            type ->
                new Download(
                    type + ";charset=utf-8",
                    out ->
                        out.write(
                            QuadText.rdfPatch(entry.id(), deletions, additions).getBytes(UTF_8))));
  }
}
