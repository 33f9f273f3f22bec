package org.sqlib.execution;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.sqlib.access.Caller;
import org.sqlib.access.LibraryRight;
import org.sqlib.arguments.ArgumentSetKind;
import org.sqlib.library.Lookup;
import org.sqlib.operation.Answer;
import org.sqlib.operation.Call;
import org.sqlib.operation.Operation;
import org.sqlib.query.QueryTexts;
import org.sqlib.sparql.ArgumentDocument;
import org.sqlib.sparql.Arguments;
import org.sqlib.sparql.NamedValue;
import org.sqlib.sparql.SparqlTemplate;
import org.sqlib.spi.SqlibException;

/** {@code /execute}, {@code /sparql} and {@code /update}. */
public final class RunOperations {
  record Execute(
      String targetId,
      @Nullable String backendId,
      @Nullable List<ArgumentDocument> arguments,
      @Nullable List<NamedValue> limits,
      @Nullable List<NamedValue> offsets,
      @Nullable List<String> argumentSetIds,
      @Nullable List<InlineGraph> dataGraphs) {}

  record AdHoc(
      String query,
      @Nullable String backendId,
      @Nullable String endpoint,
      @Nullable String libraryId,
      @Nullable List<ArgumentDocument> arguments,
      @Nullable List<NamedValue> limits,
      @Nullable List<NamedValue> offsets,
      @Nullable List<InlineGraph> dataGraphs) {}

  /** An update, saved or not, with its arguments. */
  public record Update(
      @Nullable String targetId,
      @Nullable String update,
      @Nullable String backendId,
      @Nullable String libraryId,
      @Nullable List<ArgumentDocument> arguments,
      @Nullable List<NamedValue> limits,
      @Nullable List<NamedValue> offsets,
      @Nullable List<String> argumentSetIds) {}

  private final Executables executables;
  private final QueryTexts texts;
  private final Places places;
  private final Runner runner;
  private final ArgumentSetKind argumentSets;

  public RunOperations(
      Executables executables,
      QueryTexts texts,
      Places places,
      Runner runner,
      ArgumentSetKind argumentSets) {
    this.executables = executables;
    this.argumentSets = argumentSets;
    this.texts = texts;
    this.places = places;
    this.runner = runner;
  }

  public List<Operation> operations() {
    return List.of(
        Operation.named("execute_run")
            .post("/execute")
            .describedAs("Run a saved query or group; a version id as targetId pins it.")
            .returning(Answer.class)
            .handle(Execute.class, this::execute),
        Operation.named("sparql_proxyQuery")
            .post("/sparql")
            .describedAs("Run unsaved SPARQL that only reads.")
            .returning(Answer.class)
            .handle(AdHoc.class, this::adHoc),
        Operation.named("execute_update")
            .post("/update")
            .effect(Operation.Effect.CHANGES)
            .describedAs("Run a saved (targetId) or unsaved (update) SPARQL update.")
            .handle(Update.class, this::update));
  }

  private Object execute(Call call, Execute in) {
    Lookup.Target target = executables.target(call.caller(), LibraryRight.EXECUTE, in.targetId());
    Executable executable = executables.prepare(target);
    if (executable.writes()) {
      throw SqlibException.invalid(
          "'%s' counts as a write. Run it with execute_update (POST /update)."
              .formatted(target.entity().name()));
    }
    return executable.run(
        call,
        places.placement(call.caller(), in.backendId(), in.dataGraphs()),
        argumentSets.combine(
            call.caller(),
            in.argumentSetIds(),
            Arguments.from(in.arguments(), in.limits(), in.offsets())));
  }

  private Object adHoc(Call call, AdHoc in) {
    SparqlTemplate template = texts.parse(call.caller(), in.query(), in.libraryId());
    if (template.isUpdate()) {
      throw SqlibException.invalid("This is an update. Run it with execute_update (POST /update).");
    }
    Arguments arguments = Arguments.from(in.arguments(), in.limits(), in.offsets());
    return runner.run(call, template, placeOf(call.caller(), in), arguments, null);
  }

  private Run.Place placeOf(Caller caller, AdHoc in) {
    if (in.backendId() != null && in.endpoint() == null && in.dataGraphs() == null) {
      return places.backend(caller, in.backendId());
    }
    if (in.backendId() == null && in.endpoint() != null && in.dataGraphs() == null) {
      return places.endpoint(caller, in.endpoint());
    }
    if (in.backendId() == null && in.endpoint() == null && in.dataGraphs() != null) {
      return places.holding(places.readable(caller, in.dataGraphs()));
    }
    throw SqlibException.invalid("Send exactly one of 'backendId', 'dataGraphs' and 'endpoint'.");
  }

  private Object update(Call call, Update in) {
    Caller caller = call.caller();
    Arguments arguments =
        argumentSets.combine(
            caller, in.argumentSetIds(), Arguments.from(in.arguments(), in.limits(), in.offsets()));
    if (in.targetId() != null && in.update() == null) {
      Lookup.Target target = executables.target(caller, LibraryRight.EXECUTE, in.targetId());
      Executable executable = executables.prepare(target);
      if (!executable.writes()) {
        throw SqlibException.invalid(
            "'%s' only reads. Run it with execute_run (POST /execute)."
                .formatted(target.entity().name()));
      }
      return executable.run(call, new Placement(in.backendId(), null), arguments);
    }
    if (in.targetId() != null || in.update() == null || in.backendId() == null) {
      throw SqlibException.invalid("Send either 'targetId', or 'update' with 'backendId'.");
    }
    SparqlTemplate template = texts.parse(caller, in.update(), in.libraryId());
    if (!template.isUpdate()) {
      throw SqlibException.invalid(
          "This is a query. Run it with sparql_proxyQuery (POST /sparql).");
    }
    return runner.run(call, template, places.backend(caller, in.backendId()), arguments, null);
  }
}
