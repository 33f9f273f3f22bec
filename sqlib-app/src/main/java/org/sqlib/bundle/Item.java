package org.sqlib.bundle;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.sqlib.spi.SqlibException;

/**
 * One entity of a {@link Bundle}.
 *
 * @param namesake from 2, for the later entities of one kind and name
 * @param definition the head, without its name and library
 * @param currentVersion the number of one of the versions
 * @param file where it came from, for messages
 */
public record Item(
    Kind kind,
    String name,
    @Nullable Integer namesake,
    ObjectNode definition,
    List<Revision> versions,
    @Nullable Integer currentVersion,
    @Nullable String file) {

  /**
   * One version.
   *
   * @param number what pins call it; {@link #UNNUMBERED} for a folder's current file
   * @param headerLines how many lines of the file come before the text
   */
  public record Revision(
      int number,
      ObjectNode content,
      @Nullable String comment,
      @Nullable Boolean draft,
      @Nullable String file,
      @Nullable Integer headerLines) {
    static final int UNNUMBERED = 0;

    SqlibException blame(Item item, SqlibException error) {
      if (headerLines != null && error.fields().get("line") instanceof Number line) {
        error.with("line", line.longValue() + headerLines);
      }
      return Texts.at(file == null ? item.label() + " version " + number : file, error);
    }
  }

  public Item {
    Set<Integer> numbers = new HashSet<>();
    if (!versions.stream().allMatch(version -> numbers.add(version.number()))
        || (currentVersion != null && !numbers.contains(currentVersion))) {
      throw SqlibException.invalid(
          "The versions of '" + name + "' need distinct numbers, the current one among them.");
    }
  }

  static Item unversioned(Kind kind, String name, ObjectNode definition, @Nullable String file) {
    return new Item(kind, name, null, definition, List.of(), null, file);
  }

  static Item query(String name, ObjectNode definition, ObjectNode content, String file) {
    var only = new Revision(Revision.UNNUMBERED, content, null, null, file, null);
    return new Item(Kind.QUERY, name, null, definition, List.of(only), only.number(), file);
  }

  /** What references call it; unique within its kind. */
  String key() {
    return key(name, namesake);
  }

  static String key(String name, @Nullable Integer namesake) {
    return namesake == null ? name : name + " #" + namesake;
  }

  /** Such as {@code query by-country}; unique within a bundle. */
  String label() {
    return label(kind, key());
  }

  static String label(Kind kind, String key) {
    return kind.wireName() + " " + key;
  }

  Optional<Revision> current() {
    return currentVersion == null ? Optional.empty() : version(currentVersion);
  }

  Optional<Revision> version(int number) {
    return versions.stream().filter(version -> version.number() == number).findFirst();
  }

  Item withDefinition(ObjectNode other) {
    return new Item(kind, name, namesake, other, versions, currentVersion, file);
  }

  /** Follows the library's backend; a text in one store's dialect has to name it. */
  Item boundTo(String backend) {
    List<Revision> rebound =
        versions.stream()
            .map(
                version ->
                    new Revision(
                        version.number(),
                        References.map(
                            version.content(),
                            (field, name) -> field.kind() == Kind.BACKEND ? backend : name),
                        version.comment(),
                        version.draft(),
                        version.file(),
                        version.headerLines()))
            .toList();
    ObjectNode head = definition.deepCopy().without(References.DEFAULT_BACKEND);
    return new Item(kind, name, namesake, head, rebound, currentVersion, file);
  }

  SqlibException blame(SqlibException error) {
    return error.in(file == null ? label() : file);
  }
}
