package org.sqlib.bundle;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.sqlib.json.Json;
import org.sqlib.spi.SqlibException;

/**
 * A library with names in place of ids, so that it means the same on any server. Nothing changes
 * the JSON trees in it.
 */
public record Bundle(int format, ObjectNode library, List<Item> items) {
  static final int FORMAT = 1;

  /** What the library's own definition is called among the {@link Item#label labels}. */
  static final String LIBRARY = "library";

  public Bundle {
    requireKnown(format);
    Set<String> labels = new HashSet<>();
    for (Item item : items) {
      if (!labels.add(item.label())) {
        throw item.blame(SqlibException.invalid("There is another " + item.label() + "."));
      }
    }
  }

  Bundle(ObjectNode library, List<Item> items) {
    this(FORMAT, library, items);
  }

  /** The format is checked first, since a newer one may have fields that this one refuses. */
  public static Bundle read(JsonNode export) {
    requireKnown(export.path("format").asInt(FORMAT));
    return Json.bind(export, Bundle.class);
  }

  private static void requireKnown(int format) {
    if (format != FORMAT) {
      throw SqlibException.invalid(
          "This sqlib reads exports of format %d, not %d. Use a newer sqlib."
              .formatted(FORMAT, format));
    }
  }

  public String slug() {
    return library.path("slug").asText();
  }

  Set<String> labels() {
    return items.stream().map(Item::label).collect(Collectors.toSet());
  }

  public Bundle withSlug(String slug) {
    return new Bundle(library.deepCopy().put("slug", slug), items);
  }

  /**
   * For a server that has nothing else, and that must store the bundle whether or not its tests
   * pass: without default backends that it lacks, or texts in their dialects.
   */
  public Bundle standingAlone() {
    Set<String> labels = labels();
    Predicate<JsonNode> isOutside =
        backend ->
            backend.isTextual() && !labels.contains(Item.label(Kind.BACKEND, backend.asText()));
    UnaryOperator<ObjectNode> unbound =
        head ->
            isOutside.test(head.path(References.DEFAULT_BACKEND))
                ? head.deepCopy().without(References.DEFAULT_BACKEND)
                : head;
    return new Bundle(
        unbound.apply(library.deepCopy().without("requireTests")),
        items.stream()
            .filter(
                item ->
                    item.versions().stream()
                        .noneMatch(
                            each -> isOutside.test(each.content().at("/vendorSyntax/backendId"))))
            .map(item -> item.withDefinition(unbound.apply(item.definition())))
            .toList());
  }

  /** Binds every query to one backend that the server has, in place of the bundle's own. */
  public Bundle boundTo(String backend) {
    return new Bundle(
        library.deepCopy().put(References.DEFAULT_BACKEND, backend),
        items.stream()
            .filter(item -> item.kind() != Kind.BACKEND)
            .map(item -> item.boundTo(backend))
            .toList());
  }
}
