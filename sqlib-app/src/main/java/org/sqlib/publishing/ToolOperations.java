package org.sqlib.publishing;

import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.sqlib.json.Json;
import org.sqlib.operation.Answer;
import org.sqlib.operation.Call;
import org.sqlib.operation.Operation;
import org.sqlib.operation.Page;
import org.sqlib.operation.Paging;
import org.sqlib.spi.SqlibException;

/** Finding, reading and calling any published tool through three operations. */
public final class ToolOperations {
  private static final int MAX_WORDS = 32;
  private static final Splitter WORDS =
      Splitter.on(CharMatcher.whitespace().or(CharMatcher.anyOf("_-,.?"))).omitEmptyStrings();

  record Search(
      @Nullable String query,
      @Nullable String slug,
      @Nullable Integer limit,
      @Nullable Integer offset) {}

  record Invocation(String slug, String name, @Nullable ObjectNode arguments) {}

  record Summary(String slug, String name, String description, boolean writes) {}

  record Detail(
      String slug,
      String name,
      String description,
      boolean writes,
      List<String> tags,
      ObjectNode inputSchema) {}

  private final PublishedTools tools;

  public ToolOperations(PublishedTools tools) {
    this.tools = tools;
  }

  public List<Operation> operations() {
    return List.of(
        Operation.named("tools_list")
            .get("/tools")
            .describedAs("Find published tools by words in their name or description.")
            .handle(Search.class, this::list),
        Operation.named("tools_get")
            .get("/tools/{slug}/{name}/schema")
            .describedAs("A published tool's arguments.")
            .returning(Detail.class)
            .handle(this::get),
        Operation.named("tools_call")
            .post("/tools/call")
            .describedAs("Call a published tool that only reads, with plain arguments.")
            .returning(Answer.class)
            .handle(Invocation.class, this::call));
  }

  private Object list(Call call, Search search) {
    Paging paging = Paging.of(search.limit(), search.offset());
    List<Tool> all =
        search.slug() == null
            ? tools.all(call.caller())
            : tools.inLibrary(call.caller(), search.slug());
    List<String> words =
        WORDS
            .splitToStream(Objects.requireNonNullElse(search.query(), "").toLowerCase(Locale.ROOT))
            .distinct()
            .limit(MAX_WORDS)
            .toList();
    List<Tool> found =
        all.stream()
            .map(tool -> Map.entry(tool, score(tool, words)))
            .filter(scored -> words.isEmpty() || scored.getValue() > 0)
            .sorted(Map.Entry.comparingByValue(Comparator.reverseOrder()))
            .map(Map.Entry::getKey)
            .toList();
    return Page.within(found, paging)
        .map(tool -> new Summary(tool.slug(), tool.name(), tool.description(), tool.writes()));
  }

  /** Longer words count for more, so that "the" and "of" barely do. */
  private static int score(Tool tool, List<String> words) {
    String text =
        (tool.name() + " " + tool.description() + " " + tool.tags()).toLowerCase(Locale.ROOT);
    return words.stream().filter(text::contains).mapToInt(String::length).sum();
  }

  private Object get(Call call) {
    Tool tool = tools.get(call.caller(), call.path("slug"), call.path("name"));
    return new Detail(
        tool.slug(),
        tool.name(),
        tool.description(),
        tool.writes(),
        tool.tags(),
        tool.inputSchema());
  }

  private Object call(Call call, Invocation in) {
    Tool tool = tools.get(call.caller(), in.slug(), in.name());
    if (tool.writes()) {
      throw SqlibException.invalid(
          "'%2$s' writes. Call it as its own tool, %1$s__%2$s (POST /tools/%1$s/%2$s)."
              .formatted(tool.slug(), tool.name()));
    }
    return tools.run(call, tool, Objects.requireNonNullElseGet(in.arguments(), Json::object));
  }
}
