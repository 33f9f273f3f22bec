package org.sqlib.spi.kit;

import static org.junit.jupiter.api.Assertions.fail;
import static org.junit.jupiter.api.Assumptions.abort;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Optional;

/** What a test needs from outside the checkout. Without it the test skips, but in CI it fails. */
public final class Prerequisites {
  private Prerequisites() {}

  public static Path checkout() {
    return Path.of(System.getProperty("sqlib.checkout", "..")).toAbsolutePath().normalize();
  }

  /** A file or folder of public test data, kept beside the checkout. */
  public static Path sharedData(String name) {
    Path path = checkout().resolveSibling("shared").resolve("data").resolve(name);
    require(Files.exists(path), "../shared/data/" + name + " is not there");
    return path;
  }

  /** A program on the PATH. */
  public static Path program(String name) {
    Optional<Path> found =
        Arrays.stream(System.getenv("PATH").split(File.pathSeparator))
            .map(folder -> Path.of(folder, name))
            .filter(Files::isExecutable)
            .findFirst();
    require(found.isPresent(), name + " is not on the PATH");
    return found.orElseThrow();
  }

  public static void require(boolean met, String whatIsMissing) {
    if (met) {
      return;
    }
    if (Boolean.parseBoolean(System.getenv("CI"))) {
      fail("CI must run every test, but " + whatIsMissing);
    }
    abort("Skipped: " + whatIsMissing);
  }
}
