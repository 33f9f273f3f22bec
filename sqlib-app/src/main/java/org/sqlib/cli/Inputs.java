package org.sqlib.cli;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import me.tongfei.progressbar.ProgressBar;
import me.tongfei.progressbar.ProgressBarBuilder;
import org.sqlib.bundle.Texts;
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
