package org.sqlib.mcp;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** What features offer over MCP beside their operations. It is filled before the door opens. */
public final class McpAdditions {
  /** A fixed text that every caller of the catalogue may read. */
  public record Document(
      String uri, String name, String description, String mimeType, String text) {}

  /** A message that a user can send, written from the arguments that they gave. */
  public record Prompt(
      String name,
      String description,
      List<Argument> arguments,
      Function<Map<String, String>, String> text) {}

  /** One argument of a {@link Prompt}. */
  public record Argument(String name, String description, boolean required) {}

  /**
   * An MCP Apps page.
   *
   * @param answersTo the other URIs that it is served at, since hosts remember old ones
   * @param meta the {@code _meta} of its listing and of its content
   */
  public record View(
      String uri,
      String name,
      String description,
      String html,
      Map<String, Object> meta,
      Predicate<String> answersTo) {}

  final List<Document> documents = new ArrayList<>();
  final List<Prompt> prompts = new ArrayList<>();
  final List<View> views = new ArrayList<>();
  final Map<String, View> viewsByOpener = new HashMap<>();
  final Set<String> exploring =
      new HashSet<>(Set.of("libraries_list", "tools_list", "tools_get", "tools_call"));
  final Map<String, String> guideByTool = new LinkedHashMap<>();
  final Set<String> forViews = new HashSet<>();
  @Nullable View rowsView;

  public void add(Document document) {
    documents.add(document);
  }

  public void add(Prompt prompt) {
    prompts.add(prompt);
  }

  /** Shows in a view the result of every tool that returns rows. */
  public void showRowsIn(View view) {
    views.add(view);
    rowsView = view;
  }

  /** Binds a view to the tool whose purpose is to open it. With views off, that tool is dropped. */
  public void openWith(String tool, View view) {
    views.add(view);
    viewsByOpener.put(tool, view);
  }

  /** Asks hosts to keep tools from the model. With views off, they are ordinary tools. */
  public void keepForViews(String... tools) {
    forViews.addAll(List.of(tools));
  }

  /** Puts tools in the {@code explore} toolset, which has a budget of 20 tools and 2,800 tokens. */
  public void explore(String... tools) {
    exploring.addAll(List.of(tools));
  }

  /**
   * Adds a paragraph to the guide wherever the tool is offered. The guide has 600 tokens in all.
   */
  public void explain(String tool, String paragraph) {
    guideByTool.put(tool, paragraph);
  }
}
