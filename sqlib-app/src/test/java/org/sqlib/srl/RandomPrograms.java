package org.sqlib.srl;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Writes random rule sets that are well-formed and stratified by construction: stratum n derives
 * only :pn and :qn, and whatever must be complete is read from lower strata or the base graph.
 */
final class RandomPrograms {
  private final Random random;
  private final boolean blankNodes;
  private int nextVariable;

  RandomPrograms(long seed, boolean blankNodes) {
    random = new Random(seed);
    this.blankNodes = blankNodes;
  }

  String triples(int count) {
    return Stream.generate(
            () ->
                resource()
                    + " "
                    + predicate(pick(List.of(0, 0, 0, 1, 2)))
                    + " "
                    + object()
                    + " .\n")
        .limit(count)
        .collect(Collectors.joining());
  }

  /** The text of each stratum. */
  List<String> strata() {
    if (chance(6)) {
      return List.of(rulesWithVariablePredicates());
    }
    return IntStream.rangeClosed(1, 1 + random.nextInt(3))
        .mapToObj(
            level ->
                Stream.generate(() -> rule(level))
                    .limit(1 + random.nextInt(5))
                    .collect(Collectors.joining()))
        .toList();
  }

  private String rulesWithVariablePredicates() {
    StringBuilder rules = new StringBuilder();
    for (int count = 1 + random.nextInt(3); count > 0; count--) {
      List<String> bound = new ArrayList<>();
      String body = patterns(-1, bound);
      String predicate = chance(2) ? known(bound, predicate(0)) : predicate(0);
      rules.append(
          "RULE { %s %s %s } WHERE { %s }\n"
              .formatted(known(bound, resource()), predicate, known(bound, object()), body));
    }
    return rules.toString();
  }

  private String rule(int level) {
    boolean once = chance(3);
    boolean ground = chance(10);
    int readable = ground ? -1 : once ? level - 1 : level;
    List<String> bound = new ArrayList<>();
    StringBuilder body = new StringBuilder(chance(12) ? "" : patterns(readable, bound));
    for (int count = random.nextInt(3); count > 0; count--) {
      body.append(
          switch (random.nextInt(once ? 6 : 3)) {
            case 0 -> filter(bound);
            case 1 -> negation(level - 1, bound);
            case 2 -> pattern(readable, bound);
            case 3 -> assignment(bound);
            default -> group(readable, bound);
          });
    }
    String object = known(bound, object());
    if (once && chance(4)) {
      object =
          blankNodes && chance(2)
              ? "[ :label " + object + " ]"
              : "<<( " + known(bound, resource()) + " :p0 " + object + " )>>";
    }
    String head = known(bound, resource()) + " " + predicate(level) + " " + object;
    return "RULE { " + head + " } WHERE " + (ground ? "GROUND" : "") + " { " + body + "}\n";
  }

  private String patterns(int level, List<String> bound) {
    return Stream.generate(() -> pattern(level, bound))
        .limit(pick(List.of(1, 1, 2, 2, 3)))
        .collect(Collectors.joining());
  }

  /** Reads strata up to {@code level}; -1 allows a variable predicate. */
  private String pattern(int level, List<String> bound) {
    String subject = chance(8) ? resource() : variable(bound, 2);
    String predicate =
        level < 0 && chance(2)
            ? variable(bound, 5)
            : predicate(level < 0 ? 0 : chance(2) ? level : random.nextInt(level + 1));
    if (predicate.startsWith(":") && chance(10)) {
      predicate = pick(List.of("^", ":p0/", "^:q0/")) + predicate;
    }
    String object =
        chance(8)
            ? object()
            : chance(10)
                ? "[]"
                : chance(10)
                    ? "<<( " + variable(bound, 3) + " :p0 " + variable(bound, 4) + " )>>"
                    : variable(bound, 5);
    return subject + " " + predicate + " " + object + " . ";
  }

  private String filter(List<String> bound) {
    String left = known(bound, "1");
    return chance(4)
        ? "FILTER " + pick(List.of("isIRI", "isLITERAL", "isTRIPLE")) + "(" + left + ") "
        : "FILTER(" + left + pick(List.of(" != ", " != ", " = ", " < ")) + known(bound, "2") + ") ";
  }

  private String negation(int level, List<String> bound) {
    boolean ground = chance(3);
    List<String> inner = new ArrayList<>(bound);
    return "NOT "
        + (ground ? "GROUND" : "")
        + " { "
        + patterns(ground ? -1 : level, inner)
        + (chance(3) ? filter(inner) : "")
        + "} ";
  }

  private String assignment(List<String> bound) {
    String value =
        pick(List.of("%s + 1", "2 / %s", "isIRI(%s)", "%s", "<<( :a :p0 %s )>>"))
            .formatted(known(bound, "1"));
    return "SET(" + fresh(bound) + " := " + value + ") ";
  }

  private String group(int level, List<String> bound) {
    List<String> keys = new ArrayList<>(bound.stream().filter(variable -> chance(3)).toList());
    List<String> inner = new ArrayList<>(keys);
    String block =
        patterns(level, inner)
            + (chance(4) ? filter(inner) : "")
            + (chance(4) ? assignment(inner) : "");
    inner.stream().filter(variable -> !bound.contains(variable) && chance(4)).forEach(keys::add);
    keys.stream().filter(key -> !bound.contains(key)).forEach(bound::add);
    List<String> aggregates = new ArrayList<>();
    for (int count = random.nextInt(3); count > 0; count--) {
      // The least of several blank nodes depends on their labels.
      List<String> functions =
          blankNodes
              ? List.of("COUNT(", "SUM(")
              : List.of("COUNT(", "COUNT(DISTINCT ", "SUM(", "MIN(", "MAX(");
      aggregates.add(
          fresh(bound)
              + " := "
              + (inner.isEmpty() || chance(4) ? "COUNT(*)" : pick(functions) + pick(inner) + ")"));
    }
    return "GROUP "
        + (keys.isEmpty() ? "" : "BY " + String.join(" ", keys))
        + " { "
        + block
        + "} [ "
        + String.join(", ", aggregates)
        + " ] ";
  }

  private String variable(List<String> bound, int oneInReused) {
    return !bound.isEmpty() && (chance(oneInReused) || bound.size() > 3)
        ? pick(bound)
        : fresh(bound);
  }

  private String fresh(List<String> bound) {
    bound.add("?v" + nextVariable++);
    return bound.get(bound.size() - 1);
  }

  private String known(List<String> bound, String constant) {
    return bound.isEmpty() || chance(8) ? constant : pick(bound);
  }

  private String predicate(int level) {
    return (chance(2) ? ":p" : ":q") + level;
  }

  private String resource() {
    return pick(List.of(":a", ":b", ":c", ":d", ":e", ":p0"));
  }

  private String object() {
    return chance(4)
        ? pick(
            List.of(
                "0", "1", "2", "1.0", "\"x\"", "\"x\"@en", "<<( :a :p0 :b )>>", "<<( :c :p0 1 )>>"))
        : resource();
  }

  private boolean chance(int oneIn) {
    return random.nextInt(oneIn) == 0;
  }

  private <T> T pick(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }
}
