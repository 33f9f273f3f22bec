package org.sqlib.spi.jena;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.apache.jena.graph.Node;
import org.apache.jena.sparql.algebra.Op;
import org.apache.jena.sparql.algebra.TransformCopy;
import org.apache.jena.sparql.algebra.op.OpBGP;
import org.apache.jena.sparql.algebra.op.OpLabel;
import org.apache.jena.sparql.algebra.op.OpPath;
import org.apache.jena.sparql.algebra.op.OpSequence;
import org.apache.jena.sparql.core.Var;
import org.apache.jena.sparql.engine.ExecutionContext;
import org.apache.jena.sparql.engine.binding.Binding;
import org.apache.jena.sparql.expr.Expr;

/**
 * Neighbouring triple patterns and paths with the conditions on them, to be matched in whatever
 * order suits each row that comes in. In the algebra it is the label on what it replaces.
 */
final class Block {
  private static final int MAX_ORDERS = 64;

  private final List<Pattern> patterns;
  private final List<Expr> conditions;
  private final Var[] variables;
  private final List<Equality> equalities;
  private final Map<BitSet, Steps> orders = new ConcurrentHashMap<>();

  private Block(List<Pattern> patterns, List<Expr> conditions, List<Equality> equalities) {
    this.patterns = patterns;
    this.conditions = conditions;
    this.variables = patterns.stream().flatMap(Pattern::variables).distinct().toArray(Var[]::new);
    this.equalities = equalities;
  }

  Block with(Expr condition) {
    Stream<Pattern> candidates =
        Pattern.candidates(condition).stream()
            .filter(pattern -> pattern.variables().allMatch(List.of(variables)::contains));
    return new Block(
        Stream.concat(patterns.stream(), candidates).toList(),
        Stream.concat(conditions.stream(), Stream.of(condition)).toList(),
        Stream.concat(
                equalities.stream(), Equality.of(condition, patterns, List.of(variables)).stream())
            .toList());
  }

  List<Expr> conditions() {
    return conditions;
  }

  Steps stepsFor(Binding row, ExecutionContext execution) {
    // A bit for each variable that the row gives, then one for each equality that allows a lookup.
    BitSet shape = new BitSet(variables.length);
    for (int i = 0; i < variables.length; i++) {
      if (row.contains(variables[i])) {
        shape.set(i);
      }
    }
    for (int i = 0; i < equalities.size(); i++) {
      if (equalities.get(i).allowsLookup(row)) {
        shape.set(variables.length + i);
      }
    }
    Steps steps = orders.get(shape);
    if (steps == null) {
      steps = order(row, execution);
      if (orders.size() < MAX_ORDERS) {
        orders.put(shape, steps);
      }
    }
    return steps;
  }

  private Steps order(Binding row, ExecutionContext execution) {
    Stream<Pattern> lookups =
        equalities.stream().filter(equality -> equality.allowsLookup(row)).map(Pattern::of);
    List<Pattern> all = Stream.concat(patterns.stream(), lookups).toList();
    List<Var> given =
        all.stream().flatMap(Pattern::variables).distinct().filter(row::contains).toList();
    return Steps.of(all, conditions, given, execution);
  }

  /** Finds the blocks. Patterns with variables inside a triple term are left to Jena. */
  static final class Gather extends TransformCopy {
    @Override
    public Op transform(OpBGP triples) {
      return label(triples.getPattern().getList().stream().map(Pattern::of).toList(), triples);
    }

    @Override
    public Op transform(OpPath path) {
      return label(List.of(Pattern.of(path.getTriplePath())), path);
    }

    @Override
    public Op transform(OpSequence sequence, List<Op> elements) {
      List<Op> merged = new ArrayList<>();
      for (Op element : elements) {
        int last = merged.size() - 1;
        if (last >= 0
            && merged.get(last) instanceof OpLabel previous
            && previous.getObject() instanceof Block first
            && element instanceof OpLabel next
            && next.getObject() instanceof Block second) {
          List<Pattern> both =
              Stream.concat(first.patterns.stream(), second.patterns.stream()).toList();
          OpSequence replaced = OpSequence.create();
          replaced.add(previous.getSubOp());
          replaced.add(next.getSubOp());
          merged.set(last, label(both, replaced));
        } else {
          merged.add(element);
        }
      }
      return merged.size() == 1 ? merged.get(0) : sequence.copy(merged);
    }

    private static Op label(List<Pattern> patterns, Op replaced) {
      boolean flat = patterns.stream().flatMap(Pattern::terms).allMatch(Gather::isFlat);
      return flat && !patterns.isEmpty()
          ? OpLabel.create(new Block(patterns, List.of(), List.of()), replaced)
          : replaced;
    }

    private static boolean isFlat(Node term) {
      return term.isVariable() || term.isConcrete();
    }
  }
}
