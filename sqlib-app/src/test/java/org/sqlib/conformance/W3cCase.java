package org.sqlib.conformance;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.apache.jena.graph.Node;
import org.apache.jena.graph.NodeFactory;
import org.apache.jena.rdf.model.Model;
import org.apache.jena.rdf.model.RDFList;
import org.apache.jena.rdf.model.RDFNode;
import org.apache.jena.rdf.model.Resource;
import org.apache.jena.rdf.model.ResourceFactory;
import org.apache.jena.rdf.model.Statement;
import org.apache.jena.riot.RDFParser;
import org.apache.jena.riot.system.StreamRDFLib;
import org.apache.jena.sparql.core.DatasetGraph;
import org.apache.jena.sparql.core.DatasetGraphFactory;
import org.apache.jena.vocabulary.RDF;
import org.apache.jena.vocabulary.RDFS;
import org.sqlib.spi.BoundQuery;

/** An entry of a W3C manifest. Every file is named under sqlib's default base. */
record W3cCase(Path folder, Resource entry) {
  private static final String MF = "http://www.w3.org/2001/sw/DataAccess/tests/test-manifest#";
  private static final String QT = "http://www.w3.org/2001/sw/DataAccess/tests/test-query#";
  private static final String UT = "http://www.w3.org/2009/sparql/tests/test-update#";

  /** A data file, and the graph that it goes into or null. */
  record Data(Path file, String graph) {}

  static Stream<W3cCase> in(Path folder) {
    Model manifest = parser(folder.resolve("manifest.ttl")).toModel();
    return manifest.listObjectsOfProperty(manifest.createProperty(MF + "entries")).toList().stream()
        .flatMap(entries -> entries.as(RDFList.class).asJavaList().stream())
        .map(entry -> new W3cCase(folder, entry.asResource()));
  }

  static RDFParser parser(Path file) {
    return RDFParser.source(file)
        .base(BoundQuery.DEFAULT_BASE + file.getFileName())
        .checking(false)
        .build();
  }

  static String read(Path file) {
    try {
      return Files.readString(file);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  static DatasetGraph load(List<Data> files) {
    DatasetGraph dataset = DatasetGraphFactory.create();
    for (Data data : files) {
      var sink = StreamRDFLib.dataset(dataset);
      Node graph = data.graph == null ? null : NodeFactory.createURI(data.graph);
      parser(data.file)
          .parse(graph == null ? sink : StreamRDFLib.extendTriplesToQuads(graph, sink));
    }
    return dataset;
  }

  String name() {
    return folder.getParent().getFileName()
        + "/"
        + folder.getFileName()
        + "/"
        + entry.getURI().replaceFirst(".*[#/]", "");
  }

  String type() {
    return entry.getPropertyResourceValue(RDF.type).getLocalName();
  }

  boolean isUpdate() {
    return textFile().toString().endsWith(".ru");
  }

  String text() {
    return read(textFile());
  }

  private Path textFile() {
    Resource action = one(entry, MF + "action");
    return file(action.isAnon() ? one(action, QT + "query", UT + "request") : action);
  }

  List<Data> input() {
    return data(one(entry, MF + "action"));
  }

  List<Data> dataAfterwards() {
    return data(one(entry, MF + "result"));
  }

  Path result() {
    return file(one(entry, MF + "result"));
  }

  private List<Data> data(Resource holder) {
    List<Data> files = new ArrayList<>();
    all(holder, QT + "data", UT + "data").forEach(data -> files.add(new Data(file(data), null)));
    for (Resource named : all(holder, QT + "graphData", UT + "graphData")) {
      files.add(
          named.isAnon()
              ? new Data(file(one(named, UT + "graph")), named.getProperty(RDFS.label).getString())
              : new Data(file(named), named.getURI()));
    }
    return files;
  }

  private Path file(Resource resource) {
    return folder.resolve(resource.getURI().substring(BoundQuery.DEFAULT_BASE.length()));
  }

  private static Resource one(Resource subject, String... properties) {
    return all(subject, properties).get(0);
  }

  private static List<Resource> all(Resource subject, String... properties) {
    return Stream.of(properties)
        .flatMap(
            iri -> subject.listProperties(ResourceFactory.createProperty(iri)).toList().stream())
        .map(Statement::getObject)
        .map(RDFNode::asResource)
        .toList();
  }
}
