package org.sqlib.plugin.remote;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStreamReader;
import java.io.Reader;
import java.io.UncheckedIOException;
import java.net.URI;
import java.util.Iterator;
import java.util.function.LongConsumer;
import org.apache.jena.atlas.iterator.IteratorCloseable;
import org.apache.jena.graph.Node;
import org.apache.jena.graph.NodeFactory;
import org.apache.jena.graph.Triple;
import org.apache.jena.irix.IRIxResolver;
import org.apache.jena.riot.Lang;
import org.apache.jena.riot.RDFParser;
import org.apache.jena.riot.RDFParserBuilder;
import org.apache.jena.riot.lang.LangNTriples;
import org.apache.jena.riot.system.AsyncParser;
import org.apache.jena.riot.system.ErrorHandler;
import org.apache.jena.riot.system.ErrorHandlerFactory;
import org.apache.jena.riot.system.ParserProfile;
import org.apache.jena.riot.system.ParserProfileWrapper;
import org.apache.jena.riot.system.RiotLib;
import org.apache.jena.riot.tokens.Token;
import org.apache.jena.riot.tokens.TokenizerText;
import org.apache.jena.sparql.core.Quad;
import org.jspecify.annotations.Nullable;
import org.sqlib.spi.QueryResult;

/** Reads the answer to CONSTRUCT or DESCRIBE. */
final class GraphResults {
  static final String ACCEPT =
      "application/n-triples, text/turtle;q=0.8, application/rdf+xml;q=0.5";

  /** Warnings are about the store's data, which is passed on as it is. */
  private static final ErrorHandler ERRORS = ErrorHandlerFactory.errorHandlerExceptionOnError();

  private final Reply reply;
  private final LongConsumer checkCount;
  private long count;

  private GraphResults(Reply reply, LongConsumer checkCount) {
    this.reply = reply;
    this.checkCount = checkCount;
  }

  /** {@code checkCount} is given the number of triples at the end, and may still refuse them. */
  static QueryResult read(Reply reply, URI url, LongConsumer checkCount) {
    GraphResults results = new GraphResults(reply, checkCount);
    return switch (reply.mediaType()) {
      case "application/n-triples", "text/plain" -> results.of(byLine(reply), reply::close);
      case "text/turtle", "application/x-turtle" -> results.onAThread(url, turtle(reply));
      case "application/rdf+xml" ->
          results.onAThread(url, RDFParser.source(reply.body()).forceLang(Lang.RDFXML));
      default -> throw reply.unexpectedType("N-Triples, Turtle or RDF/XML");
    };
  }

  private static Iterator<Triple> byLine(Reply reply) {
    IRIxResolver asWritten = IRIxResolver.create().noBase().allowRelative(true).build();
    ParserProfile profile =
        new ParserProfileWrapper(
            RiotLib.createParserProfile(RiotLib.factoryRDF(), ERRORS, asWritten, false)) {
          /** Skips checking and resolving each IRI, which is most of the parser's time. */
          @Override
          public Node create(Node scope, Token token) {
            return token.isIRI()
                ? NodeFactory.createURI(token.getImage())
                : super.create(scope, token);
          }
        };
    return new LangNTriples(
        TokenizerText.create().source(strictUtf8(reply)).errorHandler(ERRORS).build(),
        profile,
        null);
  }

  /** Only in strict mode does Jena insist on the final dot, which a cut document lacks. */
  @SuppressWarnings("deprecation") // A Reader is the one way to choose how bytes are decoded.
  private static RDFParserBuilder turtle(Reply reply) {
    return RDFParser.create().source(strictUtf8(reply)).forceLang(Lang.TURTLE).strict(true);
  }

  /** These parsers push their triples, so a bounded queue stands between them and the caller. */
  private QueryResult onAThread(URI url, RDFParserBuilder parser) {
    IteratorCloseable<Triple> triples =
        AsyncParser.of(parser.base(url.toString()).checking(false).errorHandler(ERRORS))
            .setChunkSize(500)
            .setQueueSize(4)
            .setDaemonMode(true)
            .asyncParseTriples();
    return of(
        triples,
        () -> {
          reply.close();
          triples.close();
        });
  }

  private QueryResult of(Iterator<Triple> triples, Runnable close) {
    return new QueryResult.Quads(new ReplyIterator<>(reply, () -> next(triples)), close);
  }

  private @Nullable Quad next(Iterator<Triple> triples) {
    if (!triples.hasNext()) {
      checkCount.accept(count);
      return null;
    }
    count++;
    return Quad.create(Quad.defaultGraphIRI, triples.next());
  }

  /** Jena's own decoder replaces damaged bytes, and it takes an IOException for the end. */
  private static Reader strictUtf8(Reply reply) {
    return new InputStreamReader(reply.body(), UTF_8.newDecoder()) {
      @Override
      public int read(char[] buffer, int offset, int length) {
        try {
          return super.read(buffer, offset, length);
        } catch (IOException e) {
          throw new UncheckedIOException(e);
        }
      }
    };
  }
}
