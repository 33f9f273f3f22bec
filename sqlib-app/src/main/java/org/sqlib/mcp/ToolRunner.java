package org.sqlib.mcp;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.util.RawValue;
import io.modelcontextprotocol.modern.McpSchema.CallToolResult;
import io.modelcontextprotocol.modern.McpSchema.TextContent;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.sqlib.access.Caller;
import org.sqlib.json.Json;
import org.sqlib.operation.Answer;
import org.sqlib.operation.Call;
import org.sqlib.operation.Download;
import org.sqlib.operation.Problem;
import org.sqlib.publishing.Outcome;
import org.sqlib.spi.ErrorCode;
import org.sqlib.spi.SqlibException;

/** Calls a tool and renders whatever it returns or throws. */
final class ToolRunner {
  private static final String DONE_BUT_TOO_LARGE =
      "{\"is_truncated\":true,\"hint\":\"The call succeeded. Its answer is too large to show.\"}";

  private final McpSettings settings;
  private final CompactResults compactResults;

  ToolRunner(McpSettings settings, CompactResults compactResults) {
    this.settings = settings;
    this.compactResults = compactResults;
  }

  CallToolResult run(McpTool tool, ObjectNode arguments, Exchange exchange) {
    return attempt(tool, arguments, exchange).meta(tool.resultMeta()).build();
  }

  private CallToolResult.Builder attempt(McpTool tool, ObjectNode arguments, Exchange exchange) {
    try {
      Shaping shaping =
          Shaping.takeFrom(
              tool.returns() == McpTool.Returns.WHOLE ? Json.object() : arguments, settings);
      Caller caller =
          tool.writes() && !settings.readOnly()
              ? exchange.caller()
              : exchange.caller().asReadOnly();
      // Stopping a read that nobody can receive changes nothing; a write stops only on request.
      var cancellation = tool.writes() ? exchange.cancellation() : exchange.abandonment();
      cancellation.throwIfCancelled();
      Call call = new Call(caller, Map.of(), null, cancellation, exchange.traceHeaders());
      Object outcome = tool.handler().apply(call, arguments);
      Object body = outcome instanceof Outcome published ? published.body() : outcome;
      if (tool.returns() == McpTool.Returns.RULE_REPORT) {
        return json(
            compactResults.writeReport(Json.MAPPER.valueToTree(body), shaping, cancellation));
      }
      return body instanceof Answer answer
          ? json(compactResults.write(answer, shaping, nextOffset(outcome), cancellation))
          : whole(body, tool);
    } catch (IOException | RuntimeException | StackOverflowError e) {
      return text(Json.write(Problem.of(e).body())).isError(true);
    }
  }

  /** Where a published tool's own next page starts, if it has one. */
  private static @Nullable Long nextOffset(Object outcome) {
    Outcome.Position page = outcome instanceof Outcome published ? published.position() : null;
    return page != null && page.hasMore() ? page.offset() + page.limit() : null;
  }

  private CallToolResult.Builder whole(Object outcome, McpTool tool) throws IOException {
    BoundedBuffer buffer = new BoundedBuffer(settings.maxResultSize().toBytes());
    try {
      if (outcome instanceof Download download) {
        download.content().writeTo(buffer);
        return text(buffer.toString(UTF_8));
      }
      Json.MAPPER.writeValue(buffer, outcome);
      return json(buffer.toString(UTF_8));
    } catch (IOException | RuntimeException e) {
      if (buffer.overflowed && tool.writes()) {
        // An error would have the model repeat a write that has happened.
        return json(DONE_BUT_TOO_LARGE);
      }
      throw e;
    }
  }

  private static CallToolResult.Builder json(String json) {
    return text(json).structuredContent(json.startsWith("{") ? new RawValue(json) : null);
  }

  private static CallToolResult.Builder text(String text) {
    return CallToolResult.builder().addContent(TextContent.builder(text).build());
  }

  private static final class BoundedBuffer extends ByteArrayOutputStream {
    private final long limit;
    private boolean overflowed;

    BoundedBuffer(long limit) {
      this.limit = limit;
    }

    @Override
    public synchronized void write(int octet) {
      reserve(1);
      super.write(octet);
    }

    @Override
    public synchronized void write(byte[] bytes, int offset, int length) {
      reserve(length);
      super.write(bytes, offset, length);
    }

    private void reserve(long length) {
      if (count + length > limit) {
        overflowed = true;
        throw new SqlibException(
            ErrorCode.TOO_LARGE,
            "The answer is over the %d bytes that a tool may return. Ask for less, or use REST."
                .formatted(limit));
      }
    }
  }
}
