package org.sqlib.srl.engine;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.Consumer;
import org.apache.jena.graph.Node;
import org.apache.jena.graph.Triple;
import org.jspecify.annotations.Nullable;
import org.sqlib.srl.syntax.Terms;

/** The last step of a rule: adds its templates to the graph, leaving out what is not RDF. */
final class Head implements Step {
  private record Template(int subject, int predicate, int object, int result) {}

  private final Dictionary terms;
  private final TripleTable graph;
  private final Tally tally;
  private final Consumer<int[]> onNewTriple;
  private final BitSet slotsRead = new BitSet();
  private final int[] blankNodes;
  private final Template[] tripleTerms;
  private final Template[] templates;

  /** Whether the head is one triple that makes no new term. */
  private final boolean isPlain;

  /** Duplicates come in runs, so they are looked for only after one. */
  private boolean maySkip;

  Head(
      List<Triple> head,
      RuleTranslator translator,
      Workspace workspace,
      Tally tally,
      Consumer<int[]> onNewTriple) {
    this.tally = tally;
    this.onNewTriple = onNewTriple;
    terms = workspace.terms();
    graph = workspace.graph();
    head.stream().flatMap(Terms::leaves).mapToInt(translator::slot).forEach(slotsRead::set);
    blankNodes =
        head.stream()
            .flatMap(Terms::leaves)
            .filter(Node::isBlank)
            .distinct()
            .mapToInt(translator::slot)
            .toArray();
    List<Template> nested = new ArrayList<>();
    templates =
        head.stream().map(triple -> template(triple, translator, nested)).toArray(Template[]::new);
    tripleTerms = nested.toArray(Template[]::new);
    isPlain = templates.length == 1 && blankNodes.length == 0 && tripleTerms.length == 0;
  }

  /** Null if the head makes blank nodes, since then every solution counts. */
  @Nullable BitSet slotsRead() {
    return blankNodes.length == 0 ? slotsRead : null;
  }

  @Override
  public boolean run(int[] slots) {
    for (int slot : blankNodes) {
      slots[slot] = terms.newBlankNode();
    }
    for (Template term : tripleTerms) {
      slots[term.result] =
          isLegal(term, slots)
              ? terms.tripleTerm(slots[term.subject], slots[term.predicate], slots[term.object])
              : Dictionary.NONE;
    }
    for (Template triple : templates) {
      if (!isLegal(triple, slots)) {
        tally.illegal++;
      } else if (graph.add(slots[triple.subject], slots[triple.predicate], slots[triple.object])) {
        tally.derived++;
        maySkip = false;
        onNewTriple.accept(slots);
      } else {
        maySkip = isPlain;
      }
    }
    return false;
  }

  /** Nearly all that a heavy join finds is known already, and this loop is where it ends. */
  @Override
  public int skip(int[] slots, int free, int[] entries, int at, int end) {
    return maySkip ? skipKnown(slots, free, entries, at, end) : at;
  }

  private int skipKnown(int[] slots, int free, int[] entries, int at, int end) {
    Template triple = templates[0];
    TripleTable.Relation relation =
        triple.predicate == free ? null : graph.relation(slots[triple.predicate]);
    if (relation == null) {
      return at;
    }
    PairSet known = relation.pairs;
    boolean freeSubject = triple.subject == free;
    boolean freeObject = triple.object == free;
    int subject = slots[triple.subject];
    int object = slots[triple.object];
    int next = at;
    while (next < end
        && known.contains(
            freeSubject ? entries[next + 1] : subject, freeObject ? entries[next + 1] : object)) {
      next += Index.STRIDE;
    }
    return next;
  }

  private boolean isLegal(Template template, int[] slots) {
    int subject = slots[template.subject];
    return subject != Dictionary.NONE
        && slots[template.object] != Dictionary.NONE
        && terms.isResource(subject)
        && terms.isIri(slots[template.predicate]);
  }

  /** Adds the triple terms inside a template to {@code nested}, innermost first. */
  private static Template template(
      Triple triple, RuleTranslator translator, List<Template> nested) {
    return new Template(
        slot(triple.getSubject(), translator, nested),
        slot(triple.getPredicate(), translator, nested),
        slot(triple.getObject(), translator, nested),
        translator.newSlot());
  }

  private static int slot(Node term, RuleTranslator translator, List<Template> nested) {
    if (!term.isTripleTerm()) {
      return translator.slot(term);
    }
    Template inner = template(term.getTriple(), translator, nested);
    nested.add(inner);
    return inner.result;
  }
}
