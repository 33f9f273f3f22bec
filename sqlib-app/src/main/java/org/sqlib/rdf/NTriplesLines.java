package org.sqlib.rdf;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.regex.Pattern;
import org.apache.commons.io.input.CircularInputStream;
import org.apache.commons.io.input.CloseShieldInputStream;
import org.apache.jena.datatypes.RDFDatatype;
import org.apache.jena.datatypes.TypeMapper;
import org.apache.jena.graph.Node;
import org.apache.jena.graph.NodeFactory;
import org.apache.jena.graph.Triple;
import org.apache.jena.riot.system.ErrorHandlerFactory;
import org.apache.jena.riot.system.ParserProfile;
import org.apache.jena.riot.system.StreamRDF;
import org.apache.jena.riot.system.StreamRDFWrapper;
import org.apache.jena.riot.tokens.Token;
import org.apache.jena.riot.tokens.TokenType;
import org.apache.jena.riot.tokens.Tokenizer;
import org.apache.jena.riot.tokens.TokenizerText;
import org.apache.jena.vocabulary.XSD;
import org.jspecify.annotations.Nullable;

/**
 * Reads the ordinary lines of N-Triples several times as fast as Jena, by recognising the bytes of
 * terms that it has just seen. It judges nothing: from the first line that is not three terms and a
 * full stop, the text is left to Jena's parser.
 */
final class NTriplesLines {
  private static final int BUFFER_BYTES = 1 << 16;
  private static final int CACHED_TERMS = 1 << 14;
  private static final Pattern PLAIN_LANGUAGE = Pattern.compile("@[a-z]{2,3}");
  private static final boolean[] PLAIN = new boolean[256];

  static {
    "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-._~:/?#@!$&'()*+,;=%"
        .chars()
        .forEach(character -> PLAIN[character] = true);
  }

  private final InputStream input;
  private final ParserProfile profile;
  private final StreamRDF sink;
  private final byte[] buffer = new byte[BUFFER_BYTES];
  private final byte[][] cachedBytes = new byte[CACHED_TERMS][];
  private final Node[] cachedTerms = new Node[CACHED_TERMS];
  private int lineStart;
  private int at;
  private int end;
  private long lines;
  private String latestSuffix = "";
  private @Nullable RDFDatatype latestDatatype;

  private NTriplesLines(InputStream input, ParserProfile profile, StreamRDF sink) {
    this.input = input;
    this.profile = profile;
    this.sink = sink;
  }

