package org.sqlib.plugin.remote;

import java.io.IOException;
import java.util.List;
import org.apache.jena.graph.Node;
import org.apache.jena.query.QueryType;
import org.apache.jena.sparql.core.Var;
import org.apache.jena.sparql.engine.binding.Binding;
import org.jspecify.annotations.Nullable;
import org.sqlib.spi.BoundQuery;
import org.sqlib.spi.QueryResult;

/** Reads the answer to SELECT or ASK. CSV and TSV are never taken: they cannot show damage. */
final class TableResults {
  static final String ACCEPT =
      "application/sparql-results+json, application/sparql-results+xml;q=0.5";

  private static final List<Var> VIRTUOSO_ASK = List.of(Var.alloc("__ASK_RETVAL"));

  /** A results document, read up to its first row or its boolean. */
  interface Document extends ReplyIterator.Source<Binding> {
    /** Null if the document holds rows. */
    @Nullable Boolean truth();

    List<Var> variables();

    void close();
  }

  private TableResults() {}

  static QueryResult read(Reply reply, BoundQuery query) throws IOException {
    Document document =
        switch (reply.mediaType()) {
          case "application/sparql-results+json", "application/json" ->
              new JsonDocument(reply.body(), () -> query.parsed().getProjectVars());
          case "application/sparql-results+xml", "application/xml", "text/xml" ->
              new XmlDocument(reply.body());
          default -> throw reply.unexpectedType("SPARQL results in JSON or XML");
        };
    ReplyIterator<Binding> rows = new ReplyIterator<>(reply, document);
    Runnable close =
        () -> {
          reply.close();
          document.close();
        };
    if (query.type() == QueryType.ASK) {
      boolean truth = truthOf(document, rows, reply);
      close.run();
      return new QueryResult.Truth(truth);
    }
    if (document.truth() != null) {
      throw reply.failure("answered SELECT with a boolean");
    }
    return new QueryResult.Rows(document.variables(), rows, close);
  }

  static boolean parseTruth(String text) throws IOException {
    return switch (text.strip()) {
      case "true", "1" -> true;
      case "false", "0" -> false;
      default -> throw new IOException("a boolean is neither true nor false");
    };
  }

  /** Virtuoso may answer ASK with a table, which is empty or holds one integer. */
  private static boolean truthOf(Document document, ReplyIterator<Binding> rows, Reply reply)
      throws IOException {
    Boolean truth = document.truth();
    if (truth == null && document.variables().equals(VIRTUOSO_ASK)) {
      Node cell = rows.hasNext() ? rows.next().get(VIRTUOSO_ASK.get(0)) : null;
      truth = cell != null && parseTruth(cell.getLiteralLexicalForm());
    }
    if (truth == null || rows.hasNext()) {
      throw reply.failure("answered ASK with rows");
    }
    return truth;
  }
}
