package org.sqlib.publishing;

import static org.sqlib.publishing.Refusals.badArgument;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.jena.graph.Node;
import org.apache.jena.sparql.algebra.Table;
import org.apache.jena.sparql.algebra.table.TableData;
import org.apache.jena.sparql.core.Var;
import org.apache.jena.sparql.engine.binding.Binding;
import org.apache.jena.sparql.engine.binding.BindingBuilder;
import org.jspecify.annotations.Nullable;
import org.sqlib.query.ToolDefinition;
import org.sqlib.query.ToolDefinition.Kind;
import org.sqlib.sparql.Arguments;
import org.sqlib.sparql.SparqlTemplate;
import org.sqlib.sparql.Terms;
import org.sqlib.spi.SqlibException;

/** A tool's definition checked against its query: it turns plain arguments into slot rows. */
public final class Signature {
  static final Pattern NAME = Pattern.compile("[A-Za-z0-9_-]{1,64}");

  /** Names that the doors take for themselves. */
  static final Set<String> RESERVED =
      Set.of("format", "version", "max_result_size", "result_offset", "jq_transform");

  private static final int MAX_CACHE_SECONDS = 30 * 24 * 60 * 60;

  final ToolDefinition definition;
  final Shape shape;

  /** The query with its constants marked; null for other kinds. */
  final @Nullable SparqlTemplate template;

  final Pages pages;

  /** Those that arguments may use, and that answers are shortened with. */
  final Map<String, String> prefixes;

  /** In the order of the query's slots. */
  final Map<Var, ToolParameter> byVariable = new LinkedHashMap<>();

  final List<List<Var>> slots;
  final List<ToolParameter> claims;
  private final Map<String, ToolParameter> offered = new LinkedHashMap<>();
  private final List<List<ToolParameter>> offeredBySlot;

  private Signature(ToolDefinition definition, Shape shape, Map<String, String> libraryPrefixes) {
    this.definition = definition;
    this.shape = shape;
    SparqlTemplate plain = shape.template();
    Map<String, String> all = new HashMap<>(libraryPrefixes);
    all.putAll(shape.prefixes());
    prefixes = Map.copyOf(all);
    pages = Pages.of(plain, definition);
    slots = shape.slots().stream().map(Var::varList).toList();
    Set<String> variables = new LinkedHashSet<>();
    shape.slots().forEach(variables::addAll);
    checkVariables(variables);
    for (String variable : variables) {
      try {
        add(variable);
      } catch (SqlibException e) {
        throw e.in("params." + variable);
      }
    }
    claims = byVariable.values().stream().filter(ToolParameter::isClaim).toList();
    offeredBySlot =
        slots.stream()
            .map(
                slot ->
                    offered.values().stream().filter(one -> slot.contains(one.variable)).toList())
            .toList();
    Map<String, Node> constants = constantExamples();
    if (plain == null && (!constants.isEmpty() || definition.cacheSeconds() != null)) {
      throw SqlibException.invalid("'constant' and 'cacheSeconds' are only for single queries.");
    }
    template = plain == null ? null : plain.withConstants(constants);
  }

  /**
   * Checks a definition against a query. Needs no database.
   *
   * @throws SqlibException saying which part of the tool does not fit
   */
  public static Signature of(
      ToolDefinition definition, SparqlTemplate template, Map<String, String> libraryPrefixes) {
    return of(definition, Shape.of(template, template.isUpdate()), libraryPrefixes);
  }

  static Signature of(ToolDefinition definition, Shape shape, Map<String, String> libraryPrefixes) {
    SparqlTemplate template = shape.template();
    try {
      if (!definition.isWithdrawn()
          && template != null
          && template.outermostOffset().isPresent()
          && !template.isOrdered()) {
        throw SqlibException.invalid(
            "Paging needs an ORDER BY, or pages could repeat and miss rows. Add one to the query.");
      }
      Signature signature = lenient(definition, shape, libraryPrefixes);
      for (ToolParameter claim : signature.claims) {
        if (!signature.confines(claim.variable)) {
          throw SqlibException.invalid(
              "The claim would not hold every pattern with %s. Move its slot out of any OPTIONAL, UNION branch, MINUS or EXISTS, or repeat it beside each pattern. Vendor syntax needs it in every { } that has the variable."
                  .formatted(claim.variable));
        }
      }
      return signature;
    } catch (SqlibException e) {
      throw e.in("tool");
    }
  }

  /** A query without ORDER BY is given no {@code offset}, in place of being refused. */
  static Signature lenient(
      ToolDefinition definition, Shape shape, Map<String, String> libraryPrefixes) {
    if (!NAME.matcher(definition.name()).matches()) {
      throw SqlibException.invalid("'name' must be 1 to 64 ASCII letters, digits, _ and -.");
    }
    Integer seconds = definition.cacheSeconds();
    if (seconds != null && (seconds < 1 || seconds > MAX_CACHE_SECONDS || shape.writes())) {
      throw SqlibException.invalid(
          "'cacheSeconds' must be from 1 to "
              + MAX_CACHE_SECONDS
              + ", on a query that only reads.");
    }
    return new Signature(definition, shape, libraryPrefixes);
  }

