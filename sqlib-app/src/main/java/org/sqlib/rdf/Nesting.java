package org.sqlib.rdf;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.StreamReadFeature;
import java.io.IOException;
import java.io.Reader;
import java.io.StringReader;
import java.io.UncheckedIOException;
import org.apache.commons.io.IOUtils;
import org.apache.jena.riot.system.ErrorHandler;
import org.apache.jena.riot.tokens.StringType;
import org.apache.jena.riot.tokens.Token;
import org.apache.jena.riot.tokens.TokenType;
import org.apache.jena.riot.tokens.Tokenizer;
import org.apache.jena.riot.tokens.TokenizerText;
import org.apache.jena.riot.tokens.TokenizerWrapper;
import org.apache.jena.vocabulary.XSD;
import org.jspecify.annotations.Nullable;
import org.sqlib.limits.Depths;
import org.sqlib.limits.Headroom;
import org.sqlib.spi.ErrorCode;
import org.sqlib.spi.SqlibException;

/** Refuses deep nesting at a fixed depth, well before a recursive parser runs out of stack. */
final class Nesting {
  private static final int MAX_DEPTH = Depths.RDF;
  private static final JsonFactory JSON =
      JsonFactory.builder().enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION).build();

  private Nesting() {}

  /** Jena makes its own XML parsers, which take a limit only from this property. */
  static void limitXml() {
    // A level of RDF is two elements: a node and its property.
    System.getProperties()
        .putIfAbsent("jdk.xml.maxElementDepth", String.valueOf(2 * MAX_DEPTH + 1));
  }

  static SqlibException tooDeep() {
    return new SqlibException(
        ErrorCode.TOO_LARGE,
        "The data nests more than %d levels deep. Give the inner nodes names, and list them apart."
            .formatted(MAX_DEPTH));
  }

  static Tokenizer tokens(Reader text, ErrorHandler errors) {
    return new TokenizerWrapper(TokenizerText.create().source(text).errorHandler(errors).build()) {
      private int depth;

      @Override
      public Token next() {
        Token token = super.next();
        switch (token.getType()) {
          case LBRACKET, LPAREN, LT2, L_TRIPLE, L_ANN -> depth++;
          case RBRACKET, RPAREN, GT2, R_TRIPLE, R_ANN -> depth--;
          case KEYWORD -> {
            if (depth > 0) {
              spellOutBoolean(token);
            }
          }
          default -> {}
        }
        if (depth > MAX_DEPTH) {
          throw tooDeep().with("line", token.getLine()).with("column", token.getColumn());
        }
        return token;
      }
    };
  }

  /** Jena refuses a bare true or false inside a triple term. */
  private static void spellOutBoolean(Token token) {
    if (token.getImage().equals("true") || token.getImage().equals("false")) {
      token.setSubToken1(
          new Token(TokenType.STRING, token.getImage()).setStringType(StringType.STRING2));
      token.setSubToken2(new Token(TokenType.IRI, XSD.xboolean.getURI()));
      token.setType(TokenType.LITERAL_DT);
    }
  }

  /** Also refuses a repeated key and a second document, which the JSON-LD parser would drop. */
  static Reader json(Reader text, ErrorHandler errors) {
    try {
      String document = IOUtils.toString(text);
      try (JsonParser parser = JSON.createParser(document)) {
        checkOneValue(parser, errors);
      } catch (JsonProcessingException invalid) {
        report(invalid.getOriginalMessage(), invalid.getLocation(), errors);
      }
      return new StringReader(document);
    } catch (IOException impossible) {
      throw new UncheckedIOException(impossible);
    }
  }

  private static void checkOneValue(JsonParser parser, ErrorHandler errors) throws IOException {
    int tokens = 0;
    while (parser.nextToken() != null && !parser.getParsingContext().inRoot()) {
      Headroom.checkTokens(++tokens);
      if (parser.getParsingContext().getNestingDepth() > MAX_DEPTH) {
        JsonLocation place = parser.currentTokenLocation();
        throw tooDeep()
            .with("line", (long) place.getLineNr())
            .with("column", (long) place.getColumnNr());
      }
    }
    if (parser.nextToken() != null) {
      report(
          "A second document follows. Put both in one array.",
          parser.currentTokenLocation(),
          errors);
    }
  }

  private static void report(String message, @Nullable JsonLocation place, ErrorHandler errors) {
    JsonLocation known = place == null ? JsonLocation.NA : place;
    errors.error(message, known.getLineNr(), known.getColumnNr());
  }
}
