package org.sqlib.bundle;

import java.util.Arrays;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.sqlib.bundle.Item.Revision;
import org.sqlib.rdf.RdfFormat;
import org.sqlib.spi.SqlibException;

/**
 * What a file's path says about it.
 *
 * @param stem the path without version and extension, which an entity's files share
 * @param name the entity's name, unless its metadata gives another
 */
record FolderFile(String path, Kind kind, String stem, String name, int version) {
  static final Set<String> SPARQL = Set.of(".rq", ".ru", ".sparql");
  static final String SRL = ".srl";
  static final String YAML = ".yml";
  static final Pattern NUMBERED = Pattern.compile("(.+)\\.v([1-9][0-9]{0,8})");

  /** Empty for a file that is no part of the library, such as a README. */
  static Optional<FolderFile> at(String path) {
    String extension = Tree.extension(path);
    Optional<Kind> home =
        Arrays.stream(Kind.values()).filter(kind -> path.startsWith(kind.folder() + "/")).findAny();
    if (home.isPresent() && (isMetadata(path) || isTextOf(home.get(), path))) {
      return Optional.of(of(path, home.get(), home.get().folder().length() + 1));
    }
    if (SPARQL.contains(extension)) {
      return Optional.of(of(path, Kind.QUERY, 0));
    }
    if (extension.equals(SRL)) {
      return Optional.of(of(path, Kind.RULE_SET, 0));
    }
    if (home.equals(Optional.of(Kind.DATA_GRAPH))
        && !Set.of(".md", ".txt", "").contains(extension)) {
      throw SqlibException.invalid(
          "Name a data graph .ttl, .nt, .nq, .trig, .jsonld or .rdf, after its format.");
    }
    return Optional.empty();
  }

  private static FolderFile of(String path, Kind kind, int nameStart) {
    Matcher numbered = NUMBERED.matcher(Tree.withoutExtension(path));
    boolean earlier = kind.isVersioned() && numbered.matches();
    String stem = earlier ? numbered.group(1) : Tree.withoutExtension(path);
    return new FolderFile(
        path,
        kind,
        stem,
        Tree.composed(stem.substring(nameStart)),
        earlier ? Integer.parseInt(numbered.group(2)) : Revision.UNNUMBERED);
  }

  private static boolean isTextOf(Kind kind, String path) {
    return switch (kind) {
      case QUERY -> SPARQL.contains(Tree.extension(path));
      case DATA_GRAPH -> RdfFormat.ofFileName(path).isPresent();
      case RULE, DATA_BLOCK, RULE_SET -> Tree.extension(path).equals(SRL);
      default -> false;
    };
  }

  static boolean isMetadata(String path) {
    return Set.of(YAML, ".yaml").contains(Tree.extension(path));
  }
}
