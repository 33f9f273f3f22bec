package org.sqlib.patch;

import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.sqlib.access.Caller;
import org.sqlib.arguments.ArgumentSetKind;
import org.sqlib.execution.Places;
import org.sqlib.execution.Run;
import org.sqlib.execution.RunOperations;
import org.sqlib.execution.Runner;
import org.sqlib.operation.Call;
import org.sqlib.operation.Operation;
import org.sqlib.operation.Paging;
import org.sqlib.query.QueryTexts;
import org.sqlib.query.SavedQueries;
import org.sqlib.query.SavedQuery;
import org.sqlib.sparql.Arguments;
import org.sqlib.sparql.SparqlTemplate;
import org.sqlib.spi.SqlibException;

/** The routes and tools under {@code /patches}. */
public final class PatchOperations {
  record Named(String patchId) {}

  record Log(String backendId, @Nullable Integer limit, @Nullable Integer offset) {}

  private final Patches patches;
  private final SavedQueries queries;
  private final QueryTexts texts;
  private final Places places;
  private final Runner runner;
  private final ArgumentSetKind argumentSets;

  public PatchOperations(
      Patches patches,
      SavedQueries queries,
      QueryTexts texts,
      Places places,
      Runner runner,
      ArgumentSetKind argumentSets) {
    this.patches = patches;
    this.queries = queries;
    this.texts = texts;
    this.places = places;
    this.runner = runner;
    this.argumentSets = argumentSets;
  }

  public List<Operation> operations() {
    return List.of(
        Operation.named("patches_previewUpdate")
            .post("/patches/preview")
            .describedAs("Show the quads that an update would add and remove, without writing.")
            .handle(RunOperations.Update.class, this::preview),
        Operation.named("patches_apply")
            .post("/patches/apply")
            .effect(Operation.Effect.CHANGES)
            .describedAs("Write a previewed patch, unless the data has changed.")
            .returning(PatchEntry.class)
            .handle(Named.class, (call, in) -> patches.apply(call, in.patchId())),
        Operation.named("patches_revert")
            .post("/patches/revert")
            .effect(Operation.Effect.CHANGES)
            .describedAs("Undo an applied patch, unless its quads have changed.")
            .returning(PatchEntry.class)
            .handle(Named.class, (call, in) -> patches.revert(call, in.patchId())),
        Operation.named("patches_list")
            .get("/patches")
            .describedAs("List a backend's patches, newest first.")
            .handle(
                Log.class,
                (call, in) ->
                    patches.list(
                        call.caller(), in.backendId(), Paging.of(in.limit(), in.offset()))),
        Operation.named("patches_get")
            .get("/patches/{id}")
            .describedAs("Read a patch with its quads.")
            .handle(call -> patches.get(call.caller(), call.id())));
  }

  private PatchView preview(Call call, RunOperations.Update in) {
    Caller caller = call.caller();
    Arguments arguments =
        argumentSets.combine(
            caller, in.argumentSetIds(), Arguments.from(in.arguments(), in.limits(), in.offsets()));
    if (in.targetId() != null && in.update() == null) {
      SavedQuery saved = queries.executable(caller, in.targetId());
      Run run = runner.describe(saved, runner.backendFor(caller, saved, in.backendId()));
      Arguments admitted = runner.admit(caller, saved, arguments);
      return patches.preview(
          call, run, previewable(saved.template()).bindUpdate(admitted, saved.optionalVariables()));
    }
    if (in.targetId() != null || in.update() == null || in.backendId() == null) {
      throw SqlibException.invalid("Send either 'targetId', or 'update' with 'backendId'.");
    }
    SparqlTemplate template = previewable(texts.parse(caller, in.update(), in.libraryId()));
    Run run =
        new Run(places.backend(caller, in.backendId()), null, true, template.usesService(), null);
    return patches.preview(call, run, template.bindUpdate(arguments, Set.of()));
  }

  private static SparqlTemplate previewable(SparqlTemplate template) {
    if (template.isVendorSyntax()) {
      throw Previewer.inexact("it is vendor syntax, which only its own store can read");
    }
    if (template.usesLoad()) {
      throw Previewer.inexact("LOAD reads a document that may change. Use INSERT DATA");
    }
    return template;
  }
}
