package org.sqlib.patch;

import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jdbi.v3.core.Jdbi;
import org.jspecify.annotations.Nullable;
import org.sqlib.access.BackendRight;
import org.sqlib.access.Caller;
import org.sqlib.execution.Gate;
import org.sqlib.execution.Places;
import org.sqlib.execution.Run;
import org.sqlib.operation.Call;
import org.sqlib.operation.Page;
import org.sqlib.operation.Paging;
import org.sqlib.patch.PatchEntry.Status;
import org.sqlib.patch.PatchLog.Content;
import org.sqlib.query.SavedQueries;
import org.sqlib.query.SavedQuery;
import org.sqlib.spi.Backend;
import org.sqlib.spi.BoundUpdate;
import org.sqlib.spi.ErrorCode;
import org.sqlib.spi.Patch;
import org.sqlib.spi.Patchable;
import org.sqlib.spi.SqlibException;

/** The life of a patch, and who may see and move it. Every step passes the gate. */
public final class Patches {
  private record Preview(Patch patch, boolean atomic) {}

  private final PatchLog log;
  private final SavedQueries queries;
  private final Places places;
  private final Gate gate;

  public Patches(Jdbi jdbi, SavedQueries queries, Places places, Gate gate) {
    this.log = new PatchLog(jdbi);
    this.queries = queries;
    this.places = places;
    this.gate = gate;
  }

  /** {@code asWrite} is the run that the update itself would be. */
  PatchView preview(Call call, Run asWrite, BoundUpdate update) {
    Caller caller = call.caller();
    String backendId = asWrite.place().lane();
    Run.Saved saved = asWrite.saved();
    // A saved update was never meant as a way to read, so it shows data only to its own users.
    if (saved != null
        && !readsFreely(caller, backendId)
        && !caller
            .grants()
            .allows(BackendRight.UPDATE_SAVED, backendId, saved.entity().scopeId())) {
      throw new SqlibException(
          ErrorCode.FORBIDDEN,
          "This needs the 'update:saved' or 'query:adhoc' right on the backend.");
    }
    Preview preview =
        gate.withBackend(
            call,
            new Run(asWrite.place(), saved, false, asWrite.usesService(), null),
            (backend, run) -> {
              Optional<Patchable> own = backend.capability(Patchable.class);
              Patchable patches = own.orElseGet(() -> new ProtocolPatches(backend, () -> {}));
              return new Preview(patches.preview(update, run), own.isPresent());
            });
    var content =
        new Content(
            update.text(),
            QuadText.lines(preview.patch().additions()),
            QuadText.lines(preview.patch().deletions()));
    String versionId = saved == null ? null : saved.version().id();
    PatchEntry entry = log.add(backendId, versionId, preview.atomic(), content, caller.id());
    return new PatchView(entry, content.additions(), content.deletions());
  }

  PatchEntry apply(Call call, String id) {
    PatchEntry entry = visible(call.caller(), id);
    Content content = content(id);
    Run run = applying(call.caller(), entry);
    return write(
        call, run, entry, Status.APPLIED, patchOf(content), BoundUpdate.of(content.source()));
  }

  /** No saved update stands for the undoing of another, so this is always an unsaved write. */
  PatchEntry revert(Call call, String id) {
    PatchEntry entry = visible(call.caller(), id);
    Run run = Run.adHoc(places.backend(call.caller(), entry.backendId()).backend(), true);
    return write(call, run, entry, Status.REVERTED, patchOf(content(id)).inverse(), null);
  }

  PatchView get(Caller caller, String id) {
    PatchEntry entry = visible(caller, id);
    Content content = content(id);
    return new PatchView(entry, content.additions(), content.deletions());
  }

  Page<PatchEntry> list(Caller caller, String backendId, Paging paging) {
    String id = places.backend(caller, backendId).backend().id();
    return log.list(id, readsFreely(caller, id) ? null : caller.id(), paging);
  }

  /** Arguments were checked for their author alone, so anyone else needs the unsaved right. */
  private Run applying(Caller caller, PatchEntry entry) {
    Run.OnBackend place = places.backend(caller, entry.backendId());
    String versionId = entry.versionId();
    if (versionId == null
        || !entry.createdBy().equals(caller.id())
        || caller.grants().allows(BackendRight.UPDATE_ADHOC, entry.backendId(), null)) {
      return Run.adHoc(place.backend(), true);
    }
    SavedQuery saved = queries.executable(caller, versionId);
    return new Run(place, new Run.Saved(saved.query(), saved.version()), true, false, null);
  }

  private PatchEntry write(
      Call call,
      Run run,
      PatchEntry entry,
      Status outcome,
      Patch patch,
      @Nullable BoundUpdate source) {
    Status before = outcome == Status.APPLIED ? Status.PREVIEWED : Status.APPLIED;
    gate.authorise(call.caller(), run);
    if (!log.move(entry.id(), before, Status.UNCERTAIN)) {
      throw outOfTurn(visible(call.caller(), entry.id()).status());
    }
    AtomicBoolean sent = new AtomicBoolean();
    try {
      gate.withBackend(
          call,
          run,
          (backend, context) -> {
            if (!patchesOf(backend, sent).apply(patch, source, context)) {
              throw new SqlibException(
                  ErrorCode.CONFLICT,
                  "The data has changed since, so nothing was written. Preview an update again.");
            }
            return true;
          });
    } catch (RuntimeException e) {
      if (sent.get() && !wasRefused(e)) {
        log.sign(entry.id(), outcome, call.caller().id());
      } else {
        log.move(entry.id(), Status.UNCERTAIN, before);
      }
      throw e;
    }
    log.sign(entry.id(), outcome, call.caller().id());
    log.move(entry.id(), Status.UNCERTAIN, outcome);
    return visible(call.caller(), entry.id());
  }

  private static Patchable patchesOf(Backend backend, AtomicBoolean sent) {
    return backend
        .capability(Patchable.class)
        .orElseGet(() -> new ProtocolPatches(backend, () -> sent.set(true)));
  }

  private static boolean wasRefused(RuntimeException failure) {
    return failure instanceof SqlibException known && known.code() == ErrorCode.READ_ONLY_BACKEND;
  }

  private static SqlibException outOfTurn(Status status) {
    return new SqlibException(
        ErrorCode.CONFLICT,
        switch (status) {
          case PREVIEWED -> "The patch has not been applied.";
          case APPLIED -> "The patch has already been applied.";
          case REVERTED -> "The patch has been reverted. Preview the update again.";
          case UNCERTAIN ->
              "The patch is being written, or the store's answer was lost. Preview the update again"
                  + " to see what is left to do.";
        });
  }

  /** A patch shows data, so only its author and those who could query for it know of it. */
  private PatchEntry visible(Caller caller, String id) {
    return log.find(id)
        .filter(entry -> caller.grants().sees(entry.backendId()))
        .filter(
            entry ->
                entry.createdBy().equals(caller.id()) || readsFreely(caller, entry.backendId()))
        .orElseThrow(() -> notFound(id));
  }

  private Content content(String id) {
    return log.content(id).orElseThrow(() -> notFound(id));
  }

  private static boolean readsFreely(Caller caller, String backendId) {
    return caller.grants().allows(BackendRight.QUERY_ADHOC, backendId, null);
  }

  private static Patch patchOf(Content content) {
    return new Patch(QuadText.parse(content.deletions()), QuadText.parse(content.additions()));
  }

  private static SqlibException notFound(String id) {
    return new SqlibException(
        ErrorCode.NOT_FOUND,
        "There is no patch '"
            + id
            + "'. Make one with patches_previewUpdate (POST /patches/preview).");
  }
}
