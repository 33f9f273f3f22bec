package org.sqlib.mcp;

import io.modelcontextprotocol.modern.McpException;
import io.modelcontextprotocol.modern.McpSchema;
import io.modelcontextprotocol.spec.ProtocolVersions;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The revisions of the protocol that are served, newest first. */
final class Revisions {
  static final String STATELESS = McpSchema.LATEST_PROTOCOL_VERSION;

  private static final List<String> WITH_HANDSHAKE =
      List.of(
          ProtocolVersions.MCP_2025_11_25,
          ProtocolVersions.MCP_2025_06_18,
          ProtocolVersions.MCP_2025_03_26,
          ProtocolVersions.MCP_2024_11_05);

  static final List<String> ALL =
      Stream.concat(Stream.of(STATELESS), WITH_HANDSHAKE.stream()).toList();

  private Revisions() {}

  /** A revision that we do not know counts, so that it is refused in the newest manner. */
  static boolean isStateless(@Nullable String revision) {
    return revision != null && !WITH_HANDSHAKE.contains(revision);
  }

  static String negotiate(String requested) {
    return WITH_HANDSHAKE.contains(requested) ? requested : WITH_HANDSHAKE.get(0);
  }

  static void requireSupported(@Nullable String revision) {
    if (revision != null && !ALL.contains(revision)) {
      throw new McpException(
          McpSchema.ErrorCodes.UNSUPPORTED_PROTOCOL_VERSION,
          "Unsupported protocol version",
          new McpSchema.UnsupportedProtocolVersionData(ALL, revision));
    }
  }

  static boolean allowsBatches(String revision) {
    return revision.equals(ProtocolVersions.MCP_2025_03_26);
  }
}
