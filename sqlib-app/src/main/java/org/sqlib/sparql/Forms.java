package org.sqlib.sparql;

import com.google.common.base.Suppliers;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.apache.jena.query.Query;
import org.apache.jena.query.QueryType;
import org.apache.jena.sparql.algebra.Table;
import org.apache.jena.sparql.algebra.table.TableData;
import org.apache.jena.sparql.core.Var;
import org.apache.jena.sparql.engine.binding.Binding;
import org.apache.jena.sparql.engine.binding.BindingBuilder;
import org.apache.jena.update.UpdateRequest;
import org.sqlib.spi.BoundQuery;
import org.sqlib.spi.BoundUpdate;
import org.sqlib.spi.ErrorCode;
import org.sqlib.spi.PlannableQuery;
import org.sqlib.spi.SqlibException;

/**
 * The forms in which a backend can ask for a bound template. The parsed form comes from the text,
 * since Jena's syntax transforms mishandle HAVING and aggregates.
 */
final class Forms {
  private final Analysis analysis;
  private final Renderer renderer;
  private final boolean hasParameters;
  private final Supplier<Query> marked;

  Forms(Outline outline, Analysis analysis, List<Hole> constants) {
    this.analysis = analysis;
    Renderer plain = new Renderer(outline.text, outline.holes, analysis.outlivingSlot());
    renderer = plain.with(constants);
    List<List<Var>> slots = outline.slots;
    List<Hole.Count> counts = outline.holes(Hole.Count.class);
    hasParameters = !slots.isEmpty() || !counts.isEmpty();
    Query asWritten = hasParameters ? null : analysis.query();
    marked =
        asWritten != null
            ? () -> asWritten
            : Suppliers.memoize(() -> parseMarked(plain, slots, counts));
  }

  BoundQuery query(List<Table> rows, Map<Long, Long> numbers) {
    return analysis.isVendorSyntax()
        ? new VendorQuery(this, rows, numbers)
        : new StandardQuery(this, rows, numbers);
  }

  BoundUpdate update(List<Table> rows, Map<Long, Long> numbers) {
    return new AnyUpdate(this, rows, numbers);
  }

  private static Query parseMarked(Renderer plain, List<List<Var>> slots, List<Hole.Count> counts) {
    List<Table> rows = new ArrayList<>();
    for (List<Var> slot : slots) {
      BindingBuilder row = Binding.builder();
      slot.forEach(variable -> row.add(variable, PlannableQuery.slotMarker(rows.size())));
      rows.add(new TableData(slot, List.of(row.build())));
    }
    Map<Long, Long> numbers = new HashMap<>();
    counts.forEach(count -> numbers.put(count.marker(), count.marker()));
    return Parsed.query(plain.render(rows, numbers), Map.of());
  }

  private static SqlibException vendorSyntax() {
    return new SqlibException(
        ErrorCode.UNSUPPORTED,
        "This text is in a vendor's syntax. Run it on the remote backend that it was saved for.");
  }

  private record StandardQuery(Forms forms, List<Table> slotRows, Map<Long, Long> numbers)
      implements PlannableQuery {
    @Override
    public QueryType type() {
      return forms.analysis.type();
    }

    @Override
    public String text() {
      return forms.renderer.render(slotRows, numbers);
    }

    @Override
    public Query parsed() {
      return forms.hasParameters ? Parsed.query(text(), Map.of()) : template();
    }

    @Override
    public Query template() {
      return forms.marked.get();
    }
  }

  private record VendorQuery(Forms forms, List<Table> rows, Map<Long, Long> numbers)
      implements BoundQuery {
    @Override
    public QueryType type() {
      return forms.analysis.type();
    }

    @Override
    public String text() {
      return forms.renderer.render(rows, numbers);
    }

    @Override
    public Query parsed() {
      throw vendorSyntax();
    }
  }

  private record AnyUpdate(Forms forms, List<Table> rows, Map<Long, Long> numbers)
      implements BoundUpdate {
    @Override
    public String text() {
      return forms.renderer.render(rows, numbers);
    }

    @Override
    public UpdateRequest parsed() {
      if (forms.analysis.isVendorSyntax()) {
        throw vendorSyntax();
      }
      // Blank nodes in INSERT DATA are made by the parser, and each run needs new ones.
      return Parsed.update(text(), Map.of());
    }
  }
}
