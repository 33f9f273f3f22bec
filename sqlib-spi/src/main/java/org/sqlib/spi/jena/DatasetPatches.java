package org.sqlib.spi.jena;

import java.util.concurrent.atomic.AtomicBoolean;
import org.apache.jena.sparql.core.DatasetGraph;
import org.jspecify.annotations.Nullable;
import org.sqlib.spi.BoundUpdate;
import org.sqlib.spi.ErrorCode;
import org.sqlib.spi.Patch;
import org.sqlib.spi.Patchable;
import org.sqlib.spi.RunContext;
import org.sqlib.spi.SqlibException;

/** Previews by running the update itself on an overlay, so the two cannot disagree. */
final class DatasetPatches implements Patchable {
  private final DatasetGraph dataset;
  private final @Nullable Transactions transactions;
  private final boolean writable;

  DatasetPatches(DatasetGraph dataset, @Nullable Transactions transactions, boolean writable) {
    this.dataset = dataset;
    this.transactions = transactions;
    this.writable = writable;
  }

  @Override
  public Patch preview(BoundUpdate update, RunContext run) {
    Runnable release = transactions == null ? () -> {} : transactions.beginRead();
    try {
      return effectOf(update, run);
    } finally {
      release.run();
    }
  }

  @Override
  public boolean apply(Patch patch, @Nullable BoundUpdate source, RunContext run) {
    if (transactions == null || !writable) {
      throw new SqlibException(ErrorCode.READ_ONLY_BACKEND, "This backend does not take updates.");
    }
    AtomicBoolean applied = new AtomicBoolean();
    transactions.write(
        run.cancellation(),
        () -> {
          if (fits(patch)
              && (source == null || patch.isRepeatedBy(effectOf(source, run), source))) {
            patch.deletions().forEach(dataset::delete);
            patch.additions().forEach(dataset::add);
            applied.set(true);
          }
        });
    return applied.get();
  }

  private boolean fits(Patch patch) {
    return patch.deletions().stream().allMatch(dataset::contains)
        && patch.additions().stream().noneMatch(dataset::contains);
  }

  private Patch effectOf(BoundUpdate update, RunContext run) {
    Overlay overlay = new Overlay(dataset);
    try {
      Updater.apply(update.parsed(), overlay, run);
    } catch (RuntimeException | StackOverflowError failure) {
      throw Sandbox.explain(failure, run.cancellation());
    }
    return overlay.patch();
  }
}
