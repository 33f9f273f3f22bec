package org.sqlib.plugin.remote;

import java.util.regex.Pattern;
import org.apache.jena.query.Query;
import org.apache.jena.sparql.core.DatasetDescription;
import org.sqlib.spi.BoundQuery;
import org.sqlib.spi.SqlibException;

/** Finds and rewrites a query's FROM clauses, for servers that mishandle graph parameters. */
public final class DatasetClauses {
  private static final Pattern KEYWORD = Pattern.compile("FROM", Pattern.CASE_INSENSITIVE);

  private DatasetClauses() {}

  /** Whether the query has a FROM; for vendor syntax, whether it may have. */
  public static boolean occurIn(BoundQuery query) {
    try {
      return KEYWORD.matcher(query.text()).find() && query.parsed().hasDatasetDescription();
    } catch (SqlibException vendorSyntax) {
      return true;
    }
  }

  /** The query over this dataset instead of its own. Comments and layout are lost. */
  public static BoundQuery replace(BoundQuery query, DatasetDescription dataset) {
    Query copy = query.parsed().cloneQuery();
    if (!query.parsed().explicitlySetBaseURI()) {
      // Otherwise IRIs would be written relative to a base that the server is never told.
      copy.setBase(null);
    }
    copy.getGraphURIs().clear();
    copy.getNamedGraphURIs().clear();
    dataset.getDefaultGraphURIs().stream().distinct().map(Iris::checked).forEach(copy::addGraphURI);
    dataset.getNamedGraphURIs().stream()
        .distinct()
        .map(Iris::checked)
        .forEach(copy::addNamedGraphURI);
    return BoundQuery.of(copy.toString());
  }
}
