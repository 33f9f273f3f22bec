package org.sqlib.rdf;

import java.io.IOException;
import java.io.Reader;
import java.io.StringReader;
import java.io.StringWriter;
import javax.xml.parsers.ParserConfigurationException;
import org.apache.commons.io.input.SequenceReader;
import org.apache.commons.io.input.TeeReader;
import org.apache.jena.util.JenaXMLInput;
import org.jspecify.annotations.Nullable;
import org.sqlib.spi.ErrorCode;
import org.sqlib.spi.SqlibException;
import org.xml.sax.Attributes;
import org.xml.sax.InputSource;
import org.xml.sax.SAXException;
import org.xml.sax.XMLReader;
import org.xml.sax.ext.DefaultHandler2;

/** Refuses external entities. Jena does not fetch them, but it reads them as empty text. */
final class XmlProlog extends DefaultHandler2 {
  private XmlProlog() {}

  /** Checks what comes before the root element, and returns the whole document. */
  static Reader selfContained(Reader document) {
    StringWriter seen = new StringWriter();
    try {
      XMLReader parser = JenaXMLInput.createXMLReader();
      XmlProlog prolog = new XmlProlog();
      parser.setContentHandler(prolog);
      parser.setErrorHandler(prolog);
      parser.setProperty("http://xml.org/sax/properties/lexical-handler", prolog);
      parser.setProperty("http://xml.org/sax/properties/declaration-handler", prolog);
      parser.parse(new InputSource(new TeeReader(document, seen)));
    } catch (SAXException endOfProlog) {
      // Or a syntax error, which the real parser meets again and reports.
    } catch (IOException | ParserConfigurationException unexpected) {
      throw new IllegalStateException(unexpected);
    }
    return new SequenceReader(new StringReader(seen.toString()), document);
  }

  @Override
  public void startDTD(String name, @Nullable String publicId, @Nullable String systemId) {
    if (systemId != null) {
      throw refusal("DTD");
    }
  }

  @Override
  public void externalEntityDecl(String name, @Nullable String publicId, String systemId) {
    throw refusal("entity \"" + name + "\"");
  }

  @Override
  public void startElement(String uri, String localName, String name, Attributes attributes)
      throws SAXException {
    throw new SAXException("The prolog has ended");
  }

  private static SqlibException refusal(String what) {
    return new SqlibException(
        ErrorCode.UNSUPPORTED,
        "The external " + what + " is not fetched. Put its text in the document.");
  }
}
