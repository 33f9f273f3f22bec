package org.sqlib.srl.engine;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.objects.Object2IntOpenHashMap;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import org.apache.jena.graph.Node;
import org.apache.jena.graph.Triple;
import org.apache.jena.sparql.core.Var;
import org.apache.jena.sparql.expr.Expr;
import org.sqlib.srl.syntax.Aggregate;
import org.sqlib.srl.syntax.Element;
import org.sqlib.srl.syntax.Terms;

/** Gives each constant and variable of one rule a slot, and turns its elements into goals. */
final class RuleTranslator {
  private final Workspace workspace;
  private final int baseSize;
  private final Tally tally;
  private final Object2IntOpenHashMap<Node> slotOfTerm = new Object2IntOpenHashMap<>();
  private final IntArrayList initialTerms = new IntArrayList();
  private final BitSet constants = new BitSet();

  RuleTranslator(Workspace workspace, int baseSize, Tally tally) {
    this.workspace = workspace;
    this.baseSize = baseSize;
    this.tally = tally;
  }

  BitSet constants() {
    return constants;
  }

  /** The slots before anything is matched: only the constants are filled in. */
  int[] initialSlots() {
    return initialTerms.toIntArray();
  }

  List<Goal> block(List<Element> elements, boolean ground) {
    List<Goal> goals = new ArrayList<>();
    for (Element element : elements) {
      if (element instanceof Element.Pattern pattern) {
        match(
            pattern.triple(),
            false,
            new Range(ground ? baseSize : workspace.graph().size()),
            goals);
      } else if (element instanceof Element.Filter filter) {
        goals.add(
            new Goal.Test(compile(filter.condition()).condition(), slotsOf(filter.condition())));
      } else if (element instanceof Element.Assignment assignment) {
        BitSet slots = slotsOf(assignment.value());
        slots.set(slot(assignment.target()));
        goals.add(
            new Goal.Assignment(slot(assignment.target()), compile(assignment.value()), slots));
      } else if (element instanceof Element.Negation negation) {
        goals.add(absence(negation, ground));
      } else if (element instanceof Element.Group group) {
        goals.add(grouping(group, ground));
      }
    }
    return goals;
  }

  /** The slot of a constant, a variable or a head's blank node. */
  int slot(Node term) {
    return slotOfTerm.computeIfAbsent(
        term,
        (Node absent) -> {
          int slot = newSlot();
          if (!term.isVariable() && !term.isBlank()) {
            constants.set(slot);
            initialTerms.set(slot, workspace.terms().intern(term));
          }
          return slot;
        });
  }

  int newSlot() {
    initialTerms.add(Dictionary.NONE);
    return initialTerms.size() - 1;
  }

  private int match(Triple triple, boolean isTerm, Range range, List<Goal> goals) {
    Goal.Match match =
        new Goal.Match(
            part(triple.getSubject(), goals),
            part(triple.getPredicate(), goals),
            part(triple.getObject(), goals),
            newSlot(),
            isTerm,
            range);
    goals.add(match);
    return match.result();
  }

  private int part(Node term, List<Goal> goals) {
    return term.isTripleTerm() && Terms.hasVariable(term)
        ? match(term.getTriple(), true, new Range(Integer.MAX_VALUE), goals)
        : slot(term);
  }

  private Goal absence(Element.Negation negation, boolean ground) {
    // The rule is well-formed, so the variables met before the NOT are the ones that it shares.
    int firstLocal = initialTerms.size();
    List<Goal> block = block(negation.block(), ground || negation.ground());
    BitSet shared = new BitSet();
    block.forEach(goal -> shared.or(goal.slots()));
    shared.clear(firstLocal, initialTerms.size());
    return new Goal.Absence(block, shared);
  }

  private Goal grouping(Element.Group group, boolean ground) {
    int[] keys = group.keys().stream().mapToInt(this::slot).toArray();
    BitSet outputs = new BitSet();
    Arrays.stream(keys).forEach(outputs::set);
    List<Partition.Column> columns = new ArrayList<>();
    for (Aggregate aggregate : group.aggregates()) {
      Var argument = aggregate.argument();
      int target = slot(aggregate.target());
      outputs.set(target);
      columns.add(
          new Partition.Column(
              target,
              aggregate.kind(),
              aggregate.distinct(),
              argument == null ? Dictionary.NONE : slot(argument)));
    }
    return new Goal.Grouping(keys, block(group.block(), ground), columns, newSlot(), outputs);
  }

  private Expressions.Compiled compile(Expr expression) {
    return workspace.expressions().compile(expression, this::slot, tally);
  }

  private BitSet slotsOf(Expr expression) {
    BitSet slots = new BitSet();
    Terms.variables(expression).forEach(variable -> slots.set(slot(variable)));
    return slots;
  }
}
