package org.sqlib.testing;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.sqlib.access.Caller;
import org.sqlib.access.LibraryRight;
import org.sqlib.library.LibraryKind;
import org.sqlib.library.Lookup;
import org.sqlib.library.TagKind;
import org.sqlib.operation.Call;
import org.sqlib.operation.Operation;
import org.sqlib.spi.SqlibException;
import org.sqlib.store.Entity;
import org.sqlib.store.EntityFilter;
import org.sqlib.store.Store;

/** Running one test, a tag's tests or a library's. */
public final class TestOperations {
  record Selection(@Nullable String testId, @Nullable String tagId, @Nullable String libraryId) {}

  private final Store store;
  private final Lookup lookup;
  private final TestRunner runner;

  public TestOperations(Store store, Lookup lookup, TestRunner runner) {
    this.store = store;
    this.lookup = lookup;
    this.runner = runner;
  }

  public List<Operation> operations() {
    return List.of(
        Operation.named("tests_run")
            .post("/tests/run")
            .describedAs("Run a test, or all of a tag or library.")
            .returning(TestReport.class)
            .handle(Selection.class, this::run));
  }

  private TestReport run(Call call, Selection in) {
    Caller caller = call.caller();
    String kind = TestKind.NAMING.kind();
    if (in.testId() != null && in.tagId() == null && in.libraryId() == null) {
      var test = lookup.target(caller, LibraryRight.READ, TestKind.NAMING, in.testId());
      return TestReport.of(runner.run(call, test, null));
    }
    if (in.testId() == null && in.tagId() != null && in.libraryId() == null) {
      Entity tag = lookup.permitted(caller, LibraryRight.READ, TagKind.NAMING, in.tagId());
      return runner.run(
          call, store.all(new EntityFilter(kind, tag.libraryId(), null, tag.id())), null);
    }
    if (in.testId() == null && in.tagId() == null && in.libraryId() != null) {
      Entity library =
          lookup.permitted(caller, LibraryRight.READ, LibraryKind.NAMING, in.libraryId());
      return runner.run(call, store.all(EntityFilter.inLibrary(library.id(), kind)), null);
    }
    throw SqlibException.invalid("Send exactly one of 'testId', 'tagId' and 'libraryId'.");
  }
}
