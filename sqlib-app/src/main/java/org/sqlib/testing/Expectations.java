package org.sqlib.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.jena.graph.NodeFactory;
import org.apache.jena.graph.Triple;
import org.apache.jena.riot.system.StreamRDFBase;
import org.apache.jena.sparql.core.Quad;
import org.apache.jena.sparql.core.Var;
import org.apache.jena.sparql.engine.binding.Binding;
import org.apache.jena.sparql.engine.binding.BindingBuilder;
import org.jspecify.annotations.Nullable;
import org.sqlib.execution.Outcome;
import org.sqlib.rdf.RdfFormat;
import org.sqlib.rdf.RdfReader;
import org.sqlib.sparql.Terms;
import org.sqlib.spi.SqlibException;

/** Reads what a case expects into the form that a run gives. */
final class Expectations {
  private Expectations() {}

  static Outcome read(TestContent.Expected expected, @Nullable Map<String, String> declared) {
    Map<String, String> prefixes = declared == null ? Map.of() : declared;
    if (expected.rows() != null) {
      return rows(expected.rows(), prefixes);
    }
    return expected.graph() == null
        ? new Outcome.Truth(Boolean.TRUE.equals(expected.truth()))
        : graph(expected.graph(), prefixes);
  }

  private static Outcome rows(List<Map<String, String>> written, Map<String, String> prefixes) {
    List<Binding> rows = new ArrayList<>();
    Set<Var> variables = new LinkedHashSet<>();
    for (Map<String, String> cells : written) {
      BindingBuilder row = Binding.builder();
      cells.forEach(
          (name, term) -> {
            variables.add(Var.alloc(name));
            try {
              row.add(
                  Var.alloc(name),
                  term.startsWith("_:")
                      ? NodeFactory.createBlankNode(term)
                      : Terms.parse(term, prefixes));
            } catch (SqlibException e) {
              throw e.in("expected.rows[" + rows.size() + "]." + name);
            }
          });
      rows.add(row.build());
    }
    return new Outcome.Rows(List.copyOf(variables), rows);
  }

  private static Outcome graph(String text, Map<String, String> prefixes) {
    // All on the first line, so that an error's line is the author's.
    var prologue = new StringBuilder();
    prefixes.forEach(
        (prefix, iri) ->
            prologue.append("PREFIX " + prefix + ": " + Terms.write(Terms.iri(iri)) + " "));
    Set<Quad> quads = new LinkedHashSet<>();
    RdfReader.read(
        new ByteArrayInputStream((prologue + text).getBytes(UTF_8)),
        RdfFormat.ofMediaType("application/trig"),
        new StreamRDFBase() {
          @Override
          public void triple(Triple triple) {
            quads.add(Quad.create(Quad.defaultGraphIRI, triple));
          }

          @Override
          public void quad(Quad quad) {
            quads.add(Outcome.uniform(quad));
          }
        });
    return new Outcome.Graph(quads);
  }
}
