package org.sqlib.rules;

import com.fasterxml.jackson.annotation.JsonValue;
import com.google.common.collect.Iterators;
import java.util.Iterator;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.apache.jena.sparql.core.Quad;
import org.sqlib.operation.Answer;
import org.sqlib.operation.Negotiable;
import org.sqlib.results.ResultFormat;
import org.sqlib.spi.QueryResult;
import org.sqlib.srl.engine.Inferences;

/** A finished run: a report as JSON, and the whole inference graph in any RDF format. */
final class RunOutcome implements Negotiable {
  private final RunReport report;
  private final Inferences inferences;
  private final Map<String, String> prefixes;

  RunOutcome(RunReport report, Inferences inferences, Map<String, String> prefixes) {
    this.report = report;
    this.inferences = inferences;
    this.prefixes = prefixes;
  }

  @JsonValue
  RunReport report() {
    return report;
  }

  @Override
  public Optional<Object> as(String accept) {
    if (wantsReport(accept.toLowerCase(Locale.ROOT))) {
      return Optional.empty();
    }
    return Optional.of(answer(inferences, prefixes));
  }

  static Answer answer(Inferences inferences, Map<String, String> prefixes) {
    Iterator<Quad> quads =
        Iterators.transform(
            inferences.triples().iterator(),
            triple -> Quad.create(Quad.defaultGraphNodeGenerated, triple));
    return new Answer(new QueryResult.Quads(quads, () -> {}), prefixes);
  }

  /** Only the report can hold a proof, so asking for one also settles an open choice. */
  private boolean wantsReport(String accept) {
    if (accept.isBlank() || accept.equals("*/*")) {
      return report.holds() != null;
    }
    // Negotiation takes plain JSON to mean JSON-LD.
    return accept.contains("application/json")
        && !accept.contains(ResultFormat.JSON_LD.mediaType())
        && ResultFormat.negotiate(accept, true) == ResultFormat.JSON_LD;
  }
}
