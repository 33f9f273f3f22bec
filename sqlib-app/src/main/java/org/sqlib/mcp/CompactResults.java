package org.sqlib.mcp;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.io.SerializedString;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.collect.Iterators;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import org.apache.jena.sparql.core.Quad;
import org.apache.jena.sparql.core.Var;
import org.jspecify.annotations.Nullable;
import org.sqlib.json.Json;
import org.sqlib.operation.Answer;
import org.sqlib.spi.Cancellation;
import org.sqlib.spi.ErrorCode;
import org.sqlib.spi.QueryResult;
import org.sqlib.spi.SqlibException;

/** Turns an answer or a report into JSON text of a bounded size, reading no more rows than fit. */
final class CompactResults {
  static final JsonNode SCHEMA =
      Json.parse(
          """
          {"type": "object", "properties": {
            "columns": {"type": "array"},
            "rows": {"type": "array"},
            "prefixes": {"type": "object"},
            "boolean": {"type": "boolean"},
            "values": {"type": "array"},
            "is_truncated": {"type": "boolean"},
            "next_result_offset": {"type": "integer"},
            "next_offset": {"type": "integer"}}}""");

  private static final String COMPLETE = ",\"is_truncated\":false}";
  private static final String TRUNCATED = ",\"is_truncated\":true,\"next_result_offset\":";
  private static final String NOTHING_FITS =
      ",\"hint\":\"The next item alone exceeds max_result_size. Raise that, or make the items"
          + " smaller with jq_transform.\"";
  private static final int ENDING_BYTES =
      "]".length() + TRUNCATED.length() + "2147483647}".length();

  /** A JSON tree takes about this many times the memory of its text. */
  private static final int TREE_OVERHEAD = 16;

  interface ItemWriter<T> {
    void write(T item, JsonGenerator out) throws IOException;
  }

  record Text(String json, boolean truncated) {}

  private final Jq jq;
  private final int maxTransformInput;

  CompactResults(Jq jq, McpSettings settings) {
    this.jq = jq;
    this.maxTransformInput =
        (int) Math.min(settings.jqMemory().toBytes() / TREE_OVERHEAD, Integer.MAX_VALUE / 2);
  }

  /**
   * Closes the answer.
   *
   * @param nextOffset where the query's own next page starts, told once this page is complete
   */
  String write(Answer answer, Shaping shaping, @Nullable Long nextOffset, Cancellation cancellation)
      throws IOException {
    Text text = shape(answer, shaping, cancellation);
    String json = text.json();
    // It fits in the room that was kept for the ending of a truncated result.
    return nextOffset == null || text.truncated()
        ? json
        : json.substring(0, json.length() - 1) + ",\"next_offset\":" + nextOffset + "}";
  }

  private Text shape(Answer answer, Shaping shaping, Cancellation cancellation) throws IOException {
    Cells terms =
        shaping.typed() ? new TypedTerms(answer.prefixes()) : new CompactTerms(answer.prefixes());
    String program = shaping.transform();
    Text text;
    try (answer) {
      text =
          table(
              answer.result(),
              terms,
              program == null ? shaping : new Shaping(maxTransformInput, 0, null, shaping.typed()));
    }
    return program == null
        ? text
        : transform(program, text, terms.prefixes(), shaping, cancellation);
  }

  /** Cuts the report of a run of rules, whose trace is paged as rows are. */
  String writeReport(ObjectNode report, Shaping shaping, Cancellation cancellation)
      throws IOException {
    String program = shaping.transform();
    if (program == null) {
      return CompactReport.write(report, shaping);
    }
    String json = Json.write(report);
    Text whole = new Text(json, json.length() > maxTransformInput);
    return transform(program, whole, Map.of(), shaping, cancellation).json();
  }

  private Text transform(
      String program,
      Text text,
      Map<String, String> prefixes,
      Shaping shaping,
      Cancellation cancellation)
      throws IOException {
    if (text.truncated()) {
      throw new SqlibException(
          ErrorCode.TOO_LARGE,
          "jq_transform reads at most %d bytes, and this result is larger. Narrow the query."
              .formatted(maxTransformInput));
    }
    JqWorker.Reply reply = jq.run(program, text.json(), shaping, cancellation);
    return list(
        "{\"values\":[",
        reply.values().iterator(),
        reply.more(),
        (value, out) -> out.writeRawValue(value),
        prefixes,
        shaping);
  }

  private static Text table(QueryResult result, Cells terms, Shaping shaping) throws IOException {
    if (result instanceof QueryResult.Rows select) {
      List<Var> variables = select.variables();
      return rows(
          Var.varNames(variables),
          select.rows(),
          (row, out) -> {
            for (Var variable : variables) {
              terms.write(row.get(variable), out);
            }
          },
          terms,
          shaping);
    }
    if (result instanceof QueryResult.Quads graph) {
      return rows(
          List.of("subject", "predicate", "object", "graph"),
          graph.quads(),
          (Quad quad, JsonGenerator out) -> {
            terms.write(quad.getSubject(), out);
            terms.write(quad.getPredicate(), out);
            terms.write(quad.getObject(), out);
            terms.write(quad.isTriple() || quad.isDefaultGraph() ? null : quad.getGraph(), out);
          },
          terms,
          shaping);
    }
    return new Text("{\"boolean\":" + ((QueryResult.Truth) result).value() + COMPLETE, false);
  }

  private static <T> Text rows(
      List<String> columns, Iterator<T> rows, ItemWriter<T> cells, Cells terms, Shaping shaping)
      throws IOException {
    Iterators.advance(rows, shaping.offset());
    return list(
        "{\"columns\":" + Json.write(columns) + ",\"rows\":[",
        rows,
        false,
        (row, out) -> {
          out.writeStartArray();
          cells.write(row, out);
          out.writeEndArray();
        },
        terms.prefixes(),
        shaping);
  }

  /**
   * Writes items while they fit.
   *
   * @param more whether anything follows these items
   * @param prefixes grows as items are written
   */
  static <T> Text list(
      String opening,
      Iterator<T> items,
      boolean more,
      ItemWriter<T> writer,
      Map<String, String> prefixes,
      Shaping shaping)
      throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream(2048);
    bytes.writeBytes(opening.getBytes(UTF_8));
    int keptBytes = bytes.size();
    int keptItems = 0;
    byte[] keptDeclaration = {};
    byte[] declaration = keptDeclaration;
    int declared = 0;
    boolean truncated = more;
    try (JsonGenerator out = Rpc.MAPPER.createGenerator(bytes)) {
      out.setRootValueSeparator(new SerializedString(","));
      while (items.hasNext()) {
        writer.write(items.next(), out);
        if (prefixes.size() != declared) {
          declared = prefixes.size();
          declaration = (",\"prefixes\":" + Json.write(prefixes)).getBytes(UTF_8);
        }
        int written = bytes.size() + out.getOutputBuffered();
        if ((long) written + declaration.length + ENDING_BYTES > shaping.maxBytes()) {
          truncated = true;
          break;
        }
        keptBytes = written;
        keptDeclaration = declaration;
        keptItems++;
      }
    }
    String ending =
        truncated
            ? TRUNCATED
                + ((long) shaping.offset() + keptItems)
                + (keptItems == 0 ? NOTHING_FITS : "")
                + "}"
            : COMPLETE;
    String kept = new String(bytes.toByteArray(), 0, keptBytes, UTF_8);
    return new Text(kept + "]" + new String(keptDeclaration, UTF_8) + ending, truncated);
  }
}
