package org.sqlib.srl.syntax;

import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import org.apache.jena.graph.Node;
import org.apache.jena.graph.NodeFactory;
import org.apache.jena.graph.Triple;
import org.apache.jena.vocabulary.RDF;
import org.sqlib.srl.syntax.Token.Kind;

/** Reads statements, expanding lists, paths, brackets and annotations into plain triples. */
final class TriplesParser {
  /** Where the statements are, which decides what they may hold. */
  enum Place {
    DATA,
    HEAD,
    BODY
  }

  /** One step of a path. */
  private record Link(Node predicate, boolean inverse) {}

  private final Cursor cursor;
  private final TermParser terms;
  private final Place place;
  private final String blankScope;
  private BiConsumer<Triple, Position> sink = (triple, position) -> {};
  private Position position;
  private int anonymousCount;

  /** Equal blank node labels are one node within one parser, and within one {@code blankScope}. */
  TriplesParser(Cursor cursor, TermParser terms, Place place, String blankScope) {
    this.cursor = cursor;
    this.terms = terms;
    this.place = place;
    this.blankScope = blankScope;
    position = cursor.position();
  }

  /** Reads statements for as long as there are any, each but the last followed by a full stop. */
  void statements(BiConsumer<Triple, Position> sink) {
    this.sink = sink;
    while (atStatement()) {
      statement();
      if (!cursor.accept(".")) {
        if (atStatement()) {
          throw cursor.expected("'.', ';' or ','");
        }
        return;
      }
    }
  }

  private boolean atStatement() {
    return terms.atIri()
        || terms.atLiteral()
        || cursor.at(Kind.VARIABLE)
        || cursor.at(Kind.BLANK_NODE)
        || cursor.at("(")
        || cursor.at("[")
        || cursor.at("<<")
        || cursor.at("<<(");
  }

  private void statement() {
    position = cursor.position();
    BiConsumer<Triple, Position> outer = sink;
    List<Triple> ofSubject = new ArrayList<>();
    sink = (triple, at) -> ofSubject.add(triple);
    Node subject = node();
    sink = outer;
    ofSubject.forEach(triple -> sink.accept(triple, position));
    // A subject that has said something by itself needs no predicate.
    if (ofSubject.isEmpty() || atPredicate()) {
      properties(subject);
    }
  }

  private boolean atPredicate() {
    return terms.atVerb() || (place == Place.BODY && (cursor.at("^") || cursor.at("(")));
  }

  private Node properties(Node subject) {
    objects(subject, predicate());
    while (cursor.accept(";")) {
      if (atPredicate()) {
        objects(subject, predicate());
      }
    }
    return subject;
  }

  private List<Link> predicate() {
    position = cursor.position();
    List<Link> path =
        place == Place.BODY && !cursor.at(Kind.VARIABLE)
            ? path()
            : List.of(new Link(verb(), false));
    Habits.refusePathOperator(cursor);
    return path;
  }

  private List<Link> path() {
    List<Link> links = new ArrayList<>();
    do {
      boolean inverse = cursor.accept("^");
      Habits.refusePathOperator(cursor);
      List<Link> step;
      if (cursor.accept("(")) {
        step = cursor.nested(this::path);
        Habits.refusePathOperator(cursor);
        cursor.expect(")");
      } else {
        step = List.of(new Link(terms.property(), false));
      }
      for (int at = 0; at < step.size(); at++) {
        Link link = step.get(inverse ? step.size() - 1 - at : at);
        links.add(new Link(link.predicate, link.inverse != inverse));
      }
      if (links.size() > SrlParser.MAX_BODY_SIZE) {
        throw cursor
            .peek()
            .error(
                "This path has more than " + SrlParser.MAX_BODY_SIZE + " steps. Split the rule.");
      }
    } while (cursor.accept("/"));
    return links;
  }

