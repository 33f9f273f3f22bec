package org.sqlib.bench;

import java.io.IOException;
import java.io.OutputStream;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import org.apache.jena.riot.RDFFormat;
import org.apache.jena.riot.RDFParser;
import org.apache.jena.riot.system.StreamRDF;
import org.apache.jena.riot.system.StreamRDFWriter;
import org.apache.jena.vocabulary.XSD;

/** Made-up people with ten triples each, a hundred to a city, in a tree of managers. */
final class People {
  static final String NS = "http://example.org/bench/";
  static final int TRIPLES_EACH = 10;

  private static final String TYPE = "http://www.w3.org/1999/02/22-rdf-syntax-ns#type";

  private People() {}

  /** As Turtle if the file's name says so. */
  static void write(Path file, int count) throws IOException {
    if (file.toString().endsWith(".nt")) {
      writeLines(file, count);
      return;
    }
    Path lines = file.resolveSibling("lines.nt");
    writeLines(lines, count);
    try (OutputStream out = Files.newOutputStream(file)) {
      StreamRDF turtle = StreamRDFWriter.getWriterStream(out, RDFFormat.TURTLE_BLOCKS);
      turtle.prefix("", NS);
      turtle.prefix("person", NS + "person/");
      turtle.prefix("city", NS + "city/");
      turtle.prefix("xsd", XSD.NS);
      RDFParser.source(lines).checking(false).parse(turtle);
    }
  }

  private static void writeLines(Path file, int count) throws IOException {
    try (Writer out = Files.newBufferedWriter(file)) {
      for (long n = 0; n < count; n++) {
        String person = iri("person/" + n) + " ";
        out.write(person + "<" + TYPE + "> " + iri("Person") + " .\n");
        String[] statements = {
          iri("name") + " \"Person " + n + "\"",
          iri("age") + typed(18 + n * 7 % 61, "integer"),
          iri(n % 3 == 0 ? "phone" : "email") + " \"contact-" + n + "\"",
          iri("city") + " " + iri("city/" + n % (count / 100)),
          iri("score") + typed(n * 31 % 1000 + ".5", "decimal"),
          iri("joined") + typed(LocalDate.ofEpochDay(15_000 + n % 3000), "date"),
          iri("knows") + " " + iri("person/" + (n * 31 + 1) % count),
          iri("knows") + " " + iri("person/" + (n * 31 + 2) % count),
          iri("manager") + " " + iri("person/" + n / 10),
        };
        for (String statement : statements) {
          out.write(person + statement + " .\n");
        }
      }
    }
  }

  private static String iri(String name) {
    return "<" + NS + name + ">";
  }

  private static String typed(Object value, String type) {
    return " \"" + value + "\"^^<http://www.w3.org/2001/XMLSchema#" + type + ">";
  }
}
