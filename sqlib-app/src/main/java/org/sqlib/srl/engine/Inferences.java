package org.sqlib.srl.engine;

import it.unimi.dsi.fastutil.ints.IntList;
import java.io.IOException;
import java.io.OutputStream;
import java.util.AbstractList;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.apache.jena.graph.Triple;
import org.jspecify.annotations.Nullable;

/** The complete result of an evaluation: the DATA and derived triples that the base graph lacks. */
public final class Inferences {
  private final Dictionary terms;
  private final TripleTable graph;
  private final Budget budget;
  private final @Nullable Provenance provenance;
  private final int baseSize;
  private final List<RuleStatistics> statistics;

  Inferences(Workspace workspace, int baseSize, List<RuleStatistics> statistics) {
    this.baseSize = baseSize;
    this.statistics = statistics;
    terms = workspace.terms();
    graph = workspace.graph();
    budget = workspace.budget();
    provenance = workspace.provenance();
  }

  public int size() {
    return graph.size() - baseSize;
  }

  public int baseSize() {
    return baseSize;
  }

  /** In the order of their derivation. */
  public List<Triple> triples() {
    return new AbstractList<>() {
      @Override
      public Triple get(int index) {
        return terms.triple(graph, baseSize + Objects.checkIndex(index, size()));
      }

      @Override
      public int size() {
        return Inferences.this.size();
      }
    };
  }

  /** In the order of the program's rules. */
  public List<RuleStatistics> statistics() {
    return statistics;
  }

  /** Whether the triple is in the base graph or was inferred. */
  public boolean holds(Triple triple) {
    return terms.find(triple, graph) != Dictionary.NONE;
  }

  /** Empty unless a rule derived the triple. The run must have recorded derivations. */
  public Optional<Derivation> explain(Triple triple) {
    Provenance recorded = Objects.requireNonNull(provenance, "derivations were not recorded");
    int derivation = terms.find(triple, graph) - (graph.size() - recorded.size());
    if (derivation < 0) {
      return Optional.empty();
    }
    List<Triple> premises = triples(recorded.premises(derivation));
    return Optional.of(new Derivation(triple, recorded.rule(derivation), premises));
  }

  /** The triple's derivation, then those of its premises, breadth first and each only once. */
  public List<Derivation> proof(Triple triple, int maxSteps) {
    List<Derivation> proof = new ArrayList<>();
    Deque<Triple> pending = new ArrayDeque<>(List.of(triple));
    Set<Triple> met = new HashSet<>(pending);
    while (!pending.isEmpty() && proof.size() < maxSteps) {
      budget.checkCancelled();
      explain(pending.remove())
          .ifPresent(
              step -> {
                proof.add(step);
                step.premises().stream().filter(met::add).forEach(pending::add);
              });
    }
    return proof;
  }

  /** Writes N-Triples. The stream is flushed and left open. */
  public void writeNTriples(OutputStream destination) throws IOException {
    new NTriplesWriter(terms, destination).write(graph, baseSize);
  }

  /** A view, since a GROUP can rest on millions of rows. */
  private List<Triple> triples(List<IntList> parts) {
    return new AbstractList<>() {
      @Override
      public Triple get(int index) {
        int part = 0;
        int offset = index;
        while (offset >= parts.get(part).size()) {
          offset -= parts.get(part++).size();
        }
        return terms.triple(graph, parts.get(part).getInt(offset));
      }

      @Override
      public int size() {
        return parts.stream().mapToInt(IntList::size).sum();
      }
    };
  }
}
