package org.sqlib.discovery;

import java.util.List;
import java.util.Map;
import org.sqlib.discovery.search.Entry;

/** A tool call, ready to send, that says more about something. */
record NextCall(String tool, Map<String, Object> arguments) {
  static NextCall about(Entry entry) {
    return switch (entry.kind()) {
      case Entries.CLASS, Entries.PROPERTY -> describeTerm(entry.scopeId(), entry.id());
      case "backend" ->
          new NextCall("catalog_list", Map.of("kind", Entries.CLASS, "backendId", entry.id()));
      default -> new NextCall("catalog_describe", Map.of("ids", List.of(entry.id())));
    };
  }

  static NextCall describeTerm(String backendId, String iri) {
    return new NextCall("catalog_describe", Map.of("backendId", backendId, "ids", List.of(iri)));
  }
}