  /**
   * Reads as far as it can.
   *
   * @param parser gets the rest, after an empty line for each one read, which keeps line numbers
   */
  static void read(
      InputStream input,
      ParserProfile profile,
      StreamRDF sink,
      BiConsumer<InputStream, StreamRDF> parser) {
    sink.start();
    NTriplesLines reader = new NTriplesLines(input, profile, sink);
    try {
      reader.readLines();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    InputStream rest =
        new SequenceInputStream(
            Collections.enumeration(
                List.of(
                    new CircularInputStream(new byte[] {'\n'}, reader.lines),
                    new ByteArrayInputStream(
                        reader.buffer, reader.lineStart, reader.end - reader.lineStart),
                    CloseShieldInputStream.wrap(input))));
    parser.accept(
        rest,
        new StreamRDFWrapper(sink) {
          @Override
          public void start() {}
        });
  }

  private void readLines() throws IOException {
    while (true) {
      end -= lineStart;
      System.arraycopy(buffer, lineStart, buffer, 0, end);
      lineStart = 0;
      end += input.readNBytes(buffer, end, buffer.length - end);
      int lastLineEnd = end;
      while (lastLineEnd > 0 && buffer[lastLineEnd - 1] != '\n') {
        lastLineEnd--;
      }
      if (lastLineEnd == 0) {
        return;
      }
      // A line feed lies ahead of every scan, so none needs another bound.
      for (at = 0; at < lastLineEnd; lineStart = at, lines++) {
        if (!readLine()) {
          return;
        }
      }
    }
  }

  private boolean readLine() {
    if (acceptLineEnd()) {
      return true;
    }
    Node subject = term();
    Node predicate = subject == null || subject.isLiteral() ? null : term();
    Node object = predicate == null || !predicate.isURI() ? null : term();
    if (object == null || buffer[at++] != '.' || !acceptLineEnd()) {
      return false;
    }
    sink.triple(Triple.create(subject, predicate, object));
    return true;
  }

  /** Also takes a comment, if it is ASCII. */
  private boolean acceptLineEnd() {
    if (buffer[at] == '#') {
      while (buffer[at] >= ' ') {
        at++;
      }
    }
    at += buffer[at] == '\r' ? 1 : 0;
    boolean found = buffer[at] == '\n';
    at += found ? 1 : 0;
    return found;
  }

  /** Reads a term and the space after it; null if there is no such thing. */
  private @Nullable Node term() {
    byte[] bytes = buffer;
    int start = at;
    int next = start;
    int hash = 0;
    if (bytes[next] == '"') {
      for (next++; bytes[next] != '"' && bytes[next] != '\n'; next++) {
        next += bytes[next] == '\\' && bytes[next + 1] != '\n' ? 1 : 0;
        hash = 31 * hash + bytes[next];
      }
    }
    for (; (bytes[next] & 0xff) > ' '; next++) {
      hash = 31 * hash + bytes[next];
    }
    if (next == start || (bytes[next] != ' ' && bytes[next] != '\t')) {
      return null;
    }
    at = next + 1;
    int place = (hash ^ hash >>> 12) & (CACHED_TERMS - 1);
    byte[] cached = cachedBytes[place];
    if (cached != null && Arrays.equals(cached, 0, cached.length, bytes, start, next)) {
      return cachedTerms[place];
    }
    String text = new String(bytes, start, next - start, UTF_8);
    Node plain = text.startsWith("\"") ? plainLiteral(text) : plainIri(text);
    Node term = plain == null ? parse(text) : plain;
    if (term != null) {
      cachedBytes[place] = Arrays.copyOfRange(bytes, start, next);
      cachedTerms[place] = term;
    }
    return term;
  }

  private static @Nullable Node plainIri(String text) {
    String iri =
        text.startsWith("<") && text.endsWith(">") ? text.substring(1, text.length() - 1) : "";
    return isPlainIri(iri) ? NodeFactory.createURI(iri) : null;
  }

  /** A literal without escapes, whose datatype or language is as plain. */
  private @Nullable Node plainLiteral(String text) {
    int close = 1;
    for (; close < text.length() && text.charAt(close) != '"'; close++) {
      char character = text.charAt(close);
      if (character < ' ' || character == '\\' || character >= '\ufffd') {
        return null;
      }
    }
    if (close == text.length()) {
      return null;
    }
    String content = text.substring(1, close);
    String suffix = text.substring(close + 1);
    if (suffix.isEmpty()) {
      return NodeFactory.createLiteralString(content);
    }
    if (PLAIN_LANGUAGE.matcher(suffix).matches()) {
      return NodeFactory.createLiteralLang(content, suffix.substring(1));
    }
    if (!suffix.equals(latestSuffix)) {
      Node datatype = suffix.startsWith("^^") ? plainIri(suffix.substring(2)) : null;
      latestDatatype =
          datatype == null || !datatype.getURI().startsWith(XSD.NS)
              ? null
              : TypeMapper.getInstance().getTypeByName(datatype.getURI());
      latestSuffix = suffix;
    }
    return latestDatatype == null ? null : NodeFactory.createLiteralDT(content, latestDatatype);
  }

  /** Whether resolving the IRI, which is most of Jena's time, would leave it as it is. */
  static boolean isPlainIri(String text) {
    if (!(text.startsWith("http://") || text.startsWith("https://") || text.startsWith("urn:"))) {
      return false;
    }
    for (int index = 1; index < text.length(); index++) {
      char character = text.charAt(index);
      if (character >= PLAIN.length
          || !PLAIN[character]
          || (character == '.' && text.charAt(index - 1) == '/')) {
        return false;
      }
    }
    return true;
  }

  private @Nullable Node parse(String text) {
    // The replacement character may stand for bytes that are not UTF-8.
    if ("<\"_".indexOf(text.charAt(0)) < 0
        || text.startsWith("\"\"\"")
        || text.indexOf('\ufffd') >= 0) {
      return null;
    }
    try {
      // The full stop shows that the term ends where it seemed to, and not at a comment.
      Tokenizer tokens =
          TokenizerText.create()
              .fromString(text + " .")
              .errorHandler(ErrorHandlerFactory.errorHandlerExceptions())
              .build();
      Token token = tokens.next();
      Token datatype = token.getSubToken2();
      boolean isOneTerm = tokens.hasNext() && tokens.next().getColumn() == text.length() + 2;
      return isOneTerm && token.isNode() && (datatype == null || datatype.hasType(TokenType.IRI))
          ? profile.create(null, token)
          : null;
    } catch (RuntimeException e) {
      return null;
    }
  }
}
