package org.sqlib.plugin.remote;

import java.io.IOException;
import java.io.InputStream;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import javax.xml.XMLConstants;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;
import org.apache.jena.graph.Node;
import org.apache.jena.graph.NodeFactory;
import org.apache.jena.sparql.core.Var;
import org.apache.jena.sparql.engine.binding.Binding;
import org.apache.jena.sparql.engine.binding.BindingBuilder;
import org.jspecify.annotations.Nullable;

/** Streams SPARQL Results XML, to the last byte, for servers that have no JSON. */
final class XmlDocument implements TableResults.Document {
  private static final String ITS = "http://www.w3.org/2005/11/its";

  private final XMLStreamReader xml;
  private final Terms terms = new Terms();
  private @Nullable Boolean truth;

  XmlDocument(InputStream in) throws IOException {
    XMLInputFactory factory = XMLInputFactory.newDefaultFactory();
    factory.setProperty(XMLInputFactory.SUPPORT_DTD, false);
    try {
      xml = factory.createXMLStreamReader(in);
      enter("sparql");
      enter("head");
      while (hasChild()) {
        if (xml.getLocalName().equals("variable")) {
          terms.declare(name());
        }
        leave();
      }
      if (hasChild() && xml.getLocalName().equals("boolean")) {
        truth = TableResults.parseTruth(xml.getElementText());
      } else {
        xml.require(XMLStreamConstants.START_ELEMENT, null, "results");
      }
    } catch (XMLStreamException e) {
      throw new IOException(e);
    }
  }

  @Override
  public @Nullable Boolean truth() {
    return truth;
  }

  @Override
  public List<Var> variables() {
    return terms.variables();
  }

  @Override
  public @Nullable Binding next() throws IOException {
    try {
      if (truth == null && hasChild()) {
        return readRow();
      }
      leave();
      while (xml.hasNext()) {
        xml.next();
      }
      return null;
    } catch (XMLStreamException e) {
      throw new IOException(e);
    }
  }

  /** The reader holds nothing but memory. */
  @Override
  public void close() {}

  private Binding readRow() throws XMLStreamException, IOException {
    xml.require(XMLStreamConstants.START_ELEMENT, null, "result");
    BindingBuilder row = Binding.builder();
    while (hasChild()) {
      row.add(terms.variable(name()), readOnlyChild(0));
    }
    return row.build();
  }

  private Node readOnlyChild(int depth) throws XMLStreamException, IOException {
    if (depth > Terms.MAX_TRIPLE_DEPTH || !hasChild()) {
      throw new IOException("a term is missing, or nested too deeply");
    }
    Node term =
        switch (xml.getLocalName()) {
          case "uri" -> NodeFactory.createURI(xml.getElementText());
          case "bnode" -> terms.blankNode(xml.getElementText());
          case "literal" -> readLiteral();
          case "triple" -> readTriple(depth + 1);
          default -> throw new IOException("<" + xml.getLocalName() + "> is not a term");
        };
    leave();
    return term;
  }

  private Node readLiteral() throws XMLStreamException {
    String language = xml.getAttributeValue(XMLConstants.XML_NS_URI, "lang");
    String direction = xml.getAttributeValue(ITS, "dir");
    String datatype = xml.getAttributeValue(null, "datatype");
    return Terms.literal(xml.getElementText(), language, direction, datatype);
  }

  private Node readTriple(int depth) throws XMLStreamException, IOException {
    Map<String, Node> parts = new HashMap<>();
    while (hasChild()) {
      parts.put(xml.getLocalName(), readOnlyChild(depth));
    }
    return Terms.triple(parts);
  }

  private String name() throws IOException {
    String name = xml.getAttributeValue(null, "name");
    if (name == null) {
      throw new IOException("<" + xml.getLocalName() + "> has no name");
    }
    return name;
  }

  private boolean hasChild() throws XMLStreamException {
    return xml.nextTag() == XMLStreamConstants.START_ELEMENT;
  }

  private void enter(String element) throws XMLStreamException {
    xml.nextTag();
    xml.require(XMLStreamConstants.START_ELEMENT, null, element);
  }

  private void leave() throws XMLStreamException {
    xml.nextTag();
    xml.require(XMLStreamConstants.END_ELEMENT, null, null);
  }
}
