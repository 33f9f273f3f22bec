package org.sqlib.mcp;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** The requests that this process is answering, so that a client can cancel its own. */
final class InFlight {
  private record Key(Object client, Object requestId) {}

  private final Map<Key, Exchange> exchanges = new ConcurrentHashMap<>();

  void add(Object client, Object requestId, Exchange exchange) {
    exchanges.put(new Key(client, requestId), exchange);
  }

  void remove(Object client, Object requestId, Exchange exchange) {
    exchanges.computeIfPresent(
        new Key(client, requestId), (key, held) -> held.equals(exchange) ? null : held);
  }

  /** Returns whether the request was running here. */
  boolean cancel(Object client, Object requestId) {
    Exchange exchange = exchanges.get(new Key(client, requestId));
    if (exchange != null) {
      exchange.cancel();
    }
    return exchange != null;
  }

  void cancelAll(Object client) {
    exchanges.forEach(
        (key, exchange) -> {
          if (key.client().equals(client)) {
            exchange.cancel();
          }
        });
  }
}
