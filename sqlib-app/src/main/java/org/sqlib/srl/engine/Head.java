package org.sqlib.srl.engine;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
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

  /** Null unless the head is one triple that makes no new term. */
  private final @Nullable Presence plain;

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
    IntList blanks = new IntArrayList();
    List<Template> nested = new ArrayList<>();
    templates = new Template[head.size()];
    for (int at = 0; at < templates.length; at++) {
      for (Node term : Terms.leaves(head.get(at))) {
        int slot = translator.slot(term);
        if (term.isBlank() && !slotsRead.get(slot)) {
          blanks.add(slot);
        }
        slotsRead.set(slot);
      }
      templates[at] = template(head.get(at), translator, nested);
    }
    blankNodes = blanks.toIntArray();
    tripleTerms = nested.toArray(Template[]::new);
    plain =
        templates.length == 1 && blankNodes.length == 0 && tripleTerms.length == 0
            ? new Presence(graph, templates[0].subject, templates[0].predicate, templates[0].object)
            : null;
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
        maySkip = true;
      }
    }
    return false;
  }

  /** Nearly all that a heavy join finds is known already, and this loop is where it ends. */
  @Override
  public int skip(int[] slots, int free, int[] entries, int at, int end) {
    return maySkip && plain != null ? plain.skipWhile(true, slots, free, entries, at, end) : at;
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
