package org.sqlib.bundle;

import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.cfg.JsonNodeFeature;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.dataformat.yaml.YAMLFactory;
import com.fasterxml.jackson.dataformat.yaml.YAMLGenerator;
import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import com.fasterxml.jackson.dataformat.yaml.YAMLParser;
import java.io.IOException;
import java.io.UncheckedIOException;
import org.jspecify.annotations.Nullable;
import org.sqlib.json.Json;
import org.sqlib.spi.SqlibException;
import org.yaml.snakeyaml.error.MarkedYAMLException;

/** Metadata as YAML: one mapping, of plain values. */
final class Yaml {
  private static final YAMLMapper MAPPER =
      YAMLMapper.builder(
              YAMLFactory.builder()
                  .streamReadConstraints(
                      StreamReadConstraints.builder().maxNestingDepth(50).build())
                  .build())
          .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
          .enable(YAMLParser.Feature.PARSE_BOOLEAN_LIKE_WORDS_AS_STRINGS)
          .enable(YAMLParser.Feature.EMPTY_STRING_AS_NULL)
          .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
          .enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS)
          .disable(JsonNodeFeature.STRIP_TRAILING_BIGDECIMAL_ZEROES)
          .disable(YAMLGenerator.Feature.WRITE_DOC_START_MARKER)
          .disable(YAMLGenerator.Feature.SPLIT_LINES)
          .enable(YAMLGenerator.Feature.INDENT_ARRAYS_WITH_INDICATOR)
          .build();

  private Yaml() {}

  static ObjectNode read(String text) {
    try {
      refuseAliases(text);
      JsonNode tree = MAPPER.readTree(text);
      if (tree instanceof ObjectNode mapping) {
        return mapping;
      }
      if (tree.isMissingNode() || tree.isNull()) {
        return Json.object();
      }
      throw SqlibException.syntax("Write metadata as 'key: value' lines.", 1, 1);
    } catch (JsonProcessingException e) {
      if (e.getCause() instanceof MarkedYAMLException marked && marked.getProblemMark() != null) {
        throw SqlibException.syntax(
            "This is not valid YAML: " + marked.getProblem() + invisibleCause(text),
            marked.getProblemMark().getLine() + 1L,
            marked.getProblemMark().getColumn() + 1L);
      }
      throw error("This is not valid YAML: " + e.getOriginalMessage(), e.getLocation());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static String invisibleCause(String text) {
    if (text.contains("\r")) {
      return ". Save the file with LF or CRLF line ends.";
    }
    return text.contains("\u00A0") ? ". Replace the no-break spaces (U+00A0) with plain ones." : "";
  }

  /** Jackson would silently read an alias as its name. */
  private static void refuseAliases(String text) throws IOException {
    try (YAMLParser parser = MAPPER.getFactory().createParser(text)) {
      while (parser.nextToken() != null) {
        if (parser.isCurrentAlias()) {
          throw error("Write the value out: YAML aliases are not read.", parser.currentLocation());
        }
      }
    }
  }

  private static SqlibException error(String detail, @Nullable JsonLocation place) {
    return place == null
        ? SqlibException.invalid(detail)
        : SqlibException.syntax(detail, place.getLineNr(), place.getColumnNr());
  }

  /** Without quotes, unless that would change a value, as it would the string "1e3". */
  static String write(ObjectNode mapping) {
    try {
      String plain =
          MAPPER.writer().with(YAMLGenerator.Feature.MINIMIZE_QUOTES).writeValueAsString(mapping);
      return readsAs(plain, mapping) ? plain : MAPPER.writeValueAsString(mapping);
    } catch (JsonProcessingException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static boolean readsAs(String text, ObjectNode mapping) {
    try {
      return Json.write(read(text)).equals(Json.write(mapping));
    } catch (SqlibException e) {
      return false;
    }
  }
}
