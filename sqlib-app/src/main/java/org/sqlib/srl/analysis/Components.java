package org.sqlib.srl.analysis;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Strongly connected components by Tarjan's algorithm, with its own stack: chains can be long. */
final class Components {
  private static final int NONE = -1;

  private final DependencyGraph graph;
  private final List<IntList> members = new ArrayList<>();
  private final int[] component;
  private final int[] discovered;
  private final int[] lowest;
  private final int[] nextSuccessor;
  private final IntArrayList unassigned = new IntArrayList();
  private final IntArrayList path = new IntArrayList();
  private int clock;

  Components(DependencyGraph graph) {
    this.graph = graph;
    component = new int[graph.size()];
    discovered = new int[graph.size()];
    lowest = new int[graph.size()];
    nextSuccessor = new int[graph.size()];
    Arrays.fill(component, NONE);
    for (int node = 0; node < graph.size(); node++) {
      if (discovered[node] == 0) {
        search(node);
      }
    }
  }

  /** Each component's nodes. A component comes after all those that it depends on. */
  List<IntList> inOrder() {
    return members;
  }

  int of(int node) {
    return component[node];
  }

  private void search(int root) {
    enter(root);
    while (!path.isEmpty()) {
      int node = path.topInt();
      IntList successors = graph.successors(node);
      if (nextSuccessor[node] == successors.size()) {
        leave(path.popInt());
        continue;
      }
      int successor = successors.getInt(nextSuccessor[node]++);
      if (discovered[successor] == 0) {
        enter(successor);
      } else if (component[successor] == NONE) {
        lowest[node] = Math.min(lowest[node], discovered[successor]);
      }
    }
  }

  private void enter(int node) {
    discovered[node] = ++clock;
    lowest[node] = clock;
    path.push(node);
    unassigned.push(node);
  }

  private void leave(int node) {
    if (lowest[node] < discovered[node]) {
      lowest[path.topInt()] = Math.min(lowest[path.topInt()], lowest[node]);
      return;
    }
    IntList nodes = new IntArrayList(1);
    while (component[node] == NONE) {
      int member = unassigned.popInt();
      component[member] = members.size();
      nodes.add(member);
    }
    members.add(nodes);
  }
}
