package org.sqlib.sparql;

import com.google.common.base.Suppliers;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import org.apache.jena.query.Query;
import org.apache.jena.query.QueryType;
import org.apache.jena.sparql.algebra.Table;
import org.apache.jena.sparql.algebra.table.TableData;
import org.apache.jena.sparql.core.Var;
import org.apache.jena.sparql.engine.binding.Binding;
import org.apache.jena.sparql.engine.binding.BindingBuilder;
import org.apache.jena.sys.JenaSystem;
import org.apache.jena.update.UpdateRequest;
import org.sqlib.spi.BoundQuery;
import org.sqlib.spi.BoundUpdate;
import org.sqlib.spi.ErrorCode;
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
  private final Renderer renderer;
  private final List<List<Var>> slots;
  private final Map<String, String> usedLibraryPrefixes;
  private final Supplier<Query> marked = Suppliers.memoize(this::parseMarked);

  private SparqlTemplate(
      String text, Map<String, String> libraryPrefixes, Function<Outline, Analysis> analyser) {
    Outline outline = new Outline(text, libraryPrefixes);
    this.text = text;
    analysis = analyser.apply(outline);
    binder = new Binder(outline);
    renderer = new Renderer(outline.text, outline.holes, analysis.outlivingSlot());
    slots = outline.slots;
    usedLibraryPrefixes = Collections.unmodifiableMap(outline.libraryPrefixes);
  }

  /**
   * Reads standard SPARQL 1.2, which may use the library's prefixes undeclared.
   *
   * @throws SqlibException with a line and column, if it does not parse or a slot is out of scope
   */
  public static SparqlTemplate parse(String text, Map<String, String> libraryPrefixes) {
    return new SparqlTemplate(text, libraryPrefixes, Analysis::of);
  }

  /** Finds the slots in a vendor's dialect without parsing it, so nothing about it is proven. */
  public static SparqlTemplate parseVendor(String text, Map<String, String> libraryPrefixes) {
    return new SparqlTemplate(text, libraryPrefixes, VendorAnalysis::of);
  }

  /** The author's text, unchanged. */
  public String text() {
    return text;
  }

  public boolean isUpdate() {
    return analysis.type() == QueryType.UNKNOWN;
  }

  public boolean isVendorSyntax() {
    return analysis.query() == null && analysis.update() == null;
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

  public List<NamedNumber> limits() {
    return binder.limits();
  }

  public List<NamedNumber> offsets() {
    return binder.offsets();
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
    if (isUpdate()) {
      throw SqlibException.invalid("This is an update. Run it with /update.");
    }
    List<Table> rows =
        binder.rows(arguments, analysis.needingValue()::contains, READ_BY_EXPRESSION);
    Map<Long, Long> numbers = binder.numbers(arguments);
    return isVendorSyntax() ? new FilledQuery(rows, numbers) : new Plannable(rows, numbers);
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
    return new FilledUpdate(rows, binder.numbers(arguments));
  }

  private boolean hasParameters() {
    return !slots.isEmpty() || !binder.counts().isEmpty();
  }

  private Query parseMarked() {
    if (analysis.query() != null && !hasParameters()) {
      return analysis.query();
    }
    List<Table> rows = new ArrayList<>();
    for (List<Var> slot : slots) {
      BindingBuilder row = Binding.builder();
      slot.forEach(variable -> row.add(variable, PlannableQuery.slotMarker(rows.size())));
      rows.add(new TableData(slot, List.of(row.build())));
    }
    Map<Long, Long> numbers = new HashMap<>();
    binder.counts().forEach(count -> numbers.put(count.marker(), count.marker()));
    return Parsed.query(renderer.render(rows, numbers), Map.of());
  }

  private void requireStandardSyntax() {
    if (isVendorSyntax()) {
      throw new SqlibException(
          ErrorCode.UNSUPPORTED,
          "This text is in a vendor's syntax. Run it on the remote backend that it was saved for.");
    }
  }

  private class FilledQuery implements BoundQuery {
    final List<Table> rows;
    final Map<Long, Long> numbers;

    FilledQuery(List<Table> rows, Map<Long, Long> numbers) {
      this.rows = rows;
      this.numbers = numbers;
    }

    @Override
    public String text() {
      return renderer.render(rows, numbers);
    }

    @Override
    public QueryType type() {
      return analysis.type();
    }

    /** Parses the text, since Jena's syntax transforms mishandle HAVING and aggregates. */
    @Override
    public Query parsed() {
      requireStandardSyntax();
      return hasParameters() ? Parsed.query(text(), Map.of()) : marked.get();
    }
  }

  private final class Plannable extends FilledQuery implements PlannableQuery {
    Plannable(List<Table> rows, Map<Long, Long> numbers) {
      super(rows, numbers);
    }

    @Override
    public Query template() {
      return marked.get();
    }

    @Override
    public List<Table> slotRows() {
      return rows;
    }

    @Override
    public Map<Long, Long> numbers() {
      return numbers;
    }
  }

  private final class FilledUpdate implements BoundUpdate {
    private final List<Table> rows;
    private final Map<Long, Long> numbers;

    FilledUpdate(List<Table> rows, Map<Long, Long> numbers) {
      this.rows = rows;
      this.numbers = numbers;
    }

    @Override
    public String text() {
      return renderer.render(rows, numbers);
    }

    @Override
    public UpdateRequest parsed() {
      requireStandardSyntax();
      return Optional.ofNullable(analysis.update())
          .filter(update -> !hasParameters())
          .orElseGet(() -> Parsed.update(text(), Map.of()));
    }
  }
}
