package org.sqlib.bench;

import java.util.Locale;

/** The queries. Each {@code %s} is a slot for {@code ?person}. */
enum Workload {
  LOOKUP("SELECT ?p ?o { %s ?person ?p ?o }"),
  JOIN(
      "SELECT ?n ?name ?age { %s ?person :city ?city . ?n :city ?city ; :name ?name ; :age ?age }"),
  SCAN("SELECT ?s ?name ?age { ?s :name ?name ; :age ?age } LIMIT 100000"),
  DUMP("CONSTRUCT { ?s :name ?name } { ?s :name ?name } LIMIT 100000"),
  OPTIONAL(
      "SELECT ?n ?email { %s ?person :city ?city . ?n :city ?city OPTIONAL { ?n :email ?email } }"),
  AGGREGATE(
      "SELECT ?age (COUNT(*) AS ?count) (MAX(?score) AS ?best)"
          + " { %s ?person :city ?city . ?n :city ?city ; :age ?age ; :score ?score } GROUP BY ?age"),
  PATH("SELECT ?boss ?name { %s ?person :knows/:manager+ ?boss . ?boss :name ?name }"),
  CONSTRUCT(
      "CONSTRUCT { ?n :name ?name ; :near ?person } { %s ?person :city ?city . ?n :city ?city ; :name ?name }"),
  PAGE(
      "SELECT ?n ?score { %s ?person :city ?city . ?n :city ?city ; :score ?score }"
          + " ORDER BY DESC(?score) ?n LIMIT 20 OFFSET 20"),
  FILTER(
      "SELECT ?n { %s ?person :city ?city . ?n :city ?city ; :age ?age ; :name ?name"
          + " FILTER(?age > 40 && REGEX(?name, '[1-5]')) FILTER NOT EXISTS { ?n :phone [] } }"),
  SLOTS("SELECT ?x { { %s ?person :knows ?x } UNION { %s ?x :manager ?person } }"),
  CENSUS("SELECT ?age (COUNT(*) AS ?count) { ?s a :Person ; :age ?age } GROUP BY ?age");

  private final String text;

  Workload(String text) {
    this.text = "PREFIX : <" + People.NS + "> " + text;
  }

  String toolName() {
    return name().toLowerCase(Locale.ROOT);
  }

  boolean takesPerson() {
    return text.contains("%s");
  }

  boolean givesGraph() {
    return text.contains("CONSTRUCT");
  }

  String with(String person) {
    return text.replace("%s", "VALUES ?person { " + person + " }");
  }
}