  private void objects(Node subject, List<Link> path) {
    do {
      Node object = node();
      Node from = subject;
      for (int at = 0; at < path.size(); at++) {
        Link link = path.get(at);
        Node to = at == path.size() - 1 ? object : anonymous();
        Triple triple =
            link.inverse ? emit(to, link.predicate, from) : emit(from, link.predicate, to);
        from = to;
        if (path.size() == 1) {
          annotations(triple);
        }
      }
      if (cursor.at("~") || cursor.at("{|")) {
        throw cursor
            .peek()
            .error("A path of several steps cannot be annotated. Write its triples one by one.");
      }
    } while (cursor.accept(","));
  }

  private void annotations(Triple triple) {
    while (cursor.at("~") || cursor.at("{|")) {
      Node reifier = reify(triple);
      if (cursor.accept("{|")) {
        cursor.nested(() -> properties(reifier));
        cursor.expect("|}");
      }
    }
  }

  /** Reads the reifier, if one is written, and states that it reifies the triple. */
  private Node reify(Triple triple) {
    boolean named =
        cursor.accept("~")
            && (terms.atIri()
                || cursor.at(Kind.VARIABLE)
                || cursor.at(Kind.BLANK_NODE)
                || cursor.at("["));
    Node reifier = named ? atom() : anonymous();
    emit(reifier, RDF.Nodes.reifies, NodeFactory.createTripleTerm(triple));
    return reifier;
  }

  private Node node() {
    if (cursor.accept("(")) {
      return cursor.nested(this::list);
    }
    if (cursor.accept("[")) {
      Node node = anonymous();
      if (!cursor.at("]")) {
        cursor.nested(() -> properties(node));
      }
      cursor.expect("]");
      return node;
    }
    return atomOrReified();
  }

  private Node list() {
    Node first = cursor.at(")") ? RDF.Nodes.nil : anonymous();
    for (Node cell = first; !cursor.accept(")"); ) {
      emit(cell, RDF.Nodes.first, node());
      Node rest = cursor.at(")") ? RDF.Nodes.nil : anonymous();
      emit(cell, RDF.Nodes.rest, rest);
      cell = rest;
    }
    return first;
  }

  private Node atomOrReified() {
    if (!cursor.accept("<<")) {
      return atom();
    }
    Node reifier =
        reify(cursor.nested(() -> Triple.create(atomOrReified(), verb(), atomOrReified())));
    cursor.expect(">>");
    return reifier;
  }

  private Node atom() {
    if (cursor.at(Kind.VARIABLE)) {
      return variable();
    }
    if (terms.atIri()) {
      return terms.iri();
    }
    if (terms.atLiteral()) {
      return terms.literal();
    }
    if (cursor.at(Kind.BLANK_NODE)) {
      return blank(cursor.take().value());
    }
    if (cursor.accept("[")) {
      cursor.expect("]");
      return anonymous();
    }
    if (!cursor.accept("<<(")) {
      throw cursor.expected(
          place == Place.DATA
              ? "an IRI, a literal or a blank node"
              : "a variable, an IRI, a literal or a blank node");
    }
    Node term = cursor.nested(() -> NodeFactory.createTripleTerm(atom(), verb(), atom()));
    cursor.expect(")>>");
    return term;
  }

  private Node verb() {
    return cursor.at(Kind.VARIABLE) ? variable() : terms.property();
  }

  private Node variable() {
    if (place == Place.DATA) {
      throw cursor.peek().error("DATA cannot hold variables. Write a RULE instead.");
    }
    return terms.variable();
  }

  /** No written label starts with a hyphen. */
  private Node anonymous() {
    return blank("-" + anonymousCount++);
  }

  private Node blank(String label) {
    return place == Place.BODY
        ? Terms.hidden(label)
        : NodeFactory.createBlankNode(blankScope + label);
  }

  private Triple emit(Node subject, Node predicate, Node object) {
    Triple triple = Triple.create(subject, predicate, object);
    sink.accept(triple, position);
    return triple;
  }
}
