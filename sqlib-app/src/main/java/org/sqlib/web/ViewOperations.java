package org.sqlib.web;

import org.jspecify.annotations.Nullable;
import org.sqlib.access.LibraryRight;
import org.sqlib.library.BackendKind;
import org.sqlib.library.LibraryKind;
import org.sqlib.library.Lookup;
import org.sqlib.library.Naming;
import org.sqlib.operation.Call;
import org.sqlib.operation.Operation;
import org.sqlib.query.QueryKind;
import org.sqlib.spi.Description;
import org.sqlib.spi.SqlibException;
import org.sqlib.store.Entity;

/** The tools that open a view. They only check their arguments: the view reads the rest itself. */
public final class ViewOperations {
  record BenchRequest(
      @Nullable String libraryId,
      @Nullable String queryId,
      @Nullable String queryString,
      @Nullable String backendId) {}

  record Bench(
      @Nullable String libraryId,
      @Nullable String queryId,
      @Nullable String backendId,
      boolean readOnly) {}

  record TutorialRequest(String libraryId, @Description("Its number") @Nullable String lesson) {}

  record Tutorial(String libraryId, String name, @Nullable String lesson) {}

  private final Lookup lookup;
  private final boolean readOnly;

  public ViewOperations(Lookup lookup, boolean readOnly) {
    this.lookup = lookup;
    this.readOnly = readOnly;
  }

  public Operation bench() {
    return Operation.named("app_bench_open")
        .post("/apps/bench")
        .describedAs("Show the user a view in which to edit, run and save a query.")
        .returning(Bench.class)
        .handle(BenchRequest.class, this::openBench);
  }

  public Operation tutorial() {
    return Operation.named("app_tutorial_open")
        .post("/apps/tutorial")
        .describedAs(
            "Show the user a view of a library as a course, such as srl-tutorial. Be their tutor.")
        .returning(Tutorial.class)
        .handle(TutorialRequest.class, this::openTutorial);
  }

  private Bench openBench(Call call, BenchRequest in) {
    String libraryId = idOf(call, LibraryKind.NAMING, in.libraryId());
    String backendId = idOf(call, BackendKind.NAMING, in.backendId());
    if (in.queryId() == null) {
      return new Bench(libraryId, null, backendId, readOnly);
    }
    Entity query =
        lookup.permitted(call.caller(), LibraryRight.READ, QueryKind.NAMING, in.queryId());
    if (libraryId != null && !libraryId.equals(query.scopeId())) {
      throw SqlibException.invalid("The query is in another library. Send 'queryId' alone.");
    }
    return new Bench(query.scopeId(), query.id(), backendId, readOnly);
  }

  private Tutorial openTutorial(Call call, TutorialRequest in) {
    Entity library =
        lookup.permitted(call.caller(), LibraryRight.READ, LibraryKind.NAMING, in.libraryId());
    return new Tutorial(library.id(), library.name(), in.lesson());
  }

  private @Nullable String idOf(Call call, Naming naming, @Nullable String id) {
    return id == null ? null : lookup.visible(call.caller(), naming, id).id();
  }
}
