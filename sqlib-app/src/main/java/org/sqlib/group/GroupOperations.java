package org.sqlib.group;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.TextNode;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.sqlib.access.LibraryRight;
import org.sqlib.arguments.ArgumentSetKind;
import org.sqlib.execution.Placement;
import org.sqlib.json.Json;
import org.sqlib.library.Lookup;
import org.sqlib.operation.Answer;
import org.sqlib.operation.Call;
import org.sqlib.operation.Operation;
import org.sqlib.results.ResultFormat;
import org.sqlib.sparql.ArgumentDocument;
import org.sqlib.sparql.Arguments;
import org.sqlib.sparql.NamedValue;
import org.sqlib.spi.ErrorCode;
import org.sqlib.spi.QueryResult;
import org.sqlib.spi.SqlibException;

/** Checking a group without saving it, and running one with a trace. */
public final class GroupOperations {
  record Draft(List<GroupNode> nodes, List<GroupEdge> edges, String output) {}

  record Fault(String message, @Nullable Object node, @Nullable Object edge) {}

  record Verdict(
      boolean valid,
      List<Fault> errors,
      @Nullable List<List<String>> valuesInputs,
      @Nullable Boolean writes) {}

  record Inputs(
      @Nullable String backendId,
      @Nullable List<ArgumentDocument> arguments,
      @Nullable List<NamedValue> limits,
      @Nullable List<NamedValue> offsets,
      @Nullable List<String> argumentSetIds) {}

  /** {@code result} is SPARQL Results JSON, or Turtle as a string. */
  record Traced(List<GroupRun.Trace> nodes, JsonNode result) {}

  private final GroupKind kind;
  private final Groups groups;
  private final Lookup lookup;
  private final ArgumentSetKind argumentSets;

  public GroupOperations(
      GroupKind kind, Groups groups, Lookup lookup, ArgumentSetKind argumentSets) {
    this.kind = kind;
    this.groups = groups;
    this.lookup = lookup;
    this.argumentSets = argumentSets;
  }

  public List<Operation> operations() {
    return List.of(
        Operation.named("queryGroups_validateVersion")
            .post("/query-groups/validate")
            .describedAs("Check a group without saving it.")
            .returning(Verdict.class)
            .handle(Draft.class, this::validate),
        Operation.named("queryGroups_trace")
            .post("/query-groups/{id}/trace")
            .effect(Operation.Effect.CHANGES)
            .describedAs("Run a group, updates too, with each node's time and row count.")
            .returning(Traced.class)
            .handle(Inputs.class, this::trace));
  }

  private Verdict validate(Call call, Draft draft) {
    try {
      Plan plan =
          kind.plan(
              call.caller(), new GroupContent(draft.nodes(), draft.edges(), draft.output(), null));
      return new Verdict(true, List.of(), plan.slots(), plan.writes());
    } catch (SqlibException e) {
      if (e.code().fault() == ErrorCode.Fault.SQLIB) {
        throw e;
      }
      var fault = new Fault(e.detail(), e.fields().get("node"), e.fields().get("edge"));
      return new Verdict(false, List.of(fault), null, null);
    }
  }

  private Traced trace(Call call, Inputs in) {
    Groups.Traced traced =
        groups.trace(
            call,
            lookup.target(call.caller(), LibraryRight.READ, GroupKind.NAMING, call.id()),
            new Placement(in.backendId(), null),
            argumentSets.combine(
                call.caller(),
                in.argumentSetIds(),
                Arguments.from(in.arguments(), in.limits(), in.offsets())));
    return new Traced(
        traced.nodes(),
        traced.returned() instanceof Answer answer ? embed(answer) : Json.tree(traced.returned()));
  }

  private static JsonNode embed(Answer answer) {
    var out = new ByteArrayOutputStream();
    try (answer) {
      ResultFormat.negotiate(null, answer.result()).write(answer.result(), answer.prefixes(), out);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    String text = out.toString(UTF_8);
    return answer.result() instanceof QueryResult.Quads ? TextNode.valueOf(text) : Json.parse(text);
  }
}
