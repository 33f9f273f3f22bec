package org.sqlib.srl.syntax;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.apache.jena.graph.Triple;
import org.apache.jena.sparql.core.Var;
import org.apache.jena.sparql.expr.Expr;
import org.apache.jena.sys.JenaSystem;
import org.jspecify.annotations.Nullable;
import org.sqlib.spi.SqlibException;
import org.sqlib.srl.syntax.Token.Kind;
import org.sqlib.srl.syntax.TriplesParser.Place;

/** Parses an SRL document. */
public final class SrlParser {
  /** Each element of a body is one level of nested loops. */
  static final int MAX_BODY_SIZE = 500;

  /** A kind of block, with the keywords that it may hold beside triples. */
  private enum Block {
    WHERE("FILTER", "NOT", "SET", "GROUP"),
    NOT("FILTER"),
    GROUP("FILTER", "SET");

    @SuppressWarnings("ImmutableEnumChecker") // List.of is immutable.
    private final List<String> keywords;

    Block(String... keywords) {
      this.keywords = List.of(keywords);
    }
  }

  private final Cursor cursor;
  private final TermParser terms;
  private final Habits habits;
  private final TriplesParser dataParser;
  private final List<Rule> rules = new ArrayList<>();
  private final List<Document.DataBlock> data = new ArrayList<>();
  private final List<Document.Import> imports = new ArrayList<>();
  private int bodySize;

  private SrlParser(String text, @Nullable String document) {
    cursor = new Cursor(text, document);
    terms = new TermParser(cursor);
    habits = new Habits(cursor);
    dataParser =
        new TriplesParser(
            cursor, terms, Place.DATA, Long.toHexString(new Random().nextLong()) + "d");
  }

  /**
   * Parses a text.
   *
   * @param document what positions call the text, if it is not the caller's own
   * @throws SqlibException with the line and column of the first error, and perhaps a {@link Fix}
   */
  public static Document parse(String text, @Nullable String document) {
    JenaSystem.init();
    return new SrlParser(text, document).document();
  }

  /** Reads one triple without variables, such as {@code :s :p 1}, under some prefixes. */
  public static Triple parseTriple(String text, Map<String, String> prefixes) {
    JenaSystem.init();
    SrlParser parser = new SrlParser(text, null);
    parser.terms.declare(prefixes);
    List<Triple> triples = new ArrayList<>();
    parser.dataParser.statements((triple, position) -> triples.add(triple));
    if (triples.size() != 1 || !parser.cursor.at(Kind.END)) {
      throw SqlibException.invalid("Write exactly one triple, such as ':alice a :Person'.");
    }
    return triples.get(0);
  }

  private Document document() {
    while (!cursor.at(Kind.END)) {
      Position position = cursor.position();
      if (cursor.accept("RULE")) {
        rules.add(rule(position));
      } else if (cursor.accept("DATA")) {
        data.add(new Document.DataBlock(triplesInBraces(dataParser), position));
      } else if (cursor.accept("PREFIX")) {
        terms.prefixDeclaration();
      } else if (cursor.accept("BASE")) {
        terms.baseDeclaration();
      } else if (cursor.accept("IMPORTS")) {
        imports.add(new Document.Import(terms.importedIri(), position));
      } else if (cursor.accept("VERSION")) {
        version();
      } else {
        throw habits.atTopLevel();
      }
    }
    return new Document(
        List.copyOf(rules), List.copyOf(data), List.copyOf(imports), terms.prefixes());
  }

  private void version() {
    Token label = cursor.expect(Kind.STRING, "a version such as \"1.2\"");
    String written = cursor.text(label.start(), label.end());
    if (written.startsWith("\"\"\"") || written.startsWith("'''")) {
      throw label.error("A version is written in single or double quotes, such as \"1.2\".");
    }
  }

  private Rule rule(Position position) {
    String name = terms.atIri() ? terms.iri().getURI() : null;
    List<Triple> head = triplesInBraces(new TriplesParser(cursor, terms, Place.HEAD, ""));
    habits.refuseMissingWhere();
    cursor.expect("WHERE");
    boolean ground = ground();
    bodySize = 0;
    return new Rule(
        name,
        head,
        ground,
        block(Block.WHERE, new TriplesParser(cursor, terms, Place.BODY, "")),
        position);
  }

