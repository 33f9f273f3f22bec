package org.sqlib.bundle;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.sqlib.json.Json;
import org.sqlib.query.QueryKind;
import org.sqlib.sparql.SparqlTemplate;
import org.sqlib.spi.SqlibException;

/** A query outside a server, with the prefixes that it may use undeclared. */
public record QueryFile(QueryKind.Text text, Map<String, String> prefixes) {
  record Prefixes(@Nullable Map<String, String> prefixes) {}

  /** The content's own prefixes override the library's. */
  static QueryFile of(ObjectNode content, Map<String, String> libraryPrefixes) {
    Map<String, String> prefixes = new LinkedHashMap<>(libraryPrefixes);
    prefixes.putAll(prefixesIn(content));
    ObjectNode text = content.deepCopy().without(Portable.PREFIXES);
    return new QueryFile(Json.bind(text, QueryKind.Text.class), prefixes);
  }

  /** A file on its own. Its header stays in the text, so that lines count as in the file. */
  public static QueryFile of(String file, Map<String, String> libraryPrefixes) {
    ObjectNode content =
        Header.split(file).metadata().retain(List.of(Portable.PREFIXES, "vendorSyntax", "tool"));
    return of(content.put("queryString", file), libraryPrefixes);
  }

  public SparqlTemplate template() {
    return text.vendorSyntax() == null
        ? SparqlTemplate.parse(text.queryString(), prefixes)
        : SparqlTemplate.parseVendor(text.queryString(), prefixes);
  }

  /** Those of the nearest library folder that the file is in. */
  public static Map<String, String> libraryPrefixes(Path file) throws IOException {
    Path folder = file.toAbsolutePath().normalize().getParent();
    for (; folder != null; folder = folder.getParent()) {
      if (Folder.isLibrary(folder)) {
        Path library = folder.resolve(Folder.LIBRARY_FILE);
        try {
          return prefixesIn(LibraryFile.read(Texts.decode(Files.readAllBytes(library))));
        } catch (SqlibException e) {
          throw Texts.at(library.toString(), e);
        }
      }
    }
    return Map.of();
  }

  static Map<String, String> prefixesIn(ObjectNode json) {
    ObjectNode only = Json.object().set(Portable.PREFIXES, json.get(Portable.PREFIXES));
    Map<String, String> prefixes = Json.bind(only, Prefixes.class).prefixes();
    return prefixes == null ? Map.of() : prefixes;
  }
}
