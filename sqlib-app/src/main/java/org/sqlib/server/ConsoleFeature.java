package org.sqlib.server;

import java.net.URI;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.sqlib.auth.AuthSettings;
import org.sqlib.mcp.McpAdditions;
import org.sqlib.operation.Operation;
import org.sqlib.web.ConsoleServlet;
import org.sqlib.web.View;
import org.sqlib.web.ViewOperations;

/** The web console and the MCP Apps views. */
final class ConsoleFeature implements Feature {
  private static final List<String> TUTORIAL_NEEDS = List.of("srl_run", "tests_list");

  private final Map<String, McpAdditions.View> viewsByOpener = new HashMap<>();

  @Override
  public void install(Services services) {
    var openers = new ViewOperations(services.lookup, services.configuration.mcp().readOnly());
    add(services, openers.bench(), "bench", "Edit, run and save a query.");
    if (services.operations().stream().map(Operation::name).toList().containsAll(TUTORIAL_NEEDS)) {
      add(services, openers.tutorial(), "tutorial", "A library read as a course.");
    }
  }

  @Override
  public void start(Services services) {
    McpAdditions additions = services.shared(McpAdditions.class);
    load("result", "A result as a table or a chart.").ifPresent(additions::showRowsIn);
    viewsByOpener.forEach(additions::openWith);
    additions.keepForViews("tags_list", "tests_list", "tests_listVersions", "ruleSets_exportSrl");
  }

  @Override
  public void serve(Services services, Web web) {
    web.addServlet(
        new ConsoleServlet(oidcOf(services.configuration.auth())),
        ConsoleServlet.PATTERNS.toArray(String[]::new));
  }

  @Override
  public List<String> announce(Services services, URI base) {
    return ConsoleServlet.isBuilt() ? List.of("  Console   " + base + "/") : List.of();
  }

  private void add(Services services, Operation opener, String name, String description) {
    load(name, description)
        .ifPresent(
            view -> {
              services.add(List.of(opener));
              viewsByOpener.put(opener.name(), view);
            });
  }

  private static Optional<McpAdditions.View> load(String name, String description) {
    return View.load(name)
        .map(
            view ->
                new McpAdditions.View(
                    view.uri(), name, description, view.html(), View.META, view::answersTo));
  }

  private static ConsoleServlet.@Nullable Oidc oidcOf(AuthSettings settings) {
    AuthSettings.Oidc oidc = settings.oidc();
    return oidc == null
        ? null
        : new ConsoleServlet.Oidc(
            oidc.issuer(), oidc.consoleClientId(), oidc.resource().mcp(), oidc.scopes());
  }
}
