package org.sqlib.testing;

import java.io.IOException;
import java.io.OutputStream;
import java.math.BigDecimal;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import javax.xml.stream.XMLOutputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamWriter;
import org.jspecify.annotations.Nullable;
import org.sqlib.testing.TestReport.Result;
import org.sqlib.testing.TestReport.Status;

/** A report in the form that CI servers read: a suite for each test. */
final class JUnitXml {
  private static final Pattern NOT_IN_XML =
      Pattern.compile("[\\x00-\\x08\\x0B\\x0C\\x0E-\\x1F\\uFFFE\\uFFFF]");

  private JUnitXml() {}

  static void write(TestReport report, OutputStream out) throws IOException {
    try {
      XMLStreamWriter xml =
          XMLOutputFactory.newDefaultFactory().createXMLStreamWriter(out, "UTF-8");
      xml.writeStartDocument("UTF-8", "1.0");
      startWithCounts(xml, "testsuites", report.cases());
      for (List<Result> suite :
          report.cases().stream()
              .collect(
                  Collectors.groupingBy(Result::testId, LinkedHashMap::new, Collectors.toList()))
              .values()) {
        startWithCounts(xml, "testsuite", suite);
        xml.writeAttribute("name", legal(suite.get(0).test()));
        for (Result result : suite) {
          writeCase(xml, result);
        }
        xml.writeEndElement();
      }
      xml.writeEndDocument();
      xml.close();
    } catch (XMLStreamException e) {
      throw new IOException(e);
    }
  }

  private static void startWithCounts(XMLStreamWriter xml, String element, List<Result> cases)
      throws XMLStreamException {
    xml.writeStartElement(element);
    xml.writeAttribute("tests", String.valueOf(cases.size()));
    xml.writeAttribute("failures", String.valueOf(TestReport.count(cases, Status.FAILED)));
    xml.writeAttribute("errors", String.valueOf(TestReport.count(cases, Status.ERROR)));
  }

  private static void writeCase(XMLStreamWriter xml, Result result) throws XMLStreamException {
    xml.writeStartElement("testcase");
    xml.writeAttribute("classname", legal(result.test()));
    xml.writeAttribute("name", legal(result.name()));
    xml.writeAttribute("time", BigDecimal.valueOf(result.millis(), 3).toPlainString());
    if (result.status() != Status.PASSED) {
      xml.writeStartElement(result.status() == Status.FAILED ? "failure" : "error");
      xml.writeAttribute("message", legal(Objects.requireNonNullElse(result.message(), "")));
      xml.writeCharacters(
          legal(lines("missing", result.missing()) + lines("unexpected", result.unexpected())));
      xml.writeEndElement();
    }
    xml.writeEndElement();
  }

  private static String lines(String label, @Nullable List<String> items) {
    return items == null
        ? ""
        : items.stream().map(item -> label + ": " + item + "\n").collect(Collectors.joining());
  }

  private static String legal(String text) {
    return NOT_IN_XML.matcher(text).replaceAll("?");
  }
}
