package org.sqlib.rules;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.sqlib.store.Version;

/**
 * The content of a version of any of the three kinds: a document, or a rule set's members.
 *
 * @param imports the version that each of the document's IMPORTS meant when it was saved
 */
record SavedRules(
    @Nullable String srl,
    @Nullable Map<String, String> imports,
    @Nullable List<String> rules,
    @Nullable List<String> dataBlocks) {

  static SavedRules of(Version version) {
    return version.contentAs(SavedRules.class);
  }

  List<String> memberIds() {
    return Stream.of(dataBlocks, rules).filter(Objects::nonNull).flatMap(List::stream).toList();
  }
}
