package org.sqlib.publishing;

import static org.sqlib.publishing.Refusals.badArgument;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.TextNode;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.apache.jena.graph.Node;
import org.apache.jena.sparql.core.Var;
import org.apache.jena.sparql.expr.ExprEvalException;
import org.apache.jena.sparql.expr.NodeValue;
import org.jspecify.annotations.Nullable;
import org.sqlib.query.TermReader;
import org.sqlib.query.ToolDefinition.Kind;
import org.sqlib.query.ToolDefinition.Parameter;
import org.sqlib.sparql.Terms;
import org.sqlib.spi.SqlibException;

/** One parameter of a tool, with its constraints compiled. */
final class ToolParameter {
  static final int MAX_LIST_LENGTH = 10_000;

  private static final int MAX_VALUES_SHOWN = 20;
  private static final Set<Kind> ORDERED_KINDS =
      EnumSet.of(Kind.INTEGER, Kind.DECIMAL, Kind.NUMBER, Kind.DATE, Kind.DATE_TIME);

  final Var variable;
  final String name;
  final Parameter definition;

  /** Null when there is no default. */
  final @Nullable List<Node> defaults;

  private final TermReader reader;
  private final @Nullable Set<Node> allowed;
  private final @Nullable NodeValue minimum;
  private final @Nullable NodeValue maximum;
  private final @Nullable TextPattern pattern;

  ToolParameter(String variable, Parameter definition, Map<String, String> prefixes) {
    this.variable = Var.alloc(variable);
    this.definition = definition;
    name = Objects.requireNonNullElse(definition.name(), variable);
    reader = new TermReader(definition, prefixes);
    checkCombination();
    List<JsonNode> values = definition.allowed();
    allowed =
        values == null
            ? null
            : in("enum", () -> values.stream().map(reader::read).collect(Collectors.toSet()));
    minimum = bound("minimum", definition.minimum());
    maximum = bound("maximum", definition.maximum());
    if (minimum != null && maximum != null && !isAtMost(minimum, maximum)) {
      throw SqlibException.invalid("'minimum' is above 'maximum'.");
    }
    pattern = definition.pattern() == null ? null : new TextPattern(definition.pattern());
    JsonNode defaultValue = definition.defaultValue();
    defaults =
        defaultValue == null ? null : in("default", () -> terms(defaultValue, definition.isList()));
  }

  boolean isRequired() {
    return !definition.isOptional() && defaults == null && !isClaim();
  }

  boolean isClaim() {
    return definition.claim() != null;
  }

  /** Whether it keeps callers from some values of its kind. */
  boolean restricts() {
    return allowed != null
        || minimum != null
        || maximum != null
        || pattern != null
        || definition.template() != null;
  }

  /** The terms for a caller's argument; an error names the parameter. */
  List<Node> read(JsonNode argument) {
    try {
      return terms(argument, definition.isList());
    } catch (SqlibException e) {
      throw named(e);
    }
  }

  List<Node> terms(JsonNode argument, boolean takesList) {
    if (!argument.isArray()) {
      return List.of(constrained(reader.read(argument)));
    }
    if (!takesList) {
      throw badArgument("Send one value, not a list.");
    }
    checkLength(argument.size());
    List<Node> terms = new ArrayList<>(argument.size());
    argument.forEach(value -> terms.add(constrained(reader.read(value))));
    return terms;
  }

  /** Holds terms that came through another door to what this parameter would have let in. */
  void check(Set<Node> terms) {
    try {
      checkLength(terms.size());
      if (terms.size() > 1 && !definition.isList()) {
        throw badArgument("Send one value, not several.");
      }
      for (Node term : terms) {
        if (!reader.canGive(term)) {
          throw badArgument(
              "%s is not a value that the tool takes for this %s."
                  .formatted(Terms.quote(Terms.write(term)), definition.kind().wireName()));
        }
        constrained(term);
      }
    } catch (SqlibException e) {
      throw named(e);
    }
  }

  /** A value for an IRI or a term that means the same under any prefixes. */
  JsonNode spelledOut(JsonNode value) {
    return TextNode.valueOf(Terms.write(reader.read(value)));
  }

  SqlibException missing() {
    return badArgument("'" + name + "' is required.").with("parameter", name);
  }

  private SqlibException named(SqlibException error) {
    return badArgument("'" + name + "': " + error.detail()).with("parameter", name);
  }

  private Node constrained(Node term) {
    if (allowed != null && !allowed.contains(term)) {
      List<JsonNode> values = Objects.requireNonNull(definition.allowed());
      throw badArgument(
          "Send one of %s%s."
              .formatted(
                  values.subList(0, Math.min(values.size(), MAX_VALUES_SHOWN)),
                  values.size() > MAX_VALUES_SHOWN ? " or another in the tool's schema" : ""));
    }
    if (minimum != null && !isAtMost(minimum, NodeValue.makeNode(term))) {
      throw badArgument("Send at least " + definition.minimum() + ".");
    }
    if (maximum != null && !isAtMost(NodeValue.makeNode(term), maximum)) {
      throw badArgument("Send at most " + definition.maximum() + ".");
    }
    if (pattern != null && !pattern.matches(reader.plainText(term))) {
      throw badArgument("Send a value that matches " + definition.pattern() + " as a whole.");
    }
    return term;
  }

  private static boolean isAtMost(NodeValue low, NodeValue high) {
    try {
      int order = NodeValue.compare(low, high);
      return order == NodeValue.CMP_LESS || order == NodeValue.CMP_EQUAL;
    } catch (ExprEvalException onlyOneHasATimeZone) {
      return false;
    }
  }

  private static void checkLength(int length) {
    if (length > MAX_LIST_LENGTH) {
      throw badArgument("Send at most " + MAX_LIST_LENGTH + " values.");
    }
  }

  private @Nullable NodeValue bound(String field, @Nullable JsonNode value) {
    if (value == null) {
      return null;
    }
    if (!ORDERED_KINDS.contains(definition.kind())) {
      throw SqlibException.invalid(
          "'" + field + "' needs the kind integer, decimal, number, date or dateTime.");
    }
    return in(field, () -> NodeValue.makeNode(reader.read(value)));
  }

  private void checkCombination() {
    String claim = definition.claim();
    boolean hasDefault = definition.defaultValue() != null;
    if (claim != null
        && (claim.isBlank() || hasDefault || Boolean.FALSE.equals(definition.required()))) {
      throw SqlibException.invalid(
          "'claim' must name a claim, and cannot go with a default or required: false.");
    }
    if (hasDefault && Boolean.TRUE.equals(definition.required())) {
      throw SqlibException.invalid("Give it a default or required: true, not both.");
    }
    if (definition.isConstant() && (definition.isList() || definition.isOptional())) {
      throw SqlibException.invalid(
          "A constant needs exactly one value: no list, and not optional.");
    }
    if (definition.allowed() != null && definition.allowed().isEmpty()) {
      throw SqlibException.invalid("'enum' must hold at least one value.");
    }
  }

  private static <T> T in(String field, Supplier<T> work) {
    try {
      return work.get();
    } catch (SqlibException e) {
      throw e.in(field);
    }
  }
}
