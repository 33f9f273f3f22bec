package org.sqlib.mcp;

import com.fasterxml.jackson.databind.JsonNode;
import io.modelcontextprotocol.modern.JsonRpc.JSONRPCResponse;
import io.modelcontextprotocol.modern.McpException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** An array of messages, which one revision allows. They are answered in turn. */
final class Batch {
  private static final int MAX_MESSAGES = 50;

  private Batch() {}

  static void check(JsonNode messages, @Nullable Handshake handshake) {
    if (handshake == null || !Revisions.allowsBatches(handshake.revision())) {
      throw Rpc.invalid("Send one message at a time: this protocol revision has no batches.");
    }
    if (messages.isEmpty() || messages.size() > MAX_MESSAGES) {
      throw Rpc.invalid("A batch holds from 1 to " + MAX_MESSAGES + " messages.");
    }
  }

  static List<JSONRPCResponse> answer(
      JsonNode messages, Function<Rpc.Message, Optional<JSONRPCResponse>> answerer) {
    List<JSONRPCResponse> responses = new ArrayList<>();
    for (JsonNode message : messages) {
      try {
        answerer.apply(Rpc.read(message)).ifPresent(responses::add);
      } catch (McpException e) {
        responses.add(Rpc.failure(Rpc.idOf(message), e));
      }
    }
    return responses;
  }
}
