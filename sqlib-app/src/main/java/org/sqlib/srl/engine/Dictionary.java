package org.sqlib.srl.engine;

import it.unimi.dsi.fastutil.ints.Int2IntOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.objects.Object2IntOpenHashMap;
import java.util.Arrays;
import java.util.Random;
import org.apache.jena.graph.Node;
import org.apache.jena.graph.NodeFactory;
import org.apache.jena.graph.Triple;
import org.apache.jena.sparql.expr.NodeValue;
import org.jspecify.annotations.Nullable;

/**
 * Numbers terms from 0. Triple terms are also rows of a table, so that patterns can join on them.
 */
final class Dictionary {
  static final int NONE = -1;

  private static final int BYTES_PER_TERM = 120;
  private static final int BYTES_PER_VALUE = 80;
  private static final byte IRI = 0;
  private static final byte BLANK = 1;
  private static final byte OTHER = 2;

  private final Budget budget;
  private final Object2IntOpenHashMap<Node> numbers = new Object2IntOpenHashMap<>();
  private final TripleTable tripleTerms;
  private final IntArrayList termOfRow = new IntArrayList();
  private final Int2IntOpenHashMap rowOfTerm = new Int2IntOpenHashMap();
  private final String blankPrefix = Long.toHexString(new Random().nextLong()) + "n";
  private Node[] nodes = new Node[256];
  private @Nullable NodeValue[] values = new NodeValue[256];
  private byte[] kinds = new byte[256];
  private int size;

  Dictionary(Budget budget) {
    this.budget = budget;
    tripleTerms = new TripleTable(budget);
    numbers.defaultReturnValue(NONE);
    rowOfTerm.defaultReturnValue(NONE);
  }

  int size() {
    return size;
  }

  int intern(Node node) {
    if (node.isTripleTerm()) {
      Triple triple = node.getTriple();
      return tripleTerm(
          intern(triple.getSubject()), intern(triple.getPredicate()), intern(triple.getObject()));
    }
    int known = numbers.getInt(node);
    if (known != NONE) {
      return known;
    }
    budget.spend(
        node.isLiteral()
            ? 64 + 2L * node.getLiteralLexicalForm().length()
            : node.isURI() ? node.getURI().length() : 32);
    numbers.put(node, size);
    return append(node);
  }

  /** The term's number, or NONE if it has none. */
  int find(Node node) {
    if (!node.isTripleTerm()) {
      return numbers.getInt(node);
    }
    int row = find(node.getTriple(), tripleTerms);
    return row == NONE ? NONE : termOfRow(row);
  }

  /** The triple's row in a table, or NONE. */
  int find(Triple triple, TripleTable table) {
    int subject = find(triple.getSubject());
    int predicate = find(triple.getPredicate());
    int object = find(triple.getObject());
    return subject == NONE || predicate == NONE || object == NONE
        ? NONE
        : table.find(subject, predicate, object);
  }

  int tripleTerm(int subject, int predicate, int object) {
    if (!tripleTerms.add(subject, predicate, object)) {
      return termOfRow(tripleTerms.find(subject, predicate, object));
    }
    rowOfTerm.put(size, termOfRow.size());
    termOfRow.add(size);
    return append(NodeFactory.createTripleTerm(nodes[subject], nodes[predicate], nodes[object]));
  }

  int newBlankNode() {
    return intern(NodeFactory.createBlankNode(blankPrefix + size));
  }

  Node node(int term) {
    return nodes[term];
  }

  Triple triple(TripleTable table, int row) {
    return Triple.create(
        nodes[table.subject(row)], nodes[table.predicate(row)], nodes[table.object(row)]);
  }

  /** The term as expressions see it. A literal's lexical form is parsed only once. */
  NodeValue value(int term) {
    NodeValue value = values[term];
    if (value == null) {
      budget.spend(BYTES_PER_VALUE);
      value = NodeValue.makeNode(nodes[term]);
      values[term] = value;
    }
    return value;
  }

  /** Whether the term is an IRI or a blank node. */
  boolean isResource(int term) {
    return kinds[term] != OTHER;
  }

  boolean isIri(int term) {
    return kinds[term] == IRI;
  }

  TripleTable tripleTerms() {
    return tripleTerms;
  }

  int termOfRow(int row) {
    return termOfRow.getInt(row);
  }

  /** NONE unless the term is a triple term. */
  int rowOfTerm(int term) {
    return rowOfTerm.get(term);
  }

  private int append(Node node) {
    budget.spend(BYTES_PER_TERM);
    if (size == nodes.length) {
      nodes = Arrays.copyOf(nodes, size * 2);
      values = Arrays.copyOf(values, size * 2);
      kinds = Arrays.copyOf(kinds, size * 2);
    }
    nodes[size] = node;
    kinds[size] = node.isURI() ? IRI : node.isBlank() ? BLANK : OTHER;
    return size++;
  }
}
