package org.sqlib.query;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.sqlib.library.BackendKind;
import org.sqlib.library.Lookup;
import org.sqlib.operation.Call;
import org.sqlib.operation.Operation;
import org.sqlib.sparql.NamedNumber;
import org.sqlib.sparql.SparqlFormatter;
import org.sqlib.sparql.SparqlTemplate;
import org.sqlib.spi.SqlibException;
import org.sqlib.store.Entity;

/** The operations that answer questions about text without saving or running it. */
public final class Detection {
  /** An error or a warning; lines and columns count from 1. */
  public record Finding(String message, @Nullable Number line, @Nullable Number column) {}

  /** Finds what is doubtful about a valid query on one backend. */
  public interface BackendCheck {
    List<Finding> warnings(Call call, Entity backend, SparqlTemplate template);
  }

  record Text(String query, @Nullable String libraryId, @Nullable Boolean vendorSyntax) {}

  record Validation(String query, @Nullable String libraryId, @Nullable String backendId) {}

  record Code(String code) {}

  record Inputs(
      List<List<String>> valuesInputs,
      List<NamedNumber> limitParameters,
      List<NamedNumber> offsetParameters) {}

  record Outputs(String queryType, List<String> variables) {}

  record Verdict(boolean valid, List<Finding> errors, List<Finding> warnings) {}

  record Formatted(String formatted) {}

  private final QueryTexts texts;
  private final Lookup lookup;
  private final List<Function<String, Optional<String>>> formatters = new CopyOnWriteArrayList<>();
  private final List<BackendCheck> backendChecks = new CopyOnWriteArrayList<>();

  public Detection(QueryTexts texts, Lookup lookup) {
    this.texts = texts;
    this.lookup = lookup;
  }

  /** Adds a formatter for another language, which answers empty for text that is not in it. */
  public void formatWith(Function<String, Optional<String>> formatter) {
    formatters.add(formatter);
  }

  public void checkWith(BackendCheck check) {
    backendChecks.add(check);
  }

  public List<Operation> operations() {
    return List.of(
        Operation.named("detection_detectInputs")
            .post("/detect-inputs")
            .describedAs("Find a query's parameters.")
            .returning(Inputs.class)
            .handle(Text.class, this::inputs),
        Operation.named("detection_detectOutputs")
            .post("/detect-outputs")
            .describedAs("Find a query's type and result variables.")
            .returning(Outputs.class)
            .handle(Text.class, this::outputs),
        Operation.named("detection_validateQuery")
            .post("/validate")
            .describedAs("Check SPARQL without running it.")
            .returning(Verdict.class)
            .handle(Validation.class, this::validate),
        Operation.named("detection_format")
            .post("/format")
            .describedAs("Lay out code, keeping its comments.")
            .returning(Formatted.class)
            .handle(Code.class, (call, in) -> new Formatted(format(in.code()))));
  }

  private Inputs inputs(Call call, Text in) {
    SparqlTemplate template = parse(call, in);
    return new Inputs(template.slots(), template.limits(), template.offsets());
  }

  private Outputs outputs(Call call, Text in) {
    SparqlTemplate template = parse(call, in);
    return new Outputs(QueryTexts.typeName(template), template.variables());
  }

  private SparqlTemplate parse(Call call, Text in) {
    return Boolean.TRUE.equals(in.vendorSyntax())
        ? SparqlTemplate.parseVendor(in.query(), texts.prefixes(call.caller(), in.libraryId()))
        : texts.parse(call.caller(), in.query(), in.libraryId());
  }

  private Verdict validate(Call call, Validation in) {
    Map<String, String> prefixes = texts.prefixes(call.caller(), in.libraryId());
    Entity backend =
        in.backendId() == null
            ? null
            : lookup.visible(call.caller(), BackendKind.NAMING, in.backendId());
    SparqlTemplate template;
    try {
      template = SparqlTemplate.parse(in.query(), prefixes);
    } catch (SqlibException e) {
      var error =
          new Finding(
              e.detail(), (Number) e.fields().get("line"), (Number) e.fields().get("column"));
      return new Verdict(false, List.of(error), List.of());
    }
    List<Finding> warnings = new ArrayList<>();
    template.warnings().forEach(warning -> warnings.add(new Finding(warning, null, null)));
    if (backend != null) {
      backendChecks.forEach(check -> warnings.addAll(check.warnings(call, backend, template)));
    }
    return new Verdict(true, List.of(), warnings);
  }

  private String format(String code) {
    return formatters.stream()
        .flatMap(formatter -> formatter.apply(code).stream())
        .findFirst()
        .orElseGet(() -> SparqlFormatter.format(code));
  }
}
