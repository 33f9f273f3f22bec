package org.sqlib.mcp;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.collect.Iterators;
import java.io.IOException;
import java.util.Iterator;
import java.util.Map;
import org.sqlib.json.Json;

/** Fits the report of a run of rules into a number of bytes, most of which go to its trace. */
final class CompactReport {
  private static final int SHARES = 4;

  private CompactReport() {}

  /** Takes the report apart. */
  static String write(ObjectNode report, Shaping shaping) throws IOException {
    JsonNode trace = report.remove("trace");
    shorten(report, "rules", "moreRules", shaping.maxBytes() / SHARES);
    shorten(report, "warnings", "moreWarnings", shaping.maxBytes() / SHARES);
    CompactResults.Text text = page(report, trace, shaping);
    if ((text.truncated() || shaping.offset() > 0) && !report.path("truncated").asBoolean()) {
      // Whoever reads only the report's own flag must not take a page for the whole.
      text = page(report.put("truncated", true), trace, shaping);
    }
    return text.json();
  }

  private static CompactResults.Text page(ObjectNode rest, JsonNode trace, Shaping shaping)
      throws IOException {
    Iterator<JsonNode> entries = trace.iterator();
    Iterators.advance(entries, shaping.offset());
    String closed = Json.write(rest);
    return CompactResults.list(
        closed.substring(0, closed.length() - 1) + ",\"trace\":[",
        entries,
        false,
        (entry, out) -> out.writeRawValue(Json.write(entry)),
        Map.of(),
        shaping);
  }

  private static void shorten(ObjectNode report, String field, String omitted, long maxBytes) {
    JsonNode all = report.path(field);
    ArrayNode kept = report.putArray(field);
    long bytes = 0;
    for (JsonNode item : all) {
      bytes += Json.write(item).getBytes(UTF_8).length + ",".length();
      if (bytes > maxBytes) {
        report.put(omitted, all.size() - kept.size());
        return;
      }
      kept.add(item);
    }
  }
}
