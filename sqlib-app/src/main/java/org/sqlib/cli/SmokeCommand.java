package org.sqlib.cli;

import java.io.PrintWriter;
import java.net.URI;
import java.util.List;
import java.util.concurrent.Callable;
import org.sqlib.web.ViewChecks;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
    name = "smoke",
    description = "Check that an MCP endpoint offers its views as chat hosts need them.",
    footer = {"%nExample:", "  sqlib smoke http://localhost:3000/mcp"})
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
final class SmokeCommand implements Callable<Integer> {
  @Spec CommandSpec spec;

  @Parameters(
      paramLabel = "URL",
      converter = RemoteLibrary.BaseUrl.class,
      description = "The MCP endpoint. A token comes from SQLIB_TOKEN.")
  String url;

  @Override
  public Integer call() throws InterruptedException {
    String token = System.getenv().getOrDefault("SQLIB_TOKEN", "").strip();
    List<ViewChecks.Check> checks = ViewChecks.run(URI.create(url), token);
    PrintWriter out = spec.commandLine().getOut();
    checks.forEach(check -> out.println((check.passed() ? "ok    " : "FAIL  ") + check.claim()));
    return checks.stream().allMatch(ViewChecks.Check::passed) ? ExitCode.OK : Main.FAILED;
  }
}
