package org.sqlib.mcp;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.sqlib.operation.Operation;

/** What a model is told before it sees any tool, and the rules that some tools repeat. */
final class Guide {
  private static final String INTRODUCTION =
      "sqlib is a library of saved, parameterised SPARQL queries.";

  private static final String PUBLISHED =
      "A published tool is a reviewed query that takes plain arguments. Prefer one to writing"
          + " SPARQL.";

  private static final String RESULTS =
      """
      Rows follow `columns`. An IRI is a prefixed name (see `prefixes`) or <iri>. When \
      `is_truncated` is true, repeat the call with `result_offset` set to `next_result_offset`, or \
      reduce the result with `jq_transform`, such as `.rows[] | .[0]`.""";

  private static final String TABLE =
      "Where the host renders views, the user sees those rows as a table: do not repeat them.";

  private static final String READ_ONLY =
      "This server is read-only: no tool here saves, changes or deletes anything.";

  /** A paragraph is included only where the tool that it explains is offered. */
  private record Paragraph(String tool, String text) {}

  private static final List<Paragraph> PARAGRAPHS =
      List.of(
          new Paragraph(
              "tools_call",
              "Find published tools with tools_list, read one's parameters with tools_get, and run"
                  + " it with tools_call."),
          new Paragraph(
              "queries_get",
              """
              A library holds queries and data graphs; a backend is a store that queries run on. \
              A query is only metadata: its SPARQL lives in immutable, numbered versions. An \
              entity's id means its current version, and a version's id pins that version."""),
          new Paragraph(
              "queries_create",
              """
              To save a query, call queries_create {name, isPartOf: [libraryId]}, which rejects \
              queryString, then queries_createVersion {id, body: {queryVersion: {queryString}}}."""),
          new Paragraph(
              "execute_run",
              """
              A parameter slot is a VALUES clause whose only row is all UNDEF: `VALUES ?city { \
              UNDEF }`, `VALUES (?a ?b) { (UNDEF UNDEF) }`. `LIMIT 00010` and `OFFSET 0000` are \
              named by the digits after three zeros ("10", "0"), which are also their defaults.

              execute_run's `arguments` is an array of SPARQL Results JSON documents, at most one \
              for each slot, matched by head.vars:
              [{"head":{"vars":["city"]},"results":{"bindings":[{"city":{"type":"uri","value":\
              "http://example.org/Paris"}}]}}]
              Write IRIs there in full. An omitted slot runs unconstrained; zero rows match \
              nothing. `limits` and `offsets` are [{"name":"10","value":50}]."""));

  private static final String SLOT_RULE = "A parameter is `VALUES ?x { UNDEF }` or `LIMIT 000n`.";

  /** A description is read alone when a tool is picked, so the most misused ones carry a rule. */
  private static final Map<String, String> RULES =
      Map.of(
          "queries_create",
          "Metadata only: it rejects queryString. Save SPARQL with queries_createVersion.",
          "queries_createVersion",
          "The SPARQL goes in body.queryVersion.queryString. " + SLOT_RULE,
          "execute_run",
          "`arguments` holds one SPARQL Results JSON document per slot, matched by head.vars; an"
              + " omitted slot runs unconstrained.",
          "detection_detectInputs",
          SLOT_RULE,
          "sparql_proxyQuery",
          "Refuses updates. `arguments` are SPARQL Results JSON documents that fill"
              + " `VALUES ?x { UNDEF }` slots, matched by head.vars.");

  private final McpSettings settings;
  private final List<Paragraph> paragraphs = new ArrayList<>(PARAGRAPHS);
  private final boolean showsRows;

  Guide(McpSettings settings, Map<String, String> paragraphsByTool, boolean showsRows) {
    this.settings = settings;
    this.showsRows = showsRows;
    paragraphsByTool.forEach((tool, text) -> paragraphs.add(new Paragraph(tool, text)));
  }

  static String describe(Operation operation) {
    String rule = RULES.get(operation.name());
    return rule == null ? operation.description() : operation.description() + " " + rule;
  }

  /** The guide to an endpoint, given which tool names it offers. Empty means none. */
  String write(Predicate<String> offers) {
    List<String> parts = new ArrayList<>();
    String replacement = settings.guide();
    if (replacement == null) {
      parts.add(INTRODUCTION + " " + PUBLISHED);
      paragraphs.stream().filter(p -> offers.test(p.tool())).forEach(p -> parts.add(p.text()));
      parts.add(showsRows ? RESULTS + " " + TABLE : RESULTS);
    } else if (replacement.isBlank()) {
      return "";
    } else {
      parts.add(replacement.strip());
    }
    if (settings.readOnly()) {
      parts.add(READ_ONLY);
    }
    return String.join("\n\n", parts);
  }
}
