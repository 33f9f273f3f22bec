package org.sqlib.results;

import java.io.IOException;
import java.io.OutputStream;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.sqlib.spi.QueryResult;

/** A format for answers: first those for SELECT and ASK, then those for graphs. */
public enum ResultFormat {
  JSON("application/sparql-results+json", "json", "srj"),
  XML("application/sparql-results+xml", "xml", "srx"),
  CSV("text/csv", "csv"),
  TSV("text/tab-separated-values", "tsv"),
  NDJSON("application/x-ndjson", "ndjson", "jsonl"),
  /** CSV to open in a spreadsheet: it has a byte order mark and no formulas. Never negotiated. */
  SPREADSHEET("text/csv", "spreadsheet"),
  TURTLE("text/turtle", "ttl", "turtle"),
  N_TRIPLES("application/n-triples", "nt", "ntriples", "n-triples"),
  N_QUADS("application/n-quads", "nq", "nquads", "n-quads"),
  TRIG("application/trig", "trig"),
  JSON_LD("application/ld+json", "jsonld", "json-ld"),
  RDF_XML("application/rdf+xml", "rdf", "rdfxml");

  private static final String BYTE_ORDER_MARK = Character.toString(0xFEFF);

  private final String mediaType;
  private final String contentType;

  @SuppressWarnings("ImmutableEnumChecker") // List.of is immutable.
  private final List<String> names;

  ResultFormat(String mediaType, String... names) {
    this.mediaType = mediaType;
    this.contentType = mediaType + ";charset=utf-8";
    this.names = List.of(names);
  }

  public String mediaType() {
    return mediaType;
  }

  /** The value of the {@code Content-Type} header. */
  public String contentType() {
    return contentType;
  }

  /** The name that {@link #named} knows it by. */
  public String shortName() {
    return names.get(0);
  }

  public boolean isForGraphs() {
    return compareTo(TURTLE) >= 0;
  }

  public static Optional<ResultFormat> named(String shortName) {
    String name = shortName.toLowerCase(Locale.ROOT);
    return Arrays.stream(values()).filter(format -> format.names.contains(name)).findFirst();
  }

  /** The format that an {@code Accept} header likes best for this kind of result. */
  public static ResultFormat negotiate(@Nullable String accept, QueryResult result) {
    return negotiate(accept, result instanceof QueryResult.Quads);
  }

  /** The same choice, made before the query has run. */
  public static ResultFormat negotiate(@Nullable String accept, boolean forGraph) {
    return Negotiation.of(forGraph).choose(accept);
  }

  /**
   * Writes the whole result, or throws and leaves the document unfinished. A result that fails
   * within its first few kilobytes writes nothing. Neither the stream nor the result is flushed or
   * closed.
   *
   * @param prefixes used by Turtle and TriG
   * @throws org.sqlib.spi.SqlibException if the result holds what this format cannot express
   */
  public void write(QueryResult result, Map<String, String> prefixes, OutputStream stream)
      throws IOException {
    if (isForGraphs() != (result instanceof QueryResult.Quads)) {
      throw Negotiation.of(!isForGraphs()).refusal();
    }
    Output out = new Output(stream);
    if (result instanceof QueryResult.Quads graph) {
      graphWriter(out, prefixes).write(graph.quads());
    } else if (result instanceof QueryResult.Rows rows) {
      tableWriter(out).write(rows.variables(), rows.rows());
    } else if (result instanceof QueryResult.Truth truth) {
      tableWriter(out).write(truth.value());
    }
    out.drain();
  }

  private TableWriter tableWriter(Output out) throws IOException {
    return switch (this) {
      case XML -> new XmlResults(out);
      case CSV -> new DelimitedResults.Csv(out, false);
      case SPREADSHEET -> new DelimitedResults.Csv(out.put(BYTE_ORDER_MARK), true);
      case TSV -> new DelimitedResults.Tsv(out);
      case NDJSON -> new PlainRows(out);
      default -> new JsonResults(out);
    };
  }

  private GraphWriter graphWriter(Output out, Map<String, String> prefixes) {
    return switch (this) {
      case N_TRIPLES, N_QUADS -> new LineGraph(out, this == N_QUADS);
      case JSON_LD -> new JsonLdGraph(out);
      case RDF_XML -> new XmlGraph(out);
      default -> new TurtleGraph(out, prefixes, this == TRIG);
    };
  }
}
