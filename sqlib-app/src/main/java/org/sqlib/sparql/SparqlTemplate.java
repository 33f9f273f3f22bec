package org.sqlib.sparql;

import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.apache.jena.graph.Node;
import org.apache.jena.query.QueryType;
import org.apache.jena.sparql.algebra.Table;
import org.apache.jena.sparql.core.Var;
import org.apache.jena.sys.JenaSystem;
import org.sqlib.spi.BoundQuery;
import org.sqlib.spi.BoundUpdate;
import org.sqlib.spi.PlannableQuery;
import org.sqlib.spi.SqlibException;

/** A query or update with slots, read once and bound many times. Immutable and thread-safe. */
public final class SparqlTemplate {
  static {
    JenaSystem.init();
  }

  private static final String READ_BY_EXPRESSION =
      "an expression reads it with no BOUND or COALESCE guard, and would fail silently";
  private static final String WOULD_WIDEN_UPDATE =
      "an update needs every slot variable, unless the version's tool marks it required: false";

  private final String text;
  private final Analysis analysis;
  private final Binder binder;
  private final Forms forms;
  private final boolean ordered;
  private final List<List<Var>> slots;
  private final Map<String, String> usedLibraryPrefixes;

  private SparqlTemplate(String text, Outline outline, Analysis analysis, List<Hole> constants) {
    this.text = text;
    this.analysis = analysis;
    binder = new Binder(outline);
    forms = new Forms(outline, analysis, constants);
    ordered = outline.ordered;
    slots = outline.slots;
    usedLibraryPrefixes = Collections.unmodifiableMap(outline.libraryPrefixes);
  }

  /**
   * Reads standard SPARQL 1.2, which may use the library's prefixes undeclared.
   *
   * @throws SqlibException with a line and column, if it does not parse or a slot is out of scope
   */
  public static SparqlTemplate parse(String text, Map<String, String> libraryPrefixes) {
    Outline outline = new Outline(text, libraryPrefixes);
    return new SparqlTemplate(text, outline, Analysis.of(outline), List.of());
  }

  /** Finds the slots in a vendor's dialect without parsing it, so nothing about it is proven. */
  public static SparqlTemplate parseVendor(String text, Map<String, String> libraryPrefixes) {
    Outline outline = new Outline(text, libraryPrefixes);
    return new SparqlTemplate(text, outline, VendorAnalysis.of(outline), List.of());
  }

  /**
   * The same template, whose bound text also has a variable's one value written in its place after
   * its slot. That changes no answer, but some servers' text search needs it.
   *
   * @param examples for each such variable, a term of the kind that it will be given
   */
  public SparqlTemplate withConstants(Map<String, Node> examples) {
    if (examples.isEmpty()) {
      return this;
    }
    Outline outline = new Outline(text, usedLibraryPrefixes);
    return new SparqlTemplate(text, outline, analysis, Constants.find(outline, analysis, examples));
  }

  /** The author's text, unchanged. */
  public String text() {
    return text;
  }

  public boolean isUpdate() {
    return analysis.type() == QueryType.UNKNOWN;
  }

  public boolean isVendorSyntax() {
    return analysis.isVendorSyntax();
  }

  /** {@code UNKNOWN} for an update. */
  public QueryType queryType() {
    return analysis.type();
  }

  /** The columns of a SELECT. Those of a vendor's {@code SELECT *} are not known. */
  public List<String> variables() {
    return analysis.variables();
  }

  /** Each distinct set of slot variables, in the order of the text. */
  public List<List<String>> slots() {
    return slots.stream().map(slot -> List.copyOf(Var.varNames(slot))).toList();
  }

  /** Whether an expression would fail if this slot variable were left unbound. */
  public boolean needsValue(String variable) {
    return analysis.needingValue().contains(Var.alloc(variable));
  }

  /** The slot variables that some pattern can match with a value which the slot does not have. */
  public Set<String> unconfined() {
    return analysis.unconfined();
  }

  public List<NamedNumber> limits() {
    return binder.limits();
  }

  public List<NamedNumber> offsets() {
    return binder.offsets();
  }

  /** The named LIMIT of the query itself, not of a subquery. */
  public Optional<NamedNumber> outermostLimit() {
    return outermost(true);
  }

  public Optional<NamedNumber> outermostOffset() {
    return outermost(false);
  }

  /** Whether the query itself has an ORDER BY. */
  public boolean isOrdered() {
    return ordered;
  }

  /** The library prefixes that the text uses undeclared: what a version freezes. */
  public Map<String, String> usedLibraryPrefixes() {
    return usedLibraryPrefixes;
  }

  /** The prefixes that the text declares, and those that it takes from the library. */
  public Map<String, String> prefixes() {
    return analysis.prefixes();
  }

  public boolean usesService() {
    return analysis.usesService();
  }

  public boolean usesLoad() {
    return analysis.usesLoad();
  }

  public List<String> warnings() {
    return analysis.warnings();
  }

  /** Checks the arguments. Unless the syntax is a vendor's, this is a {@link PlannableQuery}. */
  public BoundQuery bindQuery(Arguments arguments) {
    return bindQuery(arguments, binder.numbers(arguments));
  }

  /** Sets the outermost named LIMIT and OFFSET alone, even if a subquery's has the same name. */
  public BoundQuery bindPage(Arguments arguments, long limit, long offset) {
    Map<Long, Long> numbers = binder.numbers(arguments);
    for (Hole.Count count : binder.counts()) {
      if (count.outermost()) {
        numbers.put(
            count.marker(),
            count.isLimit()
                ? Binder.checkCount("limit", limit)
                : Binder.checkCount("offset", offset));
      }
    }
    return bindQuery(arguments, numbers);
  }

  private BoundQuery bindQuery(Arguments arguments, Map<Long, Long> numbers) {
    if (isUpdate()) {
      throw SqlibException.invalid("This is an update. Run it with /update.");
    }
    List<Table> rows =
        binder.rows(arguments, analysis.needingValue()::contains, READ_BY_EXPRESSION);
    return forms.query(rows, numbers);
  }

  /** Checks the arguments. Every slot variable needs a value, except the optional ones. */
  public BoundUpdate bindUpdate(Arguments arguments, Set<String> optionalVariables) {
    if (!isUpdate()) {
      throw SqlibException.invalid(
          "This is a query, not an update. Run it with /execute or /sparql.");
    }
    List<Table> rows =
        binder.rows(
            arguments,
            variable -> !optionalVariables.contains(variable.getName()),
            WOULD_WIDEN_UPDATE);
    if (!analysis.needingValue().isEmpty()) {
      binder.rows(arguments, analysis.needingValue()::contains, READ_BY_EXPRESSION);
    }
    return forms.update(rows, binder.numbers(arguments));
  }

  private Optional<NamedNumber> outermost(boolean isLimit) {
    return binder.counts().stream()
        .filter(count -> count.outermost() && count.isLimit() == isLimit)
        .map(Hole.Count::number)
        .findFirst();
  }
}
