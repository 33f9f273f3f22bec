package org.sqlib.bundle;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.hash.Hasher;
import com.google.common.hash.Hashing;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.TreeMap;
import org.sqlib.json.Json;

/** A digest that ignores what files and git do not keep: key order, line ends, empty fields. */
final class Fingerprint {
  private Fingerprint() {}

  /** By label, the library's own definition included. */
  static Map<String, String> ofAll(Bundle bundle) {
    Map<String, String> all = new LinkedHashMap<>();
    all.put(Bundle.LIBRARY, of(bundle.library().deepCopy().<ObjectNode>without("slug")));
    bundle.items().forEach(item -> all.put(item.label(), of(item)));
    return all;
  }

  /** Of the head and the current version. */
  static String of(Item item) {
    ObjectNode state = Json.object().set("definition", withoutEmptyFields(item.definition()));
    item.current()
        .ifPresent(version -> state.set("content", withoutEmptyFields(version.content())));
    item.current().ifPresent(version -> state.put("comment", version.comment()));
    return of(state);
  }

  static String of(ObjectNode json) {
    Hasher hasher = Hashing.sha256().newHasher();
    feed(withoutEmptyFields(json), hasher);
    return hasher.hash().toString();
  }

  static ObjectNode withoutEmptyFields(ObjectNode json) {
    ObjectNode kept = json.objectNode();
    for (Map.Entry<String, JsonNode> field : json.properties()) {
      JsonNode value = field.getValue();
      if (!value.isNull() && !(value.isContainerNode() && value.isEmpty())) {
        kept.set(field.getKey(), value);
      }
    }
    return kept;
  }

  private static void feed(JsonNode json, Hasher hasher) {
    hasher.putInt(json.size());
    feed(json.getNodeType().name(), hasher);
    if (json.isObject()) {
      Map<String, JsonNode> sorted = new TreeMap<>();
      json.forEachEntry(sorted::put);
      sorted.forEach(
          (name, value) -> {
            feed(name, hasher);
            feed(value, hasher);
          });
    } else if (json.isArray()) {
      json.forEach(element -> feed(element, hasher));
    } else {
      feed(Texts.normalise(json.asText()), hasher);
    }
  }

  private static void feed(String text, Hasher hasher) {
    hasher.putInt(text.length()).putString(text, UTF_8);
  }
}
