package org.sqlib.rules;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.sqlib.operation.Call;
import org.sqlib.operation.Operation;
import org.sqlib.spi.Cancellation;
import org.sqlib.spi.Description;
import org.sqlib.srl.analysis.Analysis;
import org.sqlib.srl.analysis.Issue;
import org.sqlib.srl.analysis.Program;
import org.sqlib.srl.analysis.SparqlTranslation;
import org.sqlib.srl.syntax.Position;
import org.sqlib.srl.syntax.Rule;

/** The operations that answer questions about SRL text without running it. */
public final class SrlOperations {
  static final String LIBRARY = "Lets IMPORTS use the names of its rule sets";

  record Text(String srl, @Description(LIBRARY) @Nullable String libraryId) {}

  record Compile(
      String srl,
      @Description(LIBRARY) @Nullable String libraryId,
      SparqlTranslation.@Nullable Form form) {}

  /** The stratum and whether it is recursive are absent unless the rule set is valid. */
  record RuleView(
      @Nullable String name,
      @Nullable String document,
      int line,
      boolean runOnce,
      @Nullable Integer stratum,
      @Nullable Boolean recursive) {}

  record Verdict(
      boolean valid,
      boolean parses,
      boolean wellFormed,
      boolean stratifies,
      List<RuleView> rules,
      List<Issue> issues) {}

  /**
   * One rule in SPARQL.
   *
   * @param step rules run in the order of their steps
   * @param repeat whether the rules of this step are run again until they add nothing
   */
  record CompiledRule(
      @Nullable String name,
      @Nullable String document,
      int line,
      int step,
      boolean repeat,
      String sparql) {}

  /** {@code data} is the DATA blocks, which come before the first step. */
  record Compiled(@Nullable String data, List<CompiledRule> rules) {}

  private final RuleLibrary library;
  private final RuleRunner runner;

  public SrlOperations(RuleLibrary library, RuleRunner runner) {
    this.library = library;
    this.runner = runner;
  }

  public List<Operation> operations() {
    return List.of(
        Operation.named("srl_analyze")
            .post("/srl/analyze")
            .describedAs("Check SRL rules: syntax, well-formedness and strata.")
            .returning(Verdict.class)
            .handle(Text.class, this::analyse),
        Operation.named("srl_compile")
            .post("/srl/compile")
            .describedAs("Translate each SRL rule to SPARQL INSERT or CONSTRUCT.")
            .returning(Compiled.class)
            .handle(Compile.class, this::compile));
  }

  private Verdict analyse(Call call, Text in) {
    Analysis analysis =
        runner.throughGate(
            call, null, stop -> library.analyse(call.caller(), in.srl(), in.libraryId(), stop));
    Map<Integer, Program.Step> steps = new HashMap<>();
    if (analysis.isValid()) {
      analysis
          .program()
          .steps()
          .forEach(step -> step.rules().forEach(rule -> steps.put(rule, step)));
    }
    List<Rule> rules = analysis.rules();
    return new Verdict(
        analysis.isValid(),
        analysis.passes(Issue.Stage.SYNTAX),
        analysis.passes(Issue.Stage.WELL_FORMEDNESS),
        analysis.passes(Issue.Stage.STRATIFICATION),
        IntStream.range(0, rules.size())
            .mapToObj(number -> view(rules.get(number), steps.get(number)))
            .toList(),
        analysis.issues());
  }

  private static RuleView view(Rule rule, Program.@Nullable Step step) {
    Position at = rule.position();
    return new RuleView(
        rule.name(),
        at.document(),
        at.line(),
        rule.runsOnce(),
        step == null ? null : step.stratum(),
        step == null ? null : step.recursive());
  }

  private Compiled compile(Call call, Compile in) {
    SparqlTranslation.Form form =
        Objects.requireNonNullElse(in.form(), SparqlTranslation.Form.INSERT);
    return runner.throughGate(
        call,
        null,
        stop ->
            compile(
                library.analyse(call.caller(), in.srl(), in.libraryId(), stop).program(),
                form,
                stop));
  }

  private static Compiled compile(
      Program program, SparqlTranslation.Form form, Cancellation cancellation) {
    List<CompiledRule> compiled = new ArrayList<>();
    for (int index = 0; index < program.steps().size(); index++) {
      Program.Step step = program.steps().get(index);
      for (int number : step.rules()) {
        cancellation.throwIfCancelled();
        Rule rule = program.rules().get(number);
        String sparql = SparqlTranslation.of(rule, program.prefixes(), form);
        compiled.add(
            new CompiledRule(
                rule.name(),
                rule.position().document(),
                rule.position().line(),
                index + 1,
                step.recursive(),
                sparql));
      }
    }
    Rule data = new Rule(null, program.data(), false, List.of(), new Position(null, 1, 1));
    return new Compiled(
        program.data().isEmpty() ? null : SparqlTranslation.of(data, program.prefixes(), form),
        compiled);
  }
}
