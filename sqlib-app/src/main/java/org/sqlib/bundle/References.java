package org.sqlib.bundle;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.sqlib.spi.SqlibException;

/**
 * What is an id on a server is {@code name} or {@code name@version} in a bundle. Outside the fields
 * that are known to hold one kind, it is {@code sqlib:kind/name}.
 */
final class References {
  static final String DEFAULT_BACKEND = "defaultBackend";

  /** What a field refers to, and whether that is always a version. */
  record Field(Kind kind, boolean pins) {}

  /** A reference by name, with the version if it gives one. */
  record Target(Field field, String key, @Nullable Integer version) {
    /** A name that ends like a pin is still a name, if something has it. */
    static Target parse(Field field, String text, Predicate<String> isLabel) {
      Matcher pin = PIN.matcher(text);
      return pin.matches() && !isLabel.test(Item.label(field.kind(), text))
          ? new Target(field, pin.group(1), Integer.valueOf(pin.group(2)))
          : new Target(field, text, null);
    }

    String label() {
      return Item.label(field.kind(), key);
    }

    SqlibException missing() {
      return SqlibException.invalid(
          version == null
              ? "There is no %s '%s'. Add it under %s/."
                  .formatted(field.kind().wireName(), key, field.kind().folder())
              : "The %s has no version %d. Add a file named %s.v%d with it."
                  .formatted(label(), version, key, version));
    }
  }

  private static final Pattern PIN = Pattern.compile("(.+)@([1-9][0-9]{0,8})");
  private static final Map<String, Field> FIELDS =
      Map.ofEntries(
          Map.entry(DEFAULT_BACKEND, new Field(Kind.BACKEND, false)),
          Map.entry("backendId", new Field(Kind.BACKEND, false)),
          Map.entry("tags", new Field(Kind.TAG, false)),
          Map.entry("dataGraphId", new Field(Kind.DATA_GRAPH, false)),
          Map.entry("dataGraphVersionId", new Field(Kind.DATA_GRAPH, true)),
          Map.entry("ruleSetId", new Field(Kind.RULE_SET, false)),
          Map.entry("argumentSetIds", new Field(Kind.ARGUMENT_SET, false)),
          Map.entry("rules", new Field(Kind.RULE, true)),
          Map.entry("dataBlocks", new Field(Kind.DATA_BLOCK, true)));

  /** Other objects have keys that users choose, which may be spelt like one of the fields. */
  private static final Set<String> CONTAINERS =
      Set.of("config", "sources", "vendorSyntax", "cases", "dataGraphs", "nodes");

  private static final Set<String> PROSE = Set.of("name", "description");
  private static final Pattern ANYWHERE =
      Pattern.compile("urn:sqlib:([a-z-]+?)(?:-version)?:[0-9a-f-]{36}|sqlib:([a-z-]+)/(.+)");

  private References() {}

  /** A copy with each reference translated. */
  static ObjectNode map(ObjectNode json, BiFunction<Field, String, String> translation) {
    return map(json, true, translation);
  }

  private static ObjectNode map(
      ObjectNode json, boolean hasFields, BiFunction<Field, String, String> translation) {
    ObjectNode copy = json.objectNode();
    json.forEachEntry(
        (key, value) -> {
          Field field = hasFields ? FIELDS.get(key) : null;
          boolean isContainer = hasFields && CONTAINERS.contains(key);
          copy.set(
              key,
              hasFields && PROSE.contains(key)
                  ? value
                  : map(value, field, isContainer, translation));
        });
    return copy;
  }

  private static JsonNode map(
      JsonNode value,
      @Nullable Field field,
      boolean hasFields,
      BiFunction<Field, String, String> translation) {
    if (value instanceof ArrayNode array) {
      ArrayNode copy = array.arrayNode();
      array.forEach(element -> copy.add(map(element, field, hasFields, translation)));
      return copy;
    }
    if (value instanceof ObjectNode object) {
      return map(object, hasFields, translation);
    }
    if (field != null && !value.isNull()) {
      return TextNode.valueOf(translation.apply(field, value.asText()));
    }
    return value.isTextual() ? TextNode.valueOf(mapAnywhere(value.asText(), translation)) : value;
  }

  private static String mapAnywhere(String text, BiFunction<Field, String, String> translation) {
    Matcher reference = ANYWHERE.matcher(text);
    if (!reference.matches()) {
      return text;
    }
    boolean isId = reference.group(1) != null;
    return Kind.named(reference.group(isId ? 1 : 2))
        .map(
            kind -> {
              String other =
                  translation.apply(new Field(kind, false), isId ? text : reference.group(3));
              return isId(other) ? other : "sqlib:" + kind.wireName() + "/" + other;
            })
        .orElse(text);
  }

  static List<Target> in(ObjectNode json, Predicate<String> isLabel) {
    List<Target> targets = new ArrayList<>();
    map(
        json,
        (field, text) -> {
          targets.add(Target.parse(field, text, isLabel));
          return text;
        });
    return targets;
  }

  /**
   * The version numbers that some items pin, directly or through what they pin, by label.
   *
   * @param load gives a label's item with at least its current version and those numbers
   */
  static Map<String, Set<Integer>> pins(
      Collection<String> from, Set<String> labels, BiFunction<String, Set<Integer>, Item> load) {
    Map<String, Set<Integer>> pins = new HashMap<>();
    Deque<String> waiting = new ArrayDeque<>(from);
    while (!waiting.isEmpty()) {
      String label = waiting.pop();
      if (!labels.contains(label)) {
        continue;
      }
      Item item = load.apply(label, pins.getOrDefault(label, Set.of()));
      for (Target target : in(item, labels::contains)) {
        if (target.version() != null
            && pins.computeIfAbsent(target.label(), unused -> new HashSet<>())
                .add(target.version())) {
          waiting.add(target.label());
        }
      }
    }
    return pins;
  }

  /** By kind, and within a kind each item after those that it refers to. */
  static List<Item> inOrder(List<Item> items) {
    Map<String, Item> waiting = new LinkedHashMap<>();
    items.stream()
        .sorted(
            Comparator.comparing(Item::kind)
                .thenComparing(item -> Objects.requireNonNullElse(item.namesake(), 1)))
        .forEach(item -> waiting.put(item.label(), item));
    Set<String> labels = Set.copyOf(waiting.keySet());
    List<Item> ordered = new ArrayList<>();
    for (String label : List.copyOf(waiting.keySet())) {
      place(label, waiting, labels, ordered);
    }
    return ordered;
  }

  private static void place(
      String label, Map<String, Item> waiting, Set<String> labels, List<Item> ordered) {
    Item item = waiting.remove(label);
    if (item != null) {
      usedBy(item, labels::contains).stream()
          .filter(used -> used.field().kind().compareTo(item.kind()) <= 0)
          .forEach(used -> place(used.label(), waiting, labels, ordered));
      ordered.add(item);
    }
  }

  /** An id stands for what is outside the library and has no name that would find it. */
  static boolean isId(String reference) {
    return reference.startsWith("urn:sqlib:");
  }

  /** Its references, and what its texts import. */
  static List<Target> usedBy(Item item, Predicate<String> isLabel) {
    List<Target> targets = in(item, isLabel);
    item.versions().forEach(version -> targets.addAll(RuleImports.unpinned(item, version)));
    return targets;
  }

  /** Those of the head and of every version. */
  static List<Target> in(Item item, Predicate<String> isLabel) {
    List<Target> targets = in(item.definition(), isLabel);
    item.versions().forEach(version -> targets.addAll(in(version.content(), isLabel)));
    return targets;
  }
}
