package org.sqlib.library;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.sqlib.access.Caller;
import org.sqlib.access.LibraryRight;
import org.sqlib.library.EntityKind.Defined;
import org.sqlib.spi.SqlibException;
import org.sqlib.store.Entity;
import org.sqlib.store.EntityRows.Head;

/**
 * The definition of something that belongs to a library.
 *
 * @param isPartOf the one library
 * @param tags the ids of tags in that library
 */
public record Member(
    String name, List<String> isPartOf, @Nullable String description, @Nullable List<String> tags) {

  /** Checks the library and the tags, and that the caller may write there. */
  public Defined define(Caller caller, Lookup lookup) {
    if (isPartOf.size() != 1) {
      throw SqlibException.invalid("'isPartOf' must hold exactly one library id.");
    }
    String libraryId =
        lookup.permitted(caller, LibraryRight.WRITE, LibraryKind.NAMING, isPartOf.get(0)).id();
    List<String> tagIds = tags == null ? List.of() : tags.stream().distinct().toList();
    Set<String> references = new HashSet<>();
    for (String tagId : tagIds) {
      Entity tag = lookup.visible(caller, TagKind.NAMING, tagId);
      if (!libraryId.equals(tag.libraryId())) {
        throw SqlibException.invalid(
            "The tag '" + tag.name() + "' belongs to another library. Create one in this library.");
      }
      references.add(tag.id());
    }
    var stored = new Member(name, List.of(libraryId), description, tagIds);
    return new Defined(new Head(name, libraryId, null, stored), references);
  }
}
