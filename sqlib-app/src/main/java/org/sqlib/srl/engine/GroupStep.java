package org.sqlib.srl.engine;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.UnaryOperator;

/** Runs a GROUP's block, once for each combination of the keys that are bound before it. */
final class GroupStep implements Step {
  private final Goal.Grouping grouping;
  private final Workspace workspace;
  private final int[] boundKeys;
  private final int[] premiseSlots;
  private final boolean isRepeatable;
  private final Step block;
  private final Step next;
  private final Map<IntList, Map<IntList, Partition>> resultsByBoundKeys = new HashMap<>();
  private Map<IntList, Partition> partitions = new LinkedHashMap<>();

  GroupStep(
      Goal.Grouping grouping,
      BitSet bound,
      Workspace workspace,
      UnaryOperator<Step> planBlock,
      Step next) {
    this.grouping = grouping;
    this.workspace = workspace;
    this.next = next;
    boundKeys = Arrays.stream(grouping.keys()).filter(bound::get).toArray();
    premiseSlots =
        workspace.provenance() == null ? new int[0] : Provenance.rowSlots(grouping.block());
    isRepeatable =
        grouping.block().stream()
            .noneMatch(goal -> goal instanceof Goal.Assignment set && set.value().makesNewTerms());
    block = planBlock.apply(this::collect);
  }

  @Override
  public boolean run(int[] slots) {
    for (Map.Entry<IntList, Partition> partition : partitionsFor(slots).entrySet()) {
      workspace.budget().checkCancelled();
      int[] keys = grouping.keys();
      for (int at = 0; at < keys.length; at++) {
        slots[keys[at]] = partition.getKey().getInt(at);
      }
      slots[grouping.premises()] = partition.getValue().sharePremises();
      if (partition.getValue().writeAggregates(slots) && next.run(slots)) {
        return true;
      }
    }
    return false;
  }

  private Map<IntList, Partition> partitionsFor(int[] slots) {
    IntList incoming = terms(boundKeys, slots);
    Map<IntList, Partition> known = resultsByBoundKeys.get(incoming);
    if (known != null) {
      return known;
    }
    partitions = new LinkedHashMap<>(2);
    if (grouping.keys().length == 0) {
      partition(slots);
    }
    block.run(slots);
    if (isRepeatable && !partitions.isEmpty()) {
      resultsByBoundKeys.put(incoming, partitions);
    }
    return partitions;
  }

  private boolean collect(int[] slots) {
    partition(slots).add(slots, premiseSlots);
    return false;
  }

  private Partition partition(int[] slots) {
    return partitions.computeIfAbsent(
        terms(grouping.keys(), slots), keys -> new Partition(grouping.columns(), workspace));
  }

  private static IntList terms(int[] wanted, int[] slots) {
    IntList terms = new IntArrayList(wanted.length);
    for (int slot : wanted) {
      terms.add(slots[slot]);
    }
    return terms;
  }
}
