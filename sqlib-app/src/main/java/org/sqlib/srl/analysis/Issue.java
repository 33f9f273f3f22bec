package org.sqlib.srl.analysis;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.sqlib.spi.ErrorCode;
import org.sqlib.spi.SqlibException;
import org.sqlib.srl.syntax.Fix;
import org.sqlib.srl.syntax.Position;

/**
 * Something wrong with a rule set.
 *
 * @param document the imported document that it is in, if it is in one
 */
public record Issue(
    Severity severity,
    Stage stage,
    String message,
    @Nullable String document,
    int line,
    int column,
    @Nullable Fix fix) {

  /** An error stops the rule set from running. */
  public enum Severity {
    @JsonProperty("error")
    ERROR,
    @JsonProperty("warning")
    WARNING
  }

  /** The check that found an issue, in the order that they run. */
  public enum Stage {
    @JsonProperty("syntax")
    SYNTAX,
    @JsonProperty("imports")
    IMPORTS,
    @JsonProperty("wellFormedness")
    WELL_FORMEDNESS,
    @JsonProperty("stratification")
    STRATIFICATION,
    @JsonProperty("evaluation")
    EVALUATION
  }

  static Issue error(Stage stage, String message, Position at) {
    return new Issue(Severity.ERROR, stage, message, at.document(), at.line(), at.column(), null);
  }

  static Issue warning(String message, Position at) {
    return new Issue(
        Severity.WARNING, Stage.EVALUATION, message, at.document(), at.line(), at.column(), null);
  }

  static Issue syntax(SqlibException failure, @Nullable String document) {
    Map<String, Object> fields = failure.fields();
    return new Issue(
        Severity.ERROR,
        document == null ? Stage.SYNTAX : Stage.IMPORTS,
        failure.detail(),
        document,
        ((Number) fields.getOrDefault("line", 1)).intValue(),
        ((Number) fields.getOrDefault("column", 1)).intValue(),
        (Fix) fields.get(Fix.FIELD));
  }

  public SqlibException toException() {
    ErrorCode code = stage == Stage.SYNTAX ? ErrorCode.SYNTAX_ERROR : ErrorCode.INVALID_INPUT;
    SqlibException failure =
        new SqlibException(code, message).with("line", (long) line).with("column", (long) column);
    if (fix != null) {
      failure.with(Fix.FIELD, fix);
    }
    return document == null ? failure : failure.with("document", document).in(document);
  }
}
