package org.sqlib.conformance;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.jena.query.Query;
import org.apache.jena.query.QueryException;
import org.apache.jena.riot.Lang;
import org.apache.jena.riot.RDFWriter;
import org.apache.jena.riot.out.NodeFmtLib;
import org.apache.jena.riot.resultset.ResultSetLang;
import org.apache.jena.sparql.core.DatasetGraph;
import org.apache.jena.sparql.core.DatasetGraphFactory;
import org.apache.jena.sparql.core.Quad;
import org.apache.jena.sparql.exec.QueryExec;
import org.apache.jena.sparql.exec.RowSet;
import org.apache.jena.sparql.exec.UpdateExec;
import org.apache.jena.sparql.resultset.ResultsWriter;
import org.sqlib.Api;
import org.sqlib.rdf.RdfFormat;
import org.sqlib.spi.BoundQuery;
import org.sqlib.spi.BoundUpdate;

/** Something that takes the W3C tests. */
interface Implementation {
  boolean accepts(W3cCase test);

  String answer(W3cCase test, Lang format);

  DatasetGraph dataAfter(W3cCase test);

  /** The yardstick: Jena with its default settings. */
  record PlainJena() implements Implementation {
    @Override
    public boolean accepts(W3cCase test) {
      try {
        return (test.isUpdate() ? BoundUpdate.of(test.text()) : BoundQuery.of(test.text())) != null;
      } catch (QueryException refused) {
        return false;
      }
    }

    @Override
    public String answer(W3cCase test, Lang format) {
      Query query = BoundQuery.of(test.text()).parsed();
      try (QueryExec run = QueryExec.dataset(W3cCase.load(test.input())).query(query).build()) {
        if (query.isConstructType()) {
          return RDFWriter.source(run.construct()).lang(format).asString();
        }
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        if (query.isAskType()) {
          ResultsWriter.create().lang(format).write(out, run.ask());
        } else {
          ResultsWriter.create().lang(format).write(out, run.select());
        }
        return out.toString(UTF_8);
      }
    }

    @Override
    public DatasetGraph dataAfter(W3cCase test) {
      DatasetGraph data = W3cCase.load(test.input());
      UpdateExec.dataset(data).update(BoundUpdate.of(test.text()).parsed()).execute();
      return data;
    }
  }

  /** sqlib, over HTTP alone. */
  record Sqlib(Api api, String library, String scratchBackend) implements Implementation {
    @Override
    public boolean accepts(W3cCase test) {
      return api.post("/validate", Map.of("query", test.text()))
          .expect(200)
          .json()
          .get("valid")
          .asBoolean();
    }

    @Override
    public String answer(W3cCase test, Lang format) {
      List<Map<String, String>> graphs = test.input().stream().map(Sqlib::inline).toList();
      return api.with("Accept", format.getHeaderString())
          .post("/sparql", Map.of("query", test.text(), "dataGraphs", graphs))
          .expect(200)
          .text();
    }

    private static Map<String, String> inline(W3cCase.Data data) {
      Map<String, String> graph = new HashMap<>();
      graph.put("contentString", W3cCase.read(data.file()));
      graph.put(
          "contentFormat", RdfFormat.ofFileName(data.file().toString()).orElseThrow().mediaType());
      if (W3cCase.read(data.file()).contains("<>") || data.graph() != null) {
        // Such a file may name itself as <>, and inline text has no name.
        graph.put(
            "contentString",
            RDFWriter.source(W3cCase.parser(data.file()).toGraph()).lang(Lang.NT).asString());
        graph.put("contentFormat", RdfFormat.N_TRIPLES.mediaType());
      }
      if (data.graph() != null) {
        graph.put("graph", data.graph());
      }
      return graph;
    }

    @Override
    public DatasetGraph dataAfter(W3cCase test) {
      StringBuilder setUp = new StringBuilder("DROP ALL ; INSERT DATA {\n");
      W3cCase.load(test.input()).stream()
          .forEach(
              quad -> {
                String triple = NodeFmtLib.strNT(quad.asTriple());
                setUp.append(
                    quad.isDefaultGraph()
                        ? triple
                        : "GRAPH " + NodeFmtLib.strNT(quad.getGraph()) + " {" + triple + "}");
              });
      api.post("/update", Map.of("update", setUp + "}", "backendId", scratchBackend)).expect(200);
      String saved = api.query(library, test.name(), test.text());
      api.post("/update", Map.of("targetId", saved, "backendId", scratchBackend)).expect(200);
      String everything = "SELECT * { { ?s ?p ?o } UNION { GRAPH ?g { ?s ?p ?o } } }";
      String rows =
          api.post("/sparql", Map.of("query", everything, "backendId", scratchBackend))
              .expect(200)
              .text();
      DatasetGraph data = DatasetGraphFactory.create();
      RowSet.adapt(W3cTest.results(rows, ResultSetLang.RS_JSON).getResultSet())
          .forEach(
              row ->
                  data.add(
                      row.contains("g") ? row.get("g") : Quad.defaultGraphIRI,
                      row.get("s"),
                      row.get("p"),
                      row.get("o")));
      return data;
    }
  }
}
