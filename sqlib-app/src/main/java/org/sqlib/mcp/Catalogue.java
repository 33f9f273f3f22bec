package org.sqlib.mcp;

import com.google.common.base.Suppliers;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.sqlib.mcp.McpSettings.Surface;
import org.sqlib.operation.Operation;
import org.sqlib.spi.SqlibException;

/** sqlib's own tools. Each is in the toolset that its name starts with, and some in "explore". */
final class Catalogue {
  static final String PUBLISHED_TOOLSET = "published";

  private static final String EXPLORE_TOOLSET = "explore";

  /** Schemas are made when first needed, which keeps them out of the time to start. */
  private record Entry(Set<String> toolsets, Supplier<McpTool> tool) {
    boolean isAt(Endpoint endpoint) {
      return endpoint.slug() == null
          && (endpoint.toolsets().isEmpty()
              || !Collections.disjoint(toolsets, endpoint.toolsets()));
    }
  }

  private final Map<String, Entry> entries = new LinkedHashMap<>();
  private final SortedSet<String> toolsets = new TreeSet<>();

  Catalogue(List<Operation> operations, Set<String> exploring, Apps apps, McpSettings settings) {
    if (settings.catalogue() != Surface.CATALOGUE) {
      toolsets.add(PUBLISHED_TOOLSET);
    }
    if (settings.catalogue() != Surface.PUBLISHED) {
      operations.stream()
          .filter(
              operation -> apps.isTool(operation) && !(settings.readOnly() && operation.writes()))
          .forEach(operation -> add(operation, exploring.contains(operation.name()), apps));
    }
  }

  private void add(Operation operation, boolean explores, Apps apps) {
    String family = operation.name().split("_", 2)[0];
    Set<String> sets = explores ? Set.of(family, EXPLORE_TOOLSET) : Set.of(family);
    toolsets.addAll(sets);
    Entry entry = new Entry(sets, Suppliers.memoize(() -> apps.bind(OperationTools.of(operation))));
    if (entries.put(operation.name(), entry) != null) {
      throw new IllegalArgumentException("Two operations are named " + operation.name());
    }
  }

  boolean isAt(Endpoint endpoint) {
    return entries.values().stream().anyMatch(entry -> entry.isAt(endpoint));
  }

  void requireKnown(Set<String> names) {
    for (String name : names) {
      if (!toolsets.contains(name)) {
        throw SqlibException.invalid(
            "Unknown toolset '" + name + "'. Choose from: " + String.join(", ", toolsets) + ".");
      }
    }
  }

  Stream<McpTool> list(Endpoint endpoint) {
    return entries.values().stream().filter(e -> e.isAt(endpoint)).map(e -> e.tool().get());
  }

  Optional<McpTool> find(Endpoint endpoint, String name) {
    return entry(endpoint, name).map(entry -> entry.tool().get());
  }

  boolean offers(Endpoint endpoint, String name) {
    return entry(endpoint, name).isPresent();
  }

  private Optional<Entry> entry(Endpoint endpoint, String name) {
    return Optional.ofNullable(entries.get(name)).filter(entry -> entry.isAt(endpoint));
  }
}
