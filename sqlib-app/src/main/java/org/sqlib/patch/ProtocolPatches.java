package org.sqlib.patch;

import com.google.common.collect.Sets;
import org.apache.jena.update.UpdateRequest;
import org.jspecify.annotations.Nullable;
import org.sqlib.spi.Backend;
import org.sqlib.spi.BoundUpdate;
import org.sqlib.spi.ErrorCode;
import org.sqlib.spi.Patch;
import org.sqlib.spi.Patchable;
import org.sqlib.spi.RunContext;
import org.sqlib.spi.SqlibException;

/** Patches for any backend. It checks and then writes, so another writer can come in between. */
final class ProtocolPatches implements Patchable {
  /** A remote backend wants only the text, and a large one is costly to parse. */
  private record Unparsed(String text) implements BoundUpdate {
    @Override
    public UpdateRequest parsed() {
      return BoundUpdate.of(text).parsed();
    }
  }

  private final Backend backend;
  private final Runnable beforeWriting;

  ProtocolPatches(Backend backend, Runnable beforeWriting) {
    this.backend = backend;
    this.beforeWriting = beforeWriting;
  }

  @Override
  public Patch preview(BoundUpdate update, RunContext run) {
    if (backend.mayInfer()) {
      throw Previewer.inexact(
          "the store's answers may include inferred triples. Use a backend whose params turn"
              + " inference off, such as infer: false");
    }
    return Previewer.preview(update.parsed(), new StoreReader(backend, run));
  }

  @Override
  public boolean apply(Patch patch, @Nullable BoundUpdate source, RunContext run) {
    if (patch.deletions().stream().anyMatch(Patch::hasBlankNode)) {
      throw new SqlibException(
          ErrorCode.UNSUPPORTED,
          "The patch made blank nodes, which cannot be named to this store. Remove them with an"
              + " update whose WHERE finds them.");
    }
    if (!fits(patch, run)
        || (source != null && !patch.isRepeatedBy(preview(source, run), source))) {
      return false;
    }
    String update = Sparql.update(patch);
    if (!update.isEmpty()) {
      beforeWriting.run();
      backend.update(new Unparsed(update), run);
      requireVisible(patch, run);
    }
    return true;
  }

  private boolean fits(Patch patch, RunContext run) {
    return new StoreReader(backend, run)
        .held(Sets.union(patch.deletions(), patch.additions()))
        .equals(patch.deletions());
  }

  /** Catches inference that no setting gave away, and a write that the store quietly ignored. */
  private void requireVisible(Patch patch, RunContext run) {
    var expected = Sets.filter(patch.additions(), quad -> !Patch.hasBlankNode(quad));
    if (!fits(new Patch(expected, patch.deletions()), run)) {
      throw new SqlibException(
          ErrorCode.BACKEND_FAILED,
          "The store took the patch, but does not show all of it. It may infer triples, or another"
              + " writer may have changed them.");
    }
  }
}
