package org.sqlib.query;

import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.sqlib.access.Caller;
import org.sqlib.library.LibraryKind;
import org.sqlib.library.Lookup;
import org.sqlib.sparql.SparqlTemplate;

/** Parses unsaved text, which may use the prefixes of a library that the caller names. */
public final class QueryTexts {
  static final String UPDATE = "UPDATE";

  private final Lookup lookup;

  public QueryTexts(Lookup lookup) {
    this.lookup = lookup;
  }

  public SparqlTemplate parse(Caller caller, String text, @Nullable String libraryId) {
    return SparqlTemplate.parse(text, prefixes(caller, libraryId));
  }

  Map<String, String> prefixes(Caller caller, @Nullable String libraryId) {
    return libraryId == null
        ? Map.of()
        : LibraryKind.prefixesOf(lookup.visible(caller, LibraryKind.NAMING, libraryId));
  }

  static String typeName(SparqlTemplate template) {
    return template.isUpdate() ? UPDATE : template.queryType().name();
  }
}
