package org.sqlib.cli;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import me.tongfei.progressbar.ProgressBar;
import me.tongfei.progressbar.ProgressBarBuilder;
import org.apache.jena.riot.system.StreamRDF;
import org.sqlib.bundle.QueryFile;
import org.sqlib.bundle.Texts;
import org.sqlib.rdf.RdfFormat;
import org.sqlib.rdf.RdfReader;
import org.sqlib.spi.SqlibException;

/** The files that a command line names, where {@code -} is standard input. */
final class Inputs {
  static final String STANDARD = "-";

  private static final long LONG_LOAD_BYTES = 8L << 20;

  private Inputs() {}

  /** Opens a file, with a progress bar if it is large and somebody is watching. */
  static InputStream open(String name) throws IOException {
    if (name.equals(STANDARD)) {
      return System.in;
    }
    Path file = Path.of(name);
    if (Files.isDirectory(file)) {
      throw SqlibException.invalid(name + ": is a folder. Name a file.");
    }
    InputStream bytes = Files.newInputStream(file);
    if (!Output.showsProgress() || Files.size(file) < LONG_LOAD_BYTES) {
      return bytes;
    }
    return ProgressBar.wrap(
        bytes,
        new ProgressBarBuilder()
            .setTaskName(name)
            .setInitialMax(Files.size(file))
            .setUnit(" MiB", 1 << 20)
            .clearDisplayOnFinish());
  }

  static String readText(String name) throws IOException {
    try (InputStream bytes = open(name)) {
      return Texts.decode(bytes.readAllBytes());
    } catch (SqlibException e) {
      throw e.detail().startsWith(name) ? e : at(name, e);
    }
  }

  static QueryFile readQuery(String name) throws IOException {
    return query(name, readText(name));
  }

  /** With the prefixes of the library folder that it is in. */
  static QueryFile query(String name, String text) throws IOException {
    Map<String, String> prefixes =
        name.equals(STANDARD) ? Map.of() : QueryFile.libraryPrefixes(Path.of(name));
    try {
      return QueryFile.of(text, prefixes);
    } catch (SqlibException e) {
      throw at(name, e);
    }
  }

  /** The format is known by the extension; standard input is Turtle. */
  static void readRdf(String name, StreamRDF sink) {
    Optional<RdfFormat> format =
        name.equals(STANDARD) ? Optional.of(RdfFormat.TURTLE) : RdfFormat.ofFileName(name);
    try (InputStream bytes = open(name)) {
      RdfReader.read(
          bytes,
          format.orElseThrow(
              () -> SqlibException.invalid("Name it .ttl, .nt, .nq, .trig, .jsonld or .rdf.")),
          sink);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    } catch (SqlibException e) {
      throw e.detail().startsWith(name) ? e : at(name, e);
    }
  }

  /** The same error, led by {@code file:line:column}. */
  static SqlibException at(String name, SqlibException error) {
    return Texts.at(name.equals(STANDARD) ? "(standard input)" : name, error);
  }

  static String describe(IOException failure) {
    if (failure instanceof NoSuchFileException missing) {
      return missing.getFile() + ": no such file or folder";
    }
    if (failure instanceof AccessDeniedException denied) {
      return denied.getFile() + ": permission denied";
    }
    return failure.getMessage() == null ? failure.toString() : failure.getMessage();
  }
}
