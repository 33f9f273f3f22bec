package org.sqlib.mcp;

import static java.util.Objects.requireNonNullElse;

import io.modelcontextprotocol.modern.McpSchema;
import io.modelcontextprotocol.modern.server.McpRequestContext;
import io.modelcontextprotocol.modern.server.McpSyncResponse;
import io.modelcontextprotocol.modern.server.feature.McpSyncPrompt;
import io.modelcontextprotocol.modern.server.feature.McpSyncPromptRepository;
import io.modelcontextprotocol.modern.server.feature.PromptsPage;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.sqlib.mcp.McpAdditions.Prompt;

/** Prompts speak of the catalogue's tools, so they are offered only where it is. */
final class Prompts implements McpSyncPromptRepository {
  private final List<McpSyncPrompt> prompts;
  private final Catalogue catalogue;

  Prompts(List<Prompt> prompts, Catalogue catalogue) {
    this.prompts = prompts.stream().map(Prompts::adapt).toList();
    this.catalogue = catalogue;
  }

  @Override
  public PromptsPage list(McpRequestContext context, @Nullable String cursor) {
    return PromptsPage.of(offered(context).map(McpSyncPrompt::definition).toList());
  }

  @Override
  public @Nullable McpSyncPrompt find(McpRequestContext context, String name) {
    return offered(context).filter(p -> p.definition().name().equals(name)).findAny().orElse(null);
  }

  private Stream<McpSyncPrompt> offered(McpRequestContext context) {
    return catalogue.isAt(Exchange.of(context).endpoint()) ? prompts.stream() : Stream.empty();
  }

  private static McpSyncPrompt adapt(Prompt prompt) {
    List<McpSchema.PromptArgument> arguments =
        prompt.arguments().stream()
            .map(a -> new McpSchema.PromptArgument(a.name(), null, a.description(), a.required()))
            .toList();
    return McpSyncPrompt.of(
        McpSchema.Prompt.builder(prompt.name())
            .description(prompt.description())
            .arguments(arguments)
            .build(),
        (context, request) -> {
          String text = prompt.text().apply(requireNonNullElse(request.arguments(), Map.of()));
          var message =
              new McpSchema.PromptMessage(
                  McpSchema.Role.USER, McpSchema.TextContent.builder(text).build());
          return McpSyncResponse.result(
              McpSchema.GetPromptResult.builder(List.of(message)).build());
        });
  }
}
