package org.sqlib.sparql;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.jena.sparql.algebra.Table;
import org.jspecify.annotations.Nullable;
import org.sqlib.spi.ErrorCode;
import org.sqlib.spi.SqlibException;

/** What one call puts into a template: a table for each slot, and named numbers. */
public record Arguments(List<Table> tables, Map<String, Long> limits, Map<String, Long> offsets) {
  public static final Arguments NONE = new Arguments(List.of(), Map.of(), Map.of());

  public static Arguments from(
      @Nullable List<ArgumentDocument> documents,
      @Nullable List<NamedValue> limits,
      @Nullable List<NamedValue> offsets) {
    List<Table> tables = new ArrayList<>();
    if (documents != null) {
      for (ArgumentDocument document : documents) {
        try {
          tables.add(document.toTable());
        } catch (SqlibException e) {
          throw e.in("arguments[" + tables.size() + "]");
        }
      }
    }
    return new Arguments(tables, byName("limits", limits), byName("offsets", offsets));
  }

  private static Map<String, Long> byName(String field, @Nullable List<NamedValue> values) {
    if (values == null) {
      return Map.of();
    }
    Map<String, Long> byName = new HashMap<>();
    for (NamedValue value : values) {
      if (byName.put(value.name(), value.value()) != null) {
        throw invalid(field + " names '" + value.name() + "' twice. Give it one value.");
      }
    }
    return byName;
  }

  static SqlibException invalid(String detail) {
    return new SqlibException(ErrorCode.INVALID_ARGUMENT, detail);
  }
}
