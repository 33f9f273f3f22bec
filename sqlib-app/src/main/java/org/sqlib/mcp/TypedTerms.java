package org.sqlib.mcp;

import com.fasterxml.jackson.core.JsonGenerator;
import java.io.IOException;
import java.util.Map;
import org.apache.jena.graph.Node;
import org.apache.jena.vocabulary.XSD;
import org.jspecify.annotations.Nullable;

/** Terms as SPARQL Results JSON has them, for programs that need each one exactly. */
record TypedTerms(Map<String, String> prefixes) implements Cells {
  @Override
  public void write(@Nullable Node term, JsonGenerator out) throws IOException {
    if (term == null) {
      out.writeNull();
      return;
    }
    out.writeStartObject();
    if (term.isTripleTerm()) {
      out.writeStringField("type", "triple");
      out.writeObjectFieldStart("value");
      writeField("subject", term.getTriple().getSubject(), out);
      writeField("predicate", term.getTriple().getPredicate(), out);
      writeField("object", term.getTriple().getObject(), out);
      out.writeEndObject();
    } else if (term.isLiteral()) {
      writeLiteral(term, out);
    } else {
      out.writeStringField("type", term.isURI() ? "uri" : "bnode");
      out.writeStringField("value", term.isURI() ? term.getURI() : term.getBlankNodeLabel());
    }
    out.writeEndObject();
  }

  private void writeField(String name, Node term, JsonGenerator out) throws IOException {
    out.writeFieldName(name);
    write(term, out);
  }

  private static void writeLiteral(Node literal, JsonGenerator out) throws IOException {
    out.writeStringField("type", "literal");
    out.writeStringField("value", literal.getLiteralLexicalForm());
    if (!literal.getLiteralLanguage().isEmpty()) {
      out.writeStringField("xml:lang", literal.getLiteralLanguage());
      if (literal.getLiteralBaseDirection() != null) {
        out.writeStringField("its:dir", literal.getLiteralBaseDirection().direction());
      }
    } else if (!literal.getLiteralDatatypeURI().equals(XSD.xstring.getURI())) {
      out.writeStringField("datatype", literal.getLiteralDatatypeURI());
    }
  }
}