  private boolean ground() {
    habits.refuseDataForGround();
    return cursor.accept("GROUND");
  }

  private List<Triple> triplesInBraces(TriplesParser parser) {
    List<Triple> triples = new ArrayList<>();
    cursor.expect("{");
    parser.statements((triple, position) -> triples.add(triple));
    if (!cursor.accept("}")) {
      throw cursor.expected("a triple or '}'");
    }
    return List.copyOf(triples);
  }

  private List<Element> block(Block block, TriplesParser patterns) {
    List<Element> elements = new ArrayList<>();
    cursor.expect("{");
    while (true) {
      patterns.statements(
          (triple, position) -> {
            // A triple term adds two leaves and one loop.
            grow(Terms.leaves(triple).size() / 2);
            elements.add(new Element.Pattern(triple, position));
          });
      if (cursor.accept("}")) {
        return List.copyOf(elements);
      }
      grow(1);
      elements.add(element(block, patterns));
      cursor.accept(".");
    }
  }

  private void grow(int elements) {
    bodySize += elements;
    if (bodySize > MAX_BODY_SIZE) {
      throw cursor
          .peek()
          .error("This rule's body has more than " + MAX_BODY_SIZE + " elements. Split the rule.");
    }
  }

  private Element element(Block block, TriplesParser patterns) {
    Position position = cursor.position();
    if (Block.WHERE.keywords.stream().noneMatch(cursor::at)) {
      throw habits.inBody("a triple pattern, " + String.join(", ", block.keywords) + " or '}'");
    }
    Token keyword = cursor.take();
    if (block.keywords.stream().noneMatch(keyword::is)) {
      throw keyword.error(
          block
              + " cannot hold "
              + keyword.value()
              + ". Derive what it needs in a rule of its own, and match that here.");
    }
    if (keyword.is("FILTER")) {
      return new Element.Filter(
          habits.orExistsFix(keyword, () -> new ExpressionParser(cursor, terms).constraint()),
          position);
    }
    if (keyword.is("NOT")) {
      habits.refuseExistsAfter(keyword);
      return new Element.Negation(ground(), block(Block.NOT, patterns), position);
    }
    return keyword.is("SET")
        ? habits.orAssignmentFix(keyword, () -> assignment(position))
        : group(patterns, position);
  }

  private Element assignment(Position position) {
    cursor.expect("(");
    Var target = terms.variable();
    cursor.expect(":=");
    Expr value = new ExpressionParser(cursor, terms).expression();
    cursor.expect(")");
    return new Element.Assignment(target, value, position);
  }

  private Element group(TriplesParser patterns, Position position) {
    List<Var> keys = new ArrayList<>();
    if (cursor.accept("BY")) {
      do {
        keys.add(terms.variable());
      } while (cursor.at(Kind.VARIABLE));
    }
    List<Element> block = block(Block.GROUP, patterns);
    List<Aggregate> aggregates = new ArrayList<>();
    cursor.expect("[");
    if (!cursor.at("]")) {
      do {
        aggregates.add(aggregate());
      } while (cursor.accept(","));
    }
    cursor.expect("]");
    return new Element.Group(List.copyOf(keys), block, List.copyOf(aggregates), position);
  }

  private Aggregate aggregate() {
    Position position = cursor.position();
    Var target = terms.variable();
    cursor.expect(":=");
    Aggregate.Kind kind =
        Arrays.stream(Aggregate.Kind.values())
            .filter(candidate -> cursor.at(candidate.name()))
            .findFirst()
            .orElseThrow(() -> cursor.expected("COUNT, SUM, MIN or MAX"));
    cursor.take();
    cursor.expect("(");
    boolean counts = kind == Aggregate.Kind.COUNT;
    boolean distinct = counts && cursor.accept("DISTINCT");
    Var argument = counts && cursor.accept("*") ? null : terms.variable();
    cursor.expect(")");
    return new Aggregate(target, kind, distinct, argument, position);
  }
}
