package org.sqlib.testing;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.sqlib.operation.Download;
import org.sqlib.operation.Negotiable;

/**
 * The result of running tests.
 *
 * @param success whether some case ran and every case passed
 * @param errors the cases that could not run
 */
public record TestReport(boolean success, long passed, long failed, long errors, List<Result> cases)
    implements Negotiable {

  /** How a case ended. */
  public enum Status {
    @JsonProperty("passed")
    PASSED,
    @JsonProperty("failed")
    FAILED,
    @JsonProperty("error")
    ERROR
  }

  /** One case of one test. */
  public record Result(
      String testId,
      String test,
      String name,
      Status status,
      long millis,
      @Nullable String message,
      @Nullable List<String> missing,
      @Nullable List<String> unexpected) {}

  static TestReport of(List<Result> cases) {
    long passed = count(cases, Status.PASSED);
    return new TestReport(
        passed > 0 && passed == cases.size(),
        passed,
        count(cases, Status.FAILED),
        count(cases, Status.ERROR),
        cases);
  }

  static long count(List<Result> cases, Status status) {
    return cases.stream().filter(result -> result.status() == status).count();
  }

  public Download asJUnitXml() {
    return new Download("application/xml", out -> JUnitXml.write(this, out));
  }

  @Override
  public Optional<Object> as(String accept) {
    return accept.contains("xml") && !accept.contains("json")
        ? Optional.of(asJUnitXml())
        : Optional.empty();
  }
}
