package org.sqlib.bundle;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.text.Normalizer;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.sqlib.spi.SqlibException;

/**
 * What a folder holds.
 *
 * @param problems why each file that is missing from the bundle could not be read
 * @param notes what was read, but does not carry over whole
 * @param files the paths that each item was read from, by its label
 */
public record Folder(
    Bundle bundle, List<String> problems, List<String> notes, Map<String, List<String>> files) {
  public static final String LIBRARY_FILE = "library.yml";

  public static boolean isLibrary(Path folder) {
    return Files.isRegularFile(folder.resolve(LIBRARY_FILE));
  }

  public static Folder read(Path folder) throws IOException {
    return new FolderReader(new Tree(folder)).read();
  }

  public static Folder readGrlc(Path folder) throws IOException {
    return new GrlcFolder(new Tree(folder)).read();
  }

  public static Folder readSparqlExamples(Path folder) throws IOException {
    return new SparqlExamplesFolder(new Tree(folder)).read();
  }

  /** The bundle, if every file could be read. */
  public Bundle whole() {
    if (!problems.isEmpty()) {
      throw SqlibException.invalid(String.join("\n", problems));
    }
    return bundle;
  }

  static String slugOf(String name) {
    String plain =
        Normalizer.normalize(name, Normalizer.Form.NFKD)
            .replaceAll("\\p{M}", "")
            .toLowerCase(Locale.ROOT)
            .replaceAll("[^a-z0-9]+", "-");
    return plain.replaceAll("^-|-$", "");
  }
}