  boolean confines(Var variable) {
    return !shape.unconfined().contains(variable.getName());
  }

  /** The parameters that callers give, which leaves out those bound to claims. */
  List<ToolParameter> offered() {
    return List.copyOf(offered.values());
  }

  /** Whether an empty value in a URL, as a form sends for a blank field, means no value. */
  boolean mayBeLeftOut(String name) {
    ToolParameter parameter = offered.get(name);
    return parameter == null ? pages.takes(name) : !parameter.isRequired();
  }

  /** The rows for each slot, still without the columns that claims fill. */
  Arguments read(JsonNode arguments) {
    if (!arguments.isObject()) {
      throw badArgument("Send the arguments as a JSON object. " + describeNames());
    }
    for (Map.Entry<String, JsonNode> argument : arguments.properties()) {
      String name = argument.getKey();
      if (!offered.containsKey(name) && !pages.takes(name)) {
        throw badArgument("Unknown argument " + Terms.quote(name) + ". " + describeNames());
      }
    }
    List<Table> tables = new ArrayList<>(slots.size());
    for (List<ToolParameter> slot : offeredBySlot) {
      Map<ToolParameter, List<Node>> given = new LinkedHashMap<>();
      for (ToolParameter parameter : slot) {
        if (arguments.hasNonNull(parameter.name)) {
          given.put(parameter, parameter.read(arguments.path(parameter.name)));
        } else if (parameter.defaults != null) {
          given.put(parameter, parameter.defaults);
        } else if (parameter.isRequired()) {
          throw parameter.missing();
        }
      }
      if (!given.isEmpty()) {
        List<Var> columns = new ArrayList<>(slot.size());
        slot.forEach(parameter -> columns.add(parameter.variable));
        tables.add(new TableData(columns, zip(given, arguments)));
      }
    }
    return new Arguments(tables, Map.of(), Map.of());
  }

  private static List<Binding> zip(Map<ToolParameter, List<Node>> given, JsonNode arguments) {
    int length = 1;
    String firstList = null;
    for (var entry : given.entrySet()) {
      ToolParameter parameter = entry.getKey();
      // A URL cannot tell a list of one from a single value, which repeats on each row.
      if (entry.getValue().size() != 1 || arguments.path(parameter.name).isArray()) {
        if (firstList != null && entry.getValue().size() != length) {
          throw badArgument(
              "'%s' and '%s' are paired row by row. Send equally long lists."
                  .formatted(firstList, parameter.name));
        }
        firstList = parameter.name;
        length = entry.getValue().size();
      }
    }
    List<Binding> rows = new ArrayList<>(length);
    for (int index = 0; index < length; index++) {
      BindingBuilder row = Binding.builder();
      for (var entry : given.entrySet()) {
        List<Node> terms = entry.getValue();
        row.add(entry.getKey().variable, terms.get(terms.size() == 1 ? 0 : index));
      }
      rows.add(row.build());
    }
    return SlotRows.distinct(rows);
  }

  private String describeNames() {
    List<String> names =
        Stream.concat(
                offered.keySet().stream(),
                Stream.of(Pages.LIMIT, Pages.OFFSET, Pages.PAGE).filter(pages::takes))
            .toList();
    return names.isEmpty()
        ? "The tool takes none."
        : "The tool takes: " + String.join(", ", names) + ".";
  }

  private void checkVariables(Set<String> variables) {
    for (String name : definition.parameters().keySet()) {
      if (!variables.contains(name)) {
        throw SqlibException.invalid(
            "The parameter %s has no slot. The query's slot variables are %s."
                .formatted(Terms.quote(name), variables));
      }
    }
  }

  private void add(String variable) {
    ToolDefinition.Parameter declared = definition.parameters().get(variable);
    if (declared == null) {
      if (definition.isWithdrawn()) {
        return;
      }
      throw SqlibException.invalid(
          "This slot variable needs a parameter, such as {\"kind\": \"iri\"}.");
    }
    ToolParameter parameter = new ToolParameter(variable, declared, prefixes);
    if (declared.isOptional() && shape.needsValue(variable)) {
      throw SqlibException.invalid(
          "An expression reads it unguarded. Make it required, give it a default, or guard it with"
              + " BOUND or COALESCE.");
    }
    byVariable.put(parameter.variable, parameter);
    if (!parameter.isClaim()
        && (!NAME.matcher(parameter.name).matches()
            || RESERVED.contains(parameter.name)
            || pages.takes(parameter.name)
            || offered.put(parameter.name, parameter) != null)) {
      throw SqlibException.invalid(
          "The name %s is taken, or is not ASCII letters, digits, _ and -. Set 'name' to another."
              .formatted(Terms.quote(parameter.name)));
    }
  }

  private Map<String, Node> constantExamples() {
    Map<String, Node> examples = new HashMap<>();
    definition
        .parameters()
        .forEach(
            (variable, parameter) -> {
              if (parameter.isConstant()) {
                examples.put(
                    variable,
                    parameter.kind() == Kind.IRI ? Terms.iri("urn:example:a") : Terms.string("a"));
              }
            });
    return examples;
  }
}
