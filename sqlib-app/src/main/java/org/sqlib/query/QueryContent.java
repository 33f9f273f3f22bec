package org.sqlib.query;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.sqlib.sparql.SparqlTemplate;

/**
 * What a query version stores.
 *
 * @param queryType SELECT, ASK, CONSTRUCT, DESCRIBE or UPDATE
 * @param prefixes the library's prefixes that the text uses, as they stood when it was saved
 */
public record QueryContent(
    String queryString,
    String queryType,
    Map<String, String> prefixes,
    @Nullable ToolDefinition tool,
    @Nullable List<String> optionalVariables,
    @Nullable VendorSyntax vendorSyntax) {

  public QueryContent withTool(@Nullable ToolDefinition other) {
    return new QueryContent(
        queryString, queryType, prefixes, other, optionalVariables, vendorSyntax);
  }

  /** Whether running it counts as a write. */
  public boolean writes() {
    return queryType.equals(QueryTexts.UPDATE)
        || (vendorSyntax != null && !vendorSyntax.attestsReading());
  }

  static SparqlTemplate parse(
      String text, Map<String, String> prefixes, @Nullable VendorSyntax vendor) {
    return vendor == null
        ? SparqlTemplate.parse(text, prefixes)
        : SparqlTemplate.parseVendor(text, prefixes);
  }
}
