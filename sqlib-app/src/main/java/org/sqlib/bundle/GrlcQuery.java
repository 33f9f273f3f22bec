package org.sqlib.bundle;

import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.apache.jena.query.QueryType;
import org.sqlib.sparql.SparqlTemplate;
import org.sqlib.spi.SqlibException;

/** A grlc query as a template that answers as grlc's substitution does. */
record GrlcQuery(SparqlTemplate template, GrlcSlots slots) {

  /** A page size of 0 means no paging. */
  static GrlcQuery of(String file, Map<String, String> prefixes, int pageSize) {
    GrlcSlots slots = new GrlcSlots(file);
    SparqlTemplate slotted = parse(slots.text(), prefixes);
    Edits text = new Edits(slotted.text());
    if (slotted.queryType() == QueryType.SELECT) {
      List<String> columns =
          slotted.variables().stream()
              .filter(name -> GrlcParameter.of(name).filter(GrlcParameter::required).isEmpty())
              .toList();
      String listed = columns.stream().map(name -> "?" + name).collect(Collectors.joining(" "));
      if (!columns.isEmpty() && columns.size() < slotted.variables().size()) {
        spellOutStar(text, listed);
      }
      if (!columns.isEmpty() && pageSize > 0) {
        page(text, listed, pageSize);
      }
    }
    String withoutDecorators = text.apply().replaceFirst("\\A(?:#\\+[^\\n]*+\\n|\\n)*+", "");
    return new GrlcQuery(parse(withoutDecorators, prefixes), slots);
  }

  /** What is not standard may be a store's own dialect; the server decides whether to take it. */
  private static SparqlTemplate parse(String text, Map<String, String> prefixes) {
    try {
      return SparqlTemplate.parse(text, prefixes);
    } catch (SqlibException e) {
      throw e;
    }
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
    for (int index = 0; index < text.size(); index = text.skip(index)) {
      if (text.token(index).is("VALUES")) {
        break;
      }
      if (text.token(index).is("LIMIT") || text.token(index).is("OFFSET")) {
        text.replace(index, ++index, "");
      } else {
        ordered |= text.token(index).is("ORDER");
        last = text.skip(index) - 1;
      }
    }
    text.insertAfter(
        last,
        (ordered ? " " : "\nORDER BY ") + columns + "\nLIMIT 000" + pageSize + " OFFSET 0000");
  }
}
