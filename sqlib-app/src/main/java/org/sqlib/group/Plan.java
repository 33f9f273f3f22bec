package org.sqlib.group;

import com.google.common.collect.Lists;
import com.google.common.collect.Sets;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import org.apache.jena.query.QueryType;
import org.sqlib.group.GroupEdge.Cargo;
import org.sqlib.library.Lookup.Target;
import org.sqlib.publishing.Shape;
import org.sqlib.query.SavedQueries;
import org.sqlib.query.SavedQuery;
import org.sqlib.spi.ErrorCode;
import org.sqlib.spi.SqlibException;

/** A group that has been checked as a whole, with its steps in an order that they can run in. */
final class Plan {
  private static final int MAX_NODES = 100;
  private static final int MAX_EDGES = 1000;

  private final Map<String, Step> steps = new LinkedHashMap<>();
  private final Map<String, List<Link>> incoming = new LinkedHashMap<>();
  private final Map<String, Set<Set<String>>> openSlots = new LinkedHashMap<>();
  private final Set<String> order = new LinkedHashSet<>();
  private final Step output;

  Plan(GroupContent content, Function<String, Target> find, SavedQueries queries) {
    if (content.nodes().size() > MAX_NODES || content.edges().size() > MAX_EDGES) {
      throw new SqlibException(
          ErrorCode.TOO_LARGE,
          "A group has at most %d nodes and %d edges.".formatted(MAX_NODES, MAX_EDGES));
    }
    for (GroupNode node : content.nodes()) {
      Step step = atNode(node.key(), () -> Steps.resolve(node, find, queries));
      if (steps.put(node.key(), step) != null) {
        throw SqlibException.invalid("Two nodes have the key '" + node.key() + "'. Rename one.");
      }
      incoming.put(node.key(), new ArrayList<>());
    }
    for (GroupEdge edge : content.edges()) {
      Link link = atEdge(edge, () -> Link.between(step(edge.from()), step(edge.to()), edge));
      into(edge.to()).add(link);
    }
    for (Step step : steps.values()) {
      openSlots.put(step.key(), atNode(step.key(), () -> checkInputs(step)));
      visit(step.key(), new ArrayList<>());
    }
    try {
      output = step(content.output());
    } catch (SqlibException e) {
      throw e.in("output");
    }
  }

  List<Step> inOrder() {
    return order.stream().map(this::step).toList();
  }

  Step output() {
    return output;
  }

  List<Link> into(String key) {
    return Objects.requireNonNull(incoming.get(key));
  }

  /** The slots that neither an edge nor the node fills, and so the group's caller does. */
  Set<Set<String>> openSlots(Step step) {
    return Objects.requireNonNull(openSlots.get(step.key()));
  }

  List<List<String>> slots() {
    Set<Set<String>> seen = new HashSet<>();
    List<List<String>> slots = new ArrayList<>();
    for (Step step : steps.values()) {
      for (List<String> slot : step.slots()) {
        if (openSlots(step).contains(Set.copyOf(slot)) && seen.add(Set.copyOf(slot))) {
          slots.add(slot);
        }
      }
    }
    return slots;
  }

  /** What the group looks like to a tool. */
  Shape shape() {
    QueryType answers =
        output.isRules() ? QueryType.CONSTRUCT : output.queries().get(0).template().queryType();
    Set<String> unconfined = new HashSet<>();
    for (Step step : steps.values()) {
      for (SavedQuery query : step.queries()) {
        openSlots(step)
            .forEach(
                slot -> unconfined.addAll(Sets.intersection(slot, query.template().unconfined())));
      }
    }
    return new Shape(slots(), unconfined, writes(), answers, output.variables(), null);
  }

  boolean writes() {
    return steps.values().stream().anyMatch(Step::writes);
  }

  Step step(String key) {
    Step step = steps.get(key);
    if (step == null) {
      throw SqlibException.invalid(
          "No node has the key '" + key + "'. The keys are " + steps.keySet() + ".");
    }
    return step;
  }

  static <T> T atNode(String key, Supplier<T> work) {
    try {
      return work.get();
    } catch (SqlibException e) {
      throw e.in(Step.labelOf(key)).with("node", key);
    }
  }

  private static <T> T atEdge(GroupEdge edge, Supplier<T> work) {
    try {
      return work.get();
    } catch (SqlibException e) {
      throw e.in(edge.label()).with("edge", Map.of("from", edge.from(), "to", edge.to()));
    }
  }

  private Set<Set<String>> checkInputs(Step step) {
    List<Link> links = into(step.key());
    if (step.isChosen() && links.stream().filter(l -> l.cargo() == Cargo.CHOICE).count() != 1) {
      throw SqlibException.invalid(
          "It has 'choices', so exactly one edge must carry 'choice' to it.");
    }
    List<Set<String>> filled = new ArrayList<>();
    step.fixed().tables().forEach(table -> filled.add(Set.copyOf(table.getVarNames())));
    links.stream()
        .filter(link -> link.cargo() == Cargo.ROWS)
        .forEach(link -> filled.add(link.columns().keySet()));
    Set<Set<String>> open = new HashSet<>(step.slotSets());
    for (Set<String> slot : filled) {
      if (!open.remove(slot)) {
        throw SqlibException.invalid("Its slot " + slot + " is filled twice. Keep one source.");
      }
    }
    return open;
  }

  private void visit(String key, List<String> path) {
    if (order.contains(key)) {
      return;
    }
    int earlier = path.indexOf(key);
    path.add(key);
    if (earlier >= 0) {
      List<String> cycle = Lists.reverse(path.subList(earlier, path.size()));
      throw SqlibException.invalid(
          "The edges form a cycle: " + String.join(" → ", cycle) + ". Remove one of them.");
    }
    into(key).forEach(link -> visit(link.edge().from(), path));
    path.remove(path.size() - 1);
    order.add(key);
  }
}
