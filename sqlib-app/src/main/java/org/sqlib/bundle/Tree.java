package org.sqlib.bundle;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.sqlib.spi.SqlibException;

/** The files under one folder, by relative path. No path or link leads out of it. */
final class Tree {
  private final Path root;
  private final Path asGiven;

  Tree(Path folder) throws IOException {
    root = folder.toRealPath();
    asGiven = folder;
    if (!Files.isDirectory(root)) {
      throw SqlibException.invalid(folder + ": is not a folder.");
    }
  }

  /** The folder's own name. */
  String name() {
    return composed(String.valueOf(root.getFileName()));
  }

  /** How messages name a file. */
  String show(String path) {
    return asGiven.resolve(path).normalize().toString();
  }

  /** Sorted, without hidden files and folders. */
  List<String> files() throws IOException {
    List<String> found = new ArrayList<>();
    collect(root, found);
    found.sort(null);
    return found;
  }

  private void collect(Path folder, List<String> found) throws IOException {
    try (Stream<Path> entries = Files.list(folder)) {
      for (Path entry : entries.toList()) {
        if (entry.getFileName().toString().startsWith(".")) {
          continue;
        }
        String path = root.relativize(entry).toString();
        if (Files.isDirectory(entry, LinkOption.NOFOLLOW_LINKS)) {
          collect(entry, found);
        } else if (Files.isDirectory(entry)) {
          throw SqlibException.invalid(
              show(path) + ": is a link to a folder. Move the folder here.");
        } else {
          found.add(path);
        }
      }
    }
  }

  boolean has(String path) {
    return Files.exists(root.resolve(path));
  }

  String read(String path) throws IOException {
    Path file = inside(path);
    if (!Files.isRegularFile(file)) {
      throw new NoSuchFileException(show(path));
    }
    return Texts.decode(Files.readAllBytes(file));
  }

  /** Replaces the file whole or not at all. */
  void write(String path, String text) throws IOException {
    Path file = inside(path);
    Files.createDirectories(file.getParent());
    Path partial = file.resolveSibling(".sqlib-" + ProcessHandle.current().pid());
    Files.deleteIfExists(partial);
    Files.writeString(partial, text);
    Files.move(partial, file, StandardCopyOption.ATOMIC_MOVE);
  }

  void delete(String path) throws IOException {
    Files.deleteIfExists(inside(path));
  }

  private Path inside(String path) throws IOException {
    Path file = root.resolve(path).normalize();
    Path existing = file;
    while (existing != null && !Files.exists(existing, LinkOption.NOFOLLOW_LINKS)) {
      existing = existing.getParent();
    }
    if (existing == null || !existing.toRealPath().startsWith(root)) {
      throw SqlibException.invalid("This path leads outside the folder. Copy the file into it.");
    }
    return file;
  }

  /** In lower case, with its dot; empty if there is none. */
  static String extension(String path) {
    int dot = path.lastIndexOf('.');
    return dot > path.lastIndexOf('/') ? path.substring(dot).toLowerCase(Locale.ROOT) : "";
  }

  static String withoutExtension(String path) {
    return path.substring(0, path.length() - extension(path).length());
  }

  /** macOS may hand over an accented letter as two characters. */
  static String composed(String name) {
    return Normalizer.normalize(name, Normalizer.Form.NFC);
  }
}
