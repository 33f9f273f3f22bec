package org.sqlib.srl.analysis;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.jena.graph.Triple;
import org.sqlib.spi.Cancellation;
import org.sqlib.spi.ErrorCode;
import org.sqlib.spi.SqlibException;
import org.sqlib.srl.syntax.Document;
import org.sqlib.srl.syntax.Rule;
import org.sqlib.srl.syntax.SrlParser;
import org.sqlib.srl.syntax.Terms;

/** Everything that can be known about a rule set without data. Each check needs those before it. */
public final class Analysis {
  private final List<Issue> issues = new ArrayList<>();
  private final List<Rule> rules = new ArrayList<>();
  private final List<Triple> data = new ArrayList<>();
  private final Map<String, String> prefixes = new LinkedHashMap<>();
  private List<Program.Step> steps = List.of();

  private Analysis() {}

  public static Analysis of(String text) {
    return of(List.of(Source.of(text)), Imports.NONE, new Cancellation());
  }

  /** Analyses the union of some documents and of everything that they import. */
  public static Analysis of(List<Source> sources, Imports imports, Cancellation cancellation) {
    Analysis analysis = new Analysis();
    analysis.read(sources, imports, cancellation);
    if (analysis.passes(Issue.Stage.IMPORTS)) {
      for (Rule rule : analysis.rules) {
        cancellation.throwIfCancelled();
        analysis.issues.addAll(WellFormedness.check(rule));
        analysis.issues.addAll(Warnings.about(rule));
      }
      Stratification stratification = new Stratification(analysis.rules, cancellation);
      analysis.issues.addAll(stratification.issues());
      if (analysis.isValid()) {
        analysis.steps = List.copyOf(stratification.steps());
      }
    }
    return analysis;
  }

  public List<Issue> issues() {
    return Collections.unmodifiableList(issues);
  }

  public List<Rule> rules() {
    return Collections.unmodifiableList(rules);
  }

  /** Whether no error was found at this stage or an earlier one. */
  public boolean passes(Issue.Stage stage) {
    return errors().noneMatch(issue -> issue.stage().compareTo(stage) <= 0);
  }

  public boolean isValid() {
    return errors().findAny().isEmpty();
  }

  /** Throws the first error, if there is any. */
  public void requireValid() {
    Optional<Issue> error = errors().findFirst();
    if (error.isPresent()) {
      throw error.get().toException();
    }
  }

  /** The rule set, ready to run, or else its first error. */
  public Program program() {
    requireValid();
    return new Program(
        rules(), Collections.unmodifiableList(data), steps, Collections.unmodifiableMap(prefixes));
  }

  private Stream<Issue> errors() {
    return issues.stream().filter(issue -> issue.severity() == Issue.Severity.ERROR);
  }

  private void read(List<Source> sources, Imports imports, Cancellation cancellation) {
    Deque<Source> pending = new ArrayDeque<>(sources);
    Set<String> readIds = new HashSet<>();

    while (!pending.isEmpty()) {
      Source source = pending.remove();
      if (!readIds.add(source.id())) {
        continue;
      }
      Set<String> resolvedIris = new HashSet<>();
      for (Document.Import imported : add(source)) {
        cancellation.throwIfCancelled();
        if (resolvedIris.add(imported.iri())) {
          pending.addAll(resolve(imported, source, imports));
        }
      }
    }
  }

  private List<Document.Import> add(Source source) {
    Document document;
    try {
      document = SrlParser.parse(source.text(), source.name());
    } catch (SqlibException failure) {
      if (failure.code() == ErrorCode.TOO_LARGE) {
        throw failure;
      }
      issues.add(Issue.syntax(failure, source.name()));
      return List.of();
    }
    rules.addAll(document.rules());
    document.prefixes().forEach(prefixes::putIfAbsent);
    for (Document.DataBlock block : document.data()) {
      block.triples().stream().filter(Terms::isLegal).forEach(data::add);
      issues.addAll(Warnings.about(block.triples(), block.position()));
    }
    return document.imports();
  }

  private List<Source> resolve(Document.Import imported, Source importer, Imports imports) {
    try {
      return imports.resolve(imported.iri(), importer);
    } catch (SqlibException failure) {
      if (failure.code().fault() != ErrorCode.Fault.CALLER) {
        throw failure;
      }
      String message = "<" + imported.iri() + "> cannot be imported. " + failure.detail();
      issues.add(Issue.error(Issue.Stage.IMPORTS, message, imported.position()));
      return List.of();
    }
  }
}
