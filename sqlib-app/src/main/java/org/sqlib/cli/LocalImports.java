package org.sqlib.cli;

import java.io.IOException;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.sqlib.spi.SqlibException;
import org.sqlib.srl.analysis.Imports;
import org.sqlib.srl.analysis.Source;

/** Resolves IMPORTS to files on this machine, relative to the importing file. */
final class LocalImports implements Imports {
  /** The file that a command line names. */
  static Source root(String name) throws IOException {
    String text = Inputs.readText(name);
    Path file = Path.of(name);
    return new Source(uri(Files.isRegularFile(file) ? file.toRealPath() : file), null, text);
  }

  @Override
  public List<Source> resolve(String iri, Source importer) {
    try {
      URI target = URI.create(importer.id()).resolve(new URI(iri));
      if (!"file".equals(target.getScheme())
          || target.getAuthority() != null
          || target.getPath() == null) {
        throw SqlibException.invalid(
            "Only local files can be imported. Download it, and name the copy.");
      }
      Path file = Path.of(target.getPath()).toRealPath();
      if (!Files.isRegularFile(file)) {
        throw SqlibException.invalid("It is not a file.");
      }
      String name = Path.of("").toRealPath().relativize(file).toString();
      return List.of(new Source(uri(file), name, Inputs.readText(file.toString())));
    } catch (IOException e) {
      throw SqlibException.invalid(Inputs.describe(e));
    } catch (URISyntaxException | IllegalArgumentException e) {
      throw SqlibException.invalid("It does not name a file: " + e.getMessage());
    }
  }

  private static String uri(Path file) {
    return file.toUri().toString();
  }
}
