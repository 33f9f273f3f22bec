package org.sqlib.server;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.io.Resources;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import org.sqlib.mcp.McpAdditions;
import org.sqlib.mcp.McpAdditions.Argument;
import org.sqlib.mcp.McpAdditions.Document;
import org.sqlib.mcp.McpAdditions.Prompt;

/** What MCP offers an agent about discovery: the toolset, reference pages and prompts. */
final class AgentGuidance {
  private AgentGuidance() {}

  static void addTo(McpAdditions mcp) {
    mcp.explore(
        "catalog_search",
        "catalog_list",
        "catalog_describe",
        "catalog_classProperties",
        "schema_describeTerms",
        "schema_enumValues",
        "data_propertyValues",
        "data_findEntities",
        "detection_validateQuery",
        "sparql_proxyQuery");
    mcp.explain(
        "catalog_search",
        "Begin with catalog_search and follow a hit's next_call. Prefer a saved query; validate your own with a backendId.");
    mcp.add(page("overview", "How to get from a question to an answer"));
    mcp.add(page("query-patterns", "Common SPARQL patterns, and parameters"));
    mcp.add(page("filters", "Matching text, numbers, dates and languages"));
    mcp.add(page("aggregations", "Counting, grouping and ranking"));
    mcp.add(
        new Prompt(
            "start", "Learn how to explore this server", List.of(), none -> text("overview")));
    mcp.add(prompt("analyze", "Answer a question from the data", "question"));
    mcp.add(prompt("query", "Write and check one SPARQL query", "goal"));
    mcp.add(prompt("dashboard", "Build a dashboard from the data", "topic"));
  }

  private static Document page(String name, String description) {
    return new Document("sqlib://" + name, name, description, "text/markdown", text(name));
  }

  private static Prompt prompt(String name, String description, String argument) {
    return new Prompt(
        name,
        description,
        List.of(new Argument(argument, "In your own words", true)),
        given -> text("prompt-" + name) + "\nThe " + argument + ": " + given.get(argument));
  }

  private static String text(String name) {
    try {
      return Resources.toString(
          Resources.getResource(AgentGuidance.class, "guidance/" + name + ".md"), UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
