package org.sqlib.execution;

import java.util.function.Function;
import org.apache.jena.sparql.core.DatasetDescription;
import org.jspecify.annotations.Nullable;
import org.sqlib.spi.Backend;
import org.sqlib.spi.Cancellation;
import org.sqlib.store.Entity;
import org.sqlib.store.Version;

/**
 * What the gate is asked to let through.
 *
 * @param saved what is run, unless it is unsaved text
 * @param dataset the SPARQL protocol's graph parameters
 */
public record Run(
    Place place,
    @Nullable Saved saved,
    boolean writes,
    boolean usesService,
    @Nullable DatasetDescription dataset) {

  /** Where a run happens. */
  public sealed interface Place {
    /** Runs in one lane share a concurrency limit and statistics. */
    String lane();
  }

  /** A saved backend, on which the caller needs a grant. */
  public record OnBackend(Entity backend) implements Place {
    @Override
    public String lane() {
      return backend.id();
    }
  }

  /** sqlib's own work on a backend. It is no caller's run, so it takes no caller's turn. */
  public record Background(Entity backend) implements Place {
    @Override
    public String lane() {
      return "background";
    }
  }

  /** A backend opened for this run alone; whoever builds this has checked that the caller may. */
  record OnTransient(String lane, Function<Cancellation, Backend> open) implements Place {}

  /** Work in this process that needs no backend, such as rules. */
  record InProcess(String lane) implements Place {}

  /** A saved version and its head. */
  public record Saved(Entity entity, Version version) {}

  /** Unsaved text, or a capability, on a saved backend. */
  public static Run adHoc(Entity backend, boolean writes) {
    return new Run(new OnBackend(backend), null, writes, false, null);
  }
}
