package org.sqlib.group;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.apache.jena.graph.Node;
import org.apache.jena.graph.Triple;
import org.apache.jena.riot.system.StreamRDF;
import org.apache.jena.sparql.algebra.Table;
import org.apache.jena.sparql.algebra.table.TableData;
import org.apache.jena.sparql.core.Quad;
import org.apache.jena.sparql.core.Var;
import org.apache.jena.sparql.engine.binding.Binding;
import org.apache.jena.sparql.engine.binding.BindingBuilder;
import org.sqlib.execution.Outcome;
import org.sqlib.execution.Placement;
import org.sqlib.group.GroupEdge.WhenEmpty;
import org.sqlib.spi.ErrorCode;
import org.sqlib.spi.SqlibException;
import org.sqlib.spi.jena.SeenRows;

/** Turns one step's outcome into the next step's input. */
final class Handover {
  private Handover() {}

  /** The distinct rows for a slot; empty if the slot is to be left unconstrained. */
  static Optional<Table> rows(Link link, Outcome.Rows source) {
    List<Var> slot = Var.varList(link.columns().keySet());
    List<Var> columns = link.columns().values().stream().map(Var::alloc).toList();
    List<Binding> rows = new ArrayList<>();
    SeenRows seen = new SeenRows();
    for (Binding from : source.rows()) {
      BindingBuilder row = Binding.builder();
      for (int at = 0; at < slot.size(); at++) {
        Node term = from.get(columns.get(at));
        if (term != null) {
          row.add(slot.get(at), portable(term, link, columns.get(at)));
        }
      }
      Binding built = row.build();
      // A row without values would match everything.
      if (!built.isEmpty() && seen.add(built)) {
        rows.add(built);
      }
    }
    if (rows.isEmpty() && link.edge().whenEmpty() == WhenEmpty.REQUIRE) {
      throw new SqlibException(
          ErrorCode.CONFLICT, "It requires rows from '" + link.edge().from() + "', and got none.");
    }
    return rows.isEmpty() && link.edge().whenEmpty() == WhenEmpty.UNCONSTRAINED
        ? Optional.empty()
        : Optional.of(new TableData(slot, rows));
  }

  static Placement.Data graph(Outcome.Graph source) {
    return new Placement.Data(sink -> stream(source, sink), null);
  }

  /** Which of a step's choices the rows name, by name or id; empty if they name none. */
  static Optional<Integer> choice(Link link, Outcome.Rows source, Step step) {
    Var variable = Var.alloc(link.columns().values().iterator().next());
    List<String> named =
        source.rows().stream()
            .map(row -> row.get(variable))
            .filter(Objects::nonNull)
            .map(term -> term.isLiteral() ? term.getLiteralLexicalForm() : term.toString())
            .distinct()
            .limit(2)
            .toList();
    if (named.isEmpty()) {
      return Optional.empty();
    }
    for (int at = 0; named.size() == 1 && at < step.targets().size(); at++) {
      var target = step.targets().get(at);
      if (List.of(target.entity().name(), target.entity().id(), target.version().id())
          .contains(named.get(0))) {
        return Optional.of(at);
      }
    }
    throw new SqlibException(
        ErrorCode.CONFLICT,
        "'%s' must name exactly one of its choices, but gave %s."
            .formatted(link.edge().from(), named));
  }

  static boolean holdsBlankNode(Node term) {
    if (!term.isTripleTerm()) {
      return term.isBlank();
    }
    Triple triple = term.getTriple();
    return holdsBlankNode(triple.getSubject()) || holdsBlankNode(triple.getObject());
  }

  private static Node portable(Node term, Link link, Var variable) {
    if (holdsBlankNode(term)) {
      throw new SqlibException(
          ErrorCode.INVALID_ARGUMENT,
          ("'%s' gave a blank node for %s. A blank node has no name outside the result it came in,"
                  + " so no store could match it. Select an IRI, or filter with !isBlank(%s).")
              .formatted(link.edge().from(), variable, variable));
    }
    return term;
  }

  private static void stream(Outcome.Graph source, StreamRDF sink) {
    sink.start();
    for (Quad quad : source.quads()) {
      if (quad.isDefaultGraph()) {
        sink.triple(quad.asTriple());
      } else {
        sink.quad(quad);
      }
    }
    sink.finish();
  }
}
