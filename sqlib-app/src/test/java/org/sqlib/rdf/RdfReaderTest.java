package org.sqlib.rdf;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.sqlib.spi.kit.Kit.assertFails;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.io.UncheckedIOException;
import java.util.List;
import org.apache.commons.io.input.BrokenInputStream;
import org.apache.jena.graph.Triple;
import org.apache.jena.riot.system.StreamRDFBase;
import org.apache.jena.riot.system.StreamRDFLib;
import org.apache.jena.sparql.core.DatasetGraph;
import org.apache.jena.sparql.core.DatasetGraphFactory;
import org.apache.jena.sparql.sse.SSE;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.sqlib.spi.ErrorCode;
import org.sqlib.spi.SqlibException;

class RdfReaderTest {
  private static final String XML =
      """
      <rdf:RDF xmlns:rdf='http://www.w3.org/1999/02/22-rdf-syntax-ns#' xmlns='urn:x:'>
      <rdf:Description rdf:about='s'><p>%s</p></rdf:Description></rdf:RDF>
      """;

  /** One triple, on the second line, whose subject is relative. */
  private static String sample(RdfFormat format, String value) {
    return switch (format) {
      case JSON_LD -> "{\"@id\": \"s\",\n\"urn:x:p\": \"" + value + "\"}\n";
      case RDF_XML -> XML.formatted(value);
      default -> "# sample\n<s> <urn:x:p> \"" + value + "\" .\n";
    };
  }

  private static List<Triple> read(InputStream input, RdfFormat format) {
    DatasetGraph data = DatasetGraphFactory.create();
    RdfReader.read(input, format, StreamRDFLib.dataset(data));
    return data.getDefaultGraph().find().toList();
  }

  private static List<Triple> read(String text, RdfFormat format) {
    return read(new ByteArrayInputStream(text.getBytes(UTF_8)), format);
  }

  @ParameterizedTest
  @EnumSource
  void aByteOrderMarkAndCrLfChangeNothing(RdfFormat format) {
    String value = "é" + Character.toString(0x1F400); // Its low surrogate is U+DC00.
    String windows = Character.toString(0xFEFF) + sample(format, value).replace("\n", "\r\n");
    assertThat(read(windows, format))
        .containsExactly(SSE.parseTriple("(<http://sqlib.invalid/s> <urn:x:p> '" + value + "')"));
  }

  @ParameterizedTest
  @EnumSource
  void saysWhereTheTextIsBroken(RdfFormat format) {
    var latin = new ByteArrayInputStream(sample(format, "é").getBytes(ISO_8859_1));
    SqlibException encoding = assertFails(ErrorCode.SYNTAX_ERROR, () -> read(latin, format));
    assertThat(encoding.detail()).contains("UTF-8");
    assertThat(encoding.fields()).containsEntry("line", 2L);
    assertThat(
            assertFails(ErrorCode.SYNTAX_ERROR, () -> read(sample(format, "\" <&"), format))
                .fields())
        .containsEntry("line", 2L)
        .containsKey("column");
  }

  @ParameterizedTest
  @EnumSource
  void failuresOfTheStreamAndTheSinkPassThrough(RdfFormat format) {
    byte[] text = sample(format, "a").getBytes(UTF_8);
    SqlibException full = new SqlibException(ErrorCode.TOO_LARGE, "Full.");
    var sink =
        new StreamRDFBase() {
          @Override
          public void triple(Triple triple) {
            throw full;
          }
        };
    assertThatThrownBy(() -> RdfReader.read(new ByteArrayInputStream(text), format, sink))
        .isSameAs(full);
    assertThatThrownBy(() -> read(endingIn(text, full), format)).isSameAs(full);
    assertThatThrownBy(() -> read(endingIn(text, new IOException()), format))
        .isInstanceOf(UncheckedIOException.class);
  }

  private static InputStream endingIn(byte[] text, Throwable failure) {
    return new SequenceInputStream(new ByteArrayInputStream(text), new BrokenInputStream(failure));
  }

  @Test
  void refusesDeepNestingOnly() {
    for (String open : List.of("[ <p> ", "( ", "<<( <s> <p> ", "<< <s> <p> ", "1 {| <p> ")) {
      assertFails(
          ErrorCode.TOO_LARGE, () -> read("<s> <p> " + open.repeat(50_000), RdfFormat.TURTLE));
    }
    assertFails(ErrorCode.TOO_LARGE, () -> read("[".repeat(50_000), RdfFormat.JSON_LD));
    assertThat(
            read("<s> <p> " + "[ <p> ".repeat(128) + "1" + "]".repeat(128) + ".", RdfFormat.TURTLE))
        .hasSize(129);
    assertThat(read("{\"urn:p\":".repeat(128) + "1" + "}".repeat(128), RdfFormat.JSON_LD))
        .hasSize(128);
  }

  @Test
  void refusesWhatWouldBeReadWithPartsMissing() {
    String json = sample(RdfFormat.JSON_LD, "a");
    assertFails(ErrorCode.SYNTAX_ERROR, () -> read(json + json, RdfFormat.JSON_LD));
    assertFails(
        ErrorCode.SYNTAX_ERROR, () -> read("{\"urn:p\": 1, \"urn:p\": 2}", RdfFormat.JSON_LD));
    assertFails(
        ErrorCode.UNSUPPORTED, () -> read("{\"@context\": \"urn:nothing\"}", RdfFormat.JSON_LD));
    assertFails(ErrorCode.SYNTAX_ERROR, () -> read("<s> <p> 1", RdfFormat.N_TRIPLES));
    String entity = "<!DOCTYPE r [<!ENTITY e %s>]>" + XML.formatted("&e;");
    assertFails(
        ErrorCode.UNSUPPORTED,
        () -> read(entity.formatted("SYSTEM 'urn:nothing'"), RdfFormat.RDF_XML));
    assertThat(read(entity.formatted("'a'"), RdfFormat.RDF_XML))
        .isEqualTo(read(json, RdfFormat.JSON_LD));
  }

  @Test
  void findsFormatsByMediaTypeAndFileName() {
    assertThat(RdfFormat.ofMediaType("Text/Turtle; charset=UTF-8")).isEqualTo(RdfFormat.TURTLE);
    assertThat(RdfFormat.ofFileName("DATA.NQ")).contains(RdfFormat.N_QUADS);
    assertThat(RdfFormat.ofFileName("data.csv")).isEmpty();
    assertFails(ErrorCode.UNSUPPORTED_MEDIA_TYPE, () -> RdfFormat.ofMediaType("text/csv"));
  }
}
