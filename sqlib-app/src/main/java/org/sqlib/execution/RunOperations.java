package org.sqlib.execution;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.sqlib.access.Caller;
import org.sqlib.operation.Answer;
import org.sqlib.operation.Call;
import org.sqlib.operation.Operation;
import org.sqlib.query.QueryTexts;
import org.sqlib.query.SavedQueries;
import org.sqlib.query.SavedQuery;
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

  record Update(
      @Nullable String targetId,
      @Nullable String update,
      @Nullable String backendId,
      @Nullable String libraryId,
      @Nullable List<ArgumentDocument> arguments,
      @Nullable List<NamedValue> limits,
      @Nullable List<NamedValue> offsets) {}

  private final SavedQueries queries;
  private final QueryTexts texts;
  private final Places places;
  private final Runner runner;

  public RunOperations(SavedQueries queries, QueryTexts texts, Places places, Runner runner) {
    this.queries = queries;
    this.texts = texts;
    this.places = places;
    this.runner = runner;
  }

  public List<Operation> operations() {
    return List.of(
        Operation.named("execute_run")
            .post("/execute")
            .describedAs("Run a saved query; a version id as targetId pins it.")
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
    Caller caller = call.caller();
    SavedQuery saved = queries.executable(caller, in.targetId());
    if (saved.content().writes()) {
      throw SqlibException.invalid(
          "'%s' counts as a write. Run it with execute_update (POST /update)."
              .formatted(saved.query().name()));
    }
    if (in.backendId() != null && in.dataGraphs() != null) {
      throw SqlibException.invalid("Send 'backendId' or 'dataGraphs', not both.");
    }
    Run.Place place =
        in.dataGraphs() == null
            ? runner.backendFor(caller, saved, in.backendId())
            : places.inline(caller, in.dataGraphs());
    Arguments arguments = Arguments.from(in.arguments(), in.limits(), in.offsets());
    return runner.run(call, saved, place, runner.admit(caller, saved, arguments));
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
      return places.inline(caller, in.dataGraphs());
    }
    throw SqlibException.invalid("Send exactly one of 'backendId', 'dataGraphs' and 'endpoint'.");
  }

  private Object update(Call call, Update in) {
    Caller caller = call.caller();
    Arguments arguments = Arguments.from(in.arguments(), in.limits(), in.offsets());
    if (in.targetId() != null && in.update() == null) {
      SavedQuery saved = queries.executable(caller, in.targetId());
      if (!saved.content().writes()) {
        throw SqlibException.invalid(
            "'%s' only reads. Run it with execute_run (POST /execute)."
                .formatted(saved.query().name()));
      }
      Run.Place place = runner.backendFor(caller, saved, in.backendId());
      return runner.run(call, saved, place, runner.admit(caller, saved, arguments));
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
