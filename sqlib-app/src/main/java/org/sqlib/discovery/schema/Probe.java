package org.sqlib.discovery.schema;

import com.google.common.primitives.Longs;
import java.util.List;
import java.util.Map;
import org.apache.jena.graph.Node;
import org.apache.jena.sparql.core.DatasetDescription;
import org.apache.jena.sparql.engine.binding.Binding;
import org.jspecify.annotations.Nullable;
import org.sqlib.execution.Gate;
import org.sqlib.execution.Outcome;
import org.sqlib.execution.Run;
import org.sqlib.operation.Answer;
import org.sqlib.operation.Call;
import org.sqlib.sparql.Terms;
import org.sqlib.spi.BoundQuery;
import org.sqlib.spi.SqlibException;

/**
 * Asks one backend SELECT queries of our own, through the gate.
 *
 * @param graphs named graphs to read in place of the default graph
 */
public record Probe(Gate gate, Call call, Run.Place place, List<String> graphs) {
  private static final int MAX_ROWS = 200_000;
  private static final String PROLOGUE =
      """
      PREFIX rdf: <http://www.w3.org/1999/02/22-rdf-syntax-ns#>
      PREFIX rdfs: <http://www.w3.org/2000/01/rdf-schema#>
      PREFIX owl: <http://www.w3.org/2002/07/owl#>
      PREFIX skos: <http://www.w3.org/2004/02/skos/core#>
      PREFIX sh: <http://www.w3.org/ns/shacl#>
      PREFIX void: <http://rdfs.org/ns/void#>
      """;

  /** One row of an answer. */
  public record Row(Binding cells) {
    public @Nullable Node term(String variable) {
      return cells.get(variable);
    }

    /** An IRI or a lexical form; empty if the variable is unbound or a blank node. */
    public String text(String variable) {
      Node term = term(variable);
      if (term != null && term.isURI()) {
        return term.getURI();
      }
      return term != null && term.isLiteral() ? term.getLiteralLexicalForm() : "";
    }

    public long number(String variable) {
      Long number = Longs.tryParse(text(variable));
      return number == null ? 0 : number;
    }
  }

  public List<Row> select(String query) {
    DatasetDescription dataset =
        graphs.isEmpty() ? null : DatasetDescription.create(graphs, List.of());
    var result =
        gate.query(
            call, new Run(place, null, false, false, dataset), BoundQuery.of(PROLOGUE + query));
    var rows = (Outcome.Rows) Outcome.of(new Answer(result, Map.of()), MAX_ROWS);
    return rows.rows().stream().map(Row::new).toList();
  }

  public static String iri(String iri) {
    return Terms.write(Terms.iri(iri));
  }

  /** Stores hold IRIs that no query can name, such as those with a space. */
  public static boolean canName(String iri) {
    try {
      return !iri(iri).isEmpty();
    } catch (SqlibException notAnIri) {
      return false;
    }
  }
}
