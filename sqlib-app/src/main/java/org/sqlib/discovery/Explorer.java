package org.sqlib.discovery;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.sqlib.discovery.schema.Probe;
import org.sqlib.discovery.schema.Profile;
import org.sqlib.discovery.schema.Profile.Term;
import org.sqlib.discovery.schema.Schema;
import org.sqlib.spi.ErrorCode;
import org.sqlib.spi.SqlibException;
import org.sqlib.store.Entity;

/** One caller's view of one backend: its schema, the names it understands, and a way to ask it. */
record Explorer(Entity backend, Schema schema, Map<String, String> prefixes, Probe probe) {
  /** An IRI, with or without angle brackets, or a prefixed name. */
  String expand(String name) {
    if (name.startsWith("<") && name.endsWith(">")) {
      return name.substring(1, name.length() - 1);
    }
    int colon = name.indexOf(':');
    String namespace = colon < 0 ? null : prefixes.get(name.substring(0, colon));
    return namespace == null || name.startsWith("//", colon + 1)
        ? name
        : namespace + name.substring(colon + 1);
  }

  /** Also takes a bare local name that only one term has. */
  Optional<Term> find(Map<String, Term> terms, String name) {
    if (name.contains(":")) {
      return Optional.ofNullable(terms.get(expand(name)));
    }
    List<Term> named =
        terms.values().stream().filter(term -> Profile.localName(term.iri()).equals(name)).toList();
    return named.size() == 1 ? Optional.of(named.get(0)) : Optional.empty();
  }

  Term type(String name) {
    return require(Entries.CLASS, schema.classes(), name);
  }

  Term property(String name) {
    return require(Entries.PROPERTY, schema.properties(), name);
  }

  /** A filter that drops the instances of hidden classes. */
  String notOfHiddenClass(String variable) {
    return schema.hidden().isEmpty()
        ? ""
        : "FILTER NOT EXISTS { ?%s a ?hidden FILTER(?hidden IN (%s)) }"
            .formatted(variable, hiddenIris());
  }

  /** The same, and drops the hidden terms themselves. */
  String notHidden(String variable) {
    return schema.hidden().isEmpty()
        ? ""
        : notOfHiddenClass(variable) + " FILTER(?%s NOT IN (%s))".formatted(variable, hiddenIris());
  }

  private String hiddenIris() {
    return schema.hidden().stream().map(Probe::iri).collect(Collectors.joining(", "));
  }

  private Term require(String kind, Map<String, Term> terms, String name) {
    return find(terms, name)
        .orElseThrow(
            () ->
                new SqlibException(
                    ErrorCode.NOT_FOUND,
                    "The backend has no %s '%s'. %s"
                        .formatted(
                            kind,
                            name,
                            Schema.nearest(name, terms.keySet())
                                .map(near -> "Did you mean " + near + "?")
                                .orElse("Find one with catalog_search."))));
  }
}
