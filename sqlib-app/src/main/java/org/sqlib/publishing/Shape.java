package org.sqlib.publishing;

import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.jena.query.QueryType;
import org.jspecify.annotations.Nullable;
import org.sqlib.sparql.SparqlTemplate;

/**
 * What one version takes and gives.
 *
 * @param unconfined the slot variables that some pattern matches free of their slots
 * @param answers {@code UNKNOWN} if it answers with JSON of its own, as an update does
 * @param columns those of a SELECT, if they are known
 * @param template the text, if the version is a single query or update
 */
public record Shape(
    List<List<String>> slots,
    Set<String> unconfined,
    boolean writes,
    QueryType answers,
    List<String> columns,
    @Nullable SparqlTemplate template) {

  static Shape of(SparqlTemplate template, boolean writes) {
    return new Shape(
        template.slots(),
        template.unconfined(),
        writes,
        template.queryType(),
        template.variables(),
        template);
  }

  public boolean givesGraph() {
    return answers == QueryType.CONSTRUCT || answers == QueryType.DESCRIBE;
  }

  Map<String, String> prefixes() {
    return template == null ? Map.of() : template.prefixes();
  }

  boolean needsValue(String variable) {
    return template != null && template.needsValue(variable);
  }
}
