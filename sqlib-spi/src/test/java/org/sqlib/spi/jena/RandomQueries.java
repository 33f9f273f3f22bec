package org.sqlib.spi.jena;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Small queries over so few terms that their parts collide. {@code %1$s} marks a slot's rows. */
final class RandomQueries {
  private final Random random;
  private int assigned;

  RandomQueries(long seed) {
    random = new Random(seed);
  }

  String data() {
    return triples(14) + ":g { " + triples(6) + " } :a { " + triples(4) + " }";
  }

  private String triples(int count) {
    return IntStream.range(0, count)
        .mapToObj(i -> pick(":a", ":b", ":c", ":g") + pick(" :p ", " :q ") + constant() + " . ")
        .collect(Collectors.joining());
  }

  String query() {
    String trailing = random.nextInt(6) == 0 ? slot() : "";
    return "SELECT " + pick("", "", "DISTINCT ") + "?x ?y ?z ?w " + group(3) + trailing;
  }

  /** Up to three rows for the slot over {@code ?x} and {@code ?y}. */
  String slotRows() {
    return random.nextInt(5) == 0 ? "(UNDEF UNDEF)" : rows();
  }

  private String rows() {
    return IntStream.range(0, random.nextInt(4))
        .mapToObj(i -> "(" + cell() + " " + cell() + ")")
        .collect(Collectors.joining(" "));
  }

  private String cell() {
    return pick("UNDEF", ":a", ":b", ":absent", constant());
  }

  private static String slot() {
    return " VALUES (?x ?y) { %1$s } ";
  }

  private String group(int depth) {
    List<String> parts = new ArrayList<>();
    for (int i = random.nextInt(3); i >= 0; i--) {
      parts.add(element(depth));
    }
    return "{ " + String.join(" ", parts) + " }";
  }

  private String element(int depth) {
    return switch (random.nextInt(depth == 0 ? 9 : 17)) {
      case 0, 1, 2, 3 -> triple();
      case 4 -> term() + " " + path(2) + " " + term() + " .";
      case 5 -> slot();
      case 6 -> "VALUES (?z ?x) { " + rows() + " }";
      case 7 -> "FILTER(" + condition() + ")";
      case 8 -> "BIND(" + pick(variable(), variable() + " + 1", ":a") + " AS " + target() + ")";
      case 9, 10 -> "OPTIONAL " + group(depth - 1);
      case 11 -> group(depth - 1) + " UNION " + group(depth - 1);
      case 12 -> "MINUS " + group(depth - 1);
      case 13 -> "GRAPH " + pick(":g", ":absent", "?w", "?x") + group(depth - 1);
      case 14 -> subquery(depth - 1);
      case 15 ->
          "FILTER %s { %s %s }"
              .formatted(
                  pick("EXISTS", "NOT EXISTS"),
                  triple(),
                  pick(
                      "",
                      triple(),
                      slot(),
                      "FILTER(" + condition() + ")",
                      "GRAPH :g { " + triple() + " }"));
      default -> group(depth - 1);
    };
  }

  private String subquery(int depth) {
    return switch (random.nextInt(4)) {
      case 0 -> grouped(depth);
      case 1 ->
          "{ SELECT "
              + pick("", "DISTINCT ")
              + "?x ?y "
              + group(depth)
              + " ORDER BY DESC(?x) ?y LIMIT 2 OFFSET 1 }";
      default ->
          "{ SELECT " + pick("", "DISTINCT ") + pick("?x", "?x ?y", "?y ?z") + group(depth) + " }";
    };
  }

  private String grouped(int depth) {
    String aggregate =
        pick("COUNT(?y)", "COUNT(*)", "COUNT(DISTINCT *)", "SUM(?y)", "MAX(STR(?y))");
    return pick(
            "{ SELECT ?x (%s AS ?z) %s GROUP BY ?x }",
            "{ SELECT ?x ?y (%s AS ?z) %s GROUP BY ?y ?x }",
            "{ SELECT ?k (%s AS ?z) %s GROUP BY (?y + 1 AS ?k) isIRI(?x) }",
            "{ SELECT (%s AS ?z) %s }",
            "{ SELECT ?x ?y %2$s GROUP BY ?x ?y }")
        .formatted(aggregate, group(depth));
  }

  private String target() {
    return random.nextBoolean() ? variable() : "?v" + assigned++;
  }

  private String triple() {
    return pick(variable(), term()) + pick(" :p ", " :q ", " :p ", " ?w ") + term() + " .";
  }

  private String path(int depth) {
    if (depth == 0) {
      return pick(":p", ":q", "^:p", "!:p", "!(:q|^:p)");
    }
    // No bare inverse of a sequence: with both ends open, Jena starts it from the wrong end.
    return pick("(%s)*", "(%s)+", "(%s)?", "^(%s)+", "(%s)/(%s)", "(%s)|(%s)")
        .formatted(path(depth - 1), path(0));
  }

  private String condition() {
    return pick(
            "BOUND(%s)",
            "!BOUND(%s)",
            "isIRI(%s)",
            "%s = %s",
            "%s = %s",
            "%s != %s",
            "%s = :a",
            "%s = 1",
            "%s = 's'",
            "%s IN (:a, :b, :a)",
            "%s = :a || %s = :b",
            "%s = :a && isIRI(%s)",
            "sameTerm(%s, %s)")
        .formatted(variable(), variable());
  }

  private String term() {
    return random.nextInt(5) == 0 ? pick(":a", ":b", ":absent") : variable();
  }

  private String variable() {
    return pick("?x", "?x", "?y", "?y", "?z", "?w");
  }

  private String constant() {
    return pick(":a", ":b", ":c", ":a", ":b", ":g", "1", "1.0", "'s'");
  }

  private String pick(String... choices) {
    return choices[random.nextInt(choices.length)];
  }
}
