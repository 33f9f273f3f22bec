package org.sqlib.bundle;

import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.apache.jena.query.QueryType;
import org.jspecify.annotations.Nullable;
import org.sqlib.sparql.SparqlTemplate;
import org.sqlib.spi.SqlibException;

/**
 * A grlc query as a template that answers as grlc's substitution does.
 *
 * @param whyNotStandard the parser's objection, if the text is kept as a store's own dialect
 */
record GrlcQuery(
    SparqlTemplate template,
    GrlcSlots slots,
    @Nullable SqlibException whyNotStandard,
    boolean onlyReads) {

  /** A page size of 0 means no paging. */
  static GrlcQuery of(String file, Map<String, String> prefixes, int pageSize) {
    GrlcSlots slots = new GrlcSlots(file);
    String slotted = slots.text();
    SqlibException objection = null;
    SparqlTemplate first;
    boolean onlyReads;
    try {
      first = SparqlTemplate.parse(slotted, prefixes);
      onlyReads = !first.isUpdate();
    } catch (SqlibException e) {
      onlyReads = Dialect.of(slotted, prefixes).orElseThrow(() -> e).onlyReads();
      objection = e;
      first = SparqlTemplate.parseVendor(slotted, prefixes);
    }
    String text = withColumns(first, pageSize).replaceFirst("\\A(?:#\\+.*+\\R|\\R)*+", "");
    return new GrlcQuery(
        objection == null
            ? SparqlTemplate.parse(text, prefixes)
            : SparqlTemplate.parseVendor(text, prefixes),
        slots,
        objection,
        onlyReads);
  }

  private static String withColumns(SparqlTemplate slotted, int pageSize) {
    List<String> columns =
        slotted.variables().stream()
            .filter(name -> GrlcParameter.of(name).filter(GrlcParameter::required).isEmpty())
            .toList();
    if (slotted.queryType() != QueryType.SELECT || columns.isEmpty()) {
      return slotted.text();
    }
    Edits text = new Edits(slotted.text());
    String listed = columns.stream().map(name -> "?" + name).collect(Collectors.joining(" "));
    if (columns.size() < slotted.variables().size()) {
      spellOutStar(text, listed);
    }
    if (pageSize > 0) {
      page(text, listed, pageSize);
    }
    return text.apply();
  }

  /** A substituted variable is no column of {@code SELECT *}. */
  private static void spellOutStar(Edits text, String columns) {
    for (int index = 0; index < text.size(); index = text.skip(index)) {
      if (text.token(index).is("*")) {
        text.replace(index, index, columns);
      }
    }
  }

  /** Replaces the outermost LIMIT and OFFSET, and breaks ties so that pages never overlap. */
  private static void page(Edits text, String columns, int pageSize) {
    boolean ordered = false;
    int last = 0;
    int index = 0;
    while (index < text.size() && !text.token(index).is("VALUES")) {
      if (text.token(index).is("LIMIT") || text.token(index).is("OFFSET")) {
        text.replace(index, index + 1, "");
        index += 2;
      } else {
        ordered |= text.token(index).is("ORDER");
        index = text.skip(index);
        last = index - 1;
      }
    }
    text.insertAfter(
        last,
        (ordered ? " " : "\nORDER BY ") + columns + "\nLIMIT 000" + pageSize + " OFFSET 0000");
  }
}
