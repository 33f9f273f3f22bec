package org.sqlib.discovery.schema;

import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The classes and properties of one backend.
 *
 * @param estimated whether a bound was reached, so that terms may be missing and counts too low
 * @param graphs the named graphs that were read as one, where the default graph is empty
 */
public record Profile(
    Instant takenAt,
    boolean estimated,
    List<String> graphs,
    List<Term> classes,
    List<Term> properties) {

  /**
   * A class or a property.
   *
   * @param count instances or triples
   * @param says what its vocabulary states: subClassOf, subPropertyOf, domain, range
   * @param uses for a class, the properties of its instances
   * @param sampled how many instances those were read from, if not from all
   */
  public record Term(
      String iri,
      @Nullable String label,
      @Nullable String comment,
      long count,
      Map<String, List<String>> says,
      List<Use> uses,
      @Nullable Long sampled) {

    public String name() {
      return label == null ? localName(iri) : label;
    }
  }

  /**
   * One property on the instances of one class.
   *
   * @param cardinality such as "1", "0..1" or "1..3", as seen
   * @param shape the cardinality that a SHACL shape states
   * @param targets the classes of its values
   */
  public record Use(
      String property,
      long subjects,
      String cardinality,
      @Nullable String shape,
      List<String> datatypes,
      List<String> languages,
      List<String> targets,
      boolean linksToResources) {}

  public static String localName(String iri) {
    int cut = Math.max(iri.lastIndexOf('#'), Math.max(iri.lastIndexOf('/'), iri.lastIndexOf(':')));
    return cut + 1 < iri.length() ? iri.substring(cut + 1) : iri;
  }
}
