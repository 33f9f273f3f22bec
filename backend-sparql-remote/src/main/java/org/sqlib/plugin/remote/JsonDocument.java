package org.sqlib.plugin.remote;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadFeature;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.apache.jena.graph.Node;
import org.apache.jena.graph.NodeFactory;
import org.apache.jena.sparql.core.Var;
import org.apache.jena.sparql.engine.binding.Binding;
import org.apache.jena.sparql.engine.binding.BindingBuilder;
import org.jspecify.annotations.Nullable;

/** Streams SPARQL Results JSON, to the last byte: anything after the document is an error. */
final class JsonDocument implements TableResults.Document {
  private static final JsonFactory JSON =
      JsonFactory.builder().disable(StreamReadFeature.AUTO_CLOSE_SOURCE).build();

  private final JsonParser json;
  private final Terms terms = new Terms();
  private final BindingBuilder row = Binding.builder();
  private boolean hasHead;
  private boolean inRows;
  private @Nullable Boolean truth;

  /** The query's own variables serve if the rows come before the head, as JSON allows. */
  JsonDocument(InputStream in, Supplier<List<Var>> projected) throws IOException {
    json = JSON.createParser(in);
    expect(JsonToken.START_OBJECT);
    inRows = readMembersUpToRows();
    if (!inRows && truth == null) {
      throw new IOException("it has neither results nor a boolean");
    }
    if (inRows && !hasHead) {
      projected.get().forEach(variable -> terms.declare(variable.getVarName()));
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
    if (inRows) {
      if (json.nextToken() != JsonToken.END_ARRAY) {
        return readRow();
      }
      inRows = false;
      if (skipTo("bindings") || readMembersUpToRows()) {
        throw new IOException("it has two sets of rows");
      }
    }
    if (json.nextToken() != null) {
      throw new IOException("more follows the end of the document");
    }
    return null;
  }

  @Override
  public void close() {
    try {
      json.close();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Reads the outermost object's members, and says whether it stopped at the rows. */
  private boolean readMembersUpToRows() throws IOException {
    for (String member; (member = json.nextFieldName()) != null; ) {
      switch (member) {
        case "head" -> readHead();
        case "boolean" -> truth = TableResults.parseTruth(nextText());
        case "error", "exception" -> throw new IOException("it reports an error");
        case "results" -> {
          expect(JsonToken.START_OBJECT);
          if (skipTo("bindings")) {
            expect(JsonToken.START_ARRAY);
            return true;
          }
        }
        default -> skipValue();
      }
    }
    return false;
  }

  private void readHead() throws IOException {
    if (json.nextToken() == JsonToken.VALUE_NULL) {
      return;
    }
    require(JsonToken.START_OBJECT);
    while (skipTo("vars")) {
      hasHead = true;
      expect(JsonToken.START_ARRAY);
      while (json.nextToken() != JsonToken.END_ARRAY) {
        require(JsonToken.VALUE_STRING);
        terms.declare(json.getText());
      }
    }
  }

  private Binding readRow() throws IOException {
    require(JsonToken.START_OBJECT);
    row.reset();
    for (String name; (name = json.nextFieldName()) != null; ) {
      row.add(terms.variable(name), readTerm(0));
    }
    return row.build();
  }

  private Node readTerm(int depth) throws IOException {
    expect(JsonToken.START_OBJECT);
    String type = "";
    String value = null;
    String language = null;
    String direction = null;
    String datatype = null;
    Node triple = null;
    for (String member; (member = json.nextFieldName()) != null; ) {
      switch (member) {
        case "type" -> type = nextText();
        case "value" -> {
          if (json.nextToken() == JsonToken.START_OBJECT) {
            triple = readTriple(depth + 1);
          } else {
            value = text();
          }
        }
        case "xml:lang", "lang" -> language = nextText();
        case "its:dir" -> direction = nextText();
        case "datatype" -> datatype = nextText();
        default -> skipValue();
      }
    }
    if (triple != null && type.equals("triple")) {
      return triple;
    }
    if (value == null) {
      throw new IOException("a term has no value");
    }
    return switch (type) {
      case "uri" -> NodeFactory.createURI(value);
      // Virtuoso kept "typed-literal" from a draft of the format.
      case "literal", "typed-literal" -> Terms.literal(value, language, direction, datatype);
      case "bnode" -> terms.blankNode(value);
      default -> throw new IOException("a term has the unknown type '" + type + "'");
    };
  }

  private Node readTriple(int depth) throws IOException {
    if (depth > Terms.MAX_TRIPLE_DEPTH) {
      throw new IOException("triple terms are nested too deeply");
    }
    Map<String, Node> parts = new HashMap<>();
    for (String part; (part = json.nextFieldName()) != null; ) {
      parts.put(part, readTerm(depth));
    }
    return Terms.triple(parts);
  }

  /** Moves to a member of the current object, or past the object's end. */
  private boolean skipTo(String wanted) throws IOException {
    for (String member; (member = json.nextFieldName()) != null; ) {
      if (member.equals(wanted)) {
        return true;
      }
      skipValue();
    }
    return false;
  }

  private void skipValue() throws IOException {
    json.nextToken();
    json.skipChildren();
  }

  private String nextText() throws IOException {
    json.nextToken();
    return text();
  }

  private String text() throws IOException {
    JsonToken token = json.currentToken();
    if (token == null || !token.isScalarValue() || token == JsonToken.VALUE_NULL) {
      throw new IOException("found " + token + " in place of a string");
    }
    return json.getText();
  }

  private void expect(JsonToken token) throws IOException {
    json.nextToken();
    require(token);
  }

  private void require(JsonToken token) throws IOException {
    if (json.currentToken() != token) {
      throw new IOException("found " + json.currentToken() + " in place of " + token);
    }
  }
}
