package org.sqlib.rdf;

import com.apicatalog.jsonld.JsonLdOptions;
import java.io.InputStream;
import java.io.Reader;
import java.io.UncheckedIOException;
import org.apache.jena.irix.IRIxResolver;
import org.apache.jena.riot.Lang;
import org.apache.jena.riot.lang.LangJSONLD11;
import org.apache.jena.riot.lang.LangNQuads;
import org.apache.jena.riot.lang.LangNTriples;
import org.apache.jena.riot.lang.LangTriG;
import org.apache.jena.riot.lang.LangTurtle;
import org.apache.jena.riot.lang.rdfxml.rrx.ReaderRDFXML_SAX;
import org.apache.jena.riot.system.ErrorHandler;
import org.apache.jena.riot.system.ErrorHandlerFactory;
import org.apache.jena.riot.system.FactoryRDF;
import org.apache.jena.riot.system.ParserProfile;
import org.apache.jena.riot.system.ParserProfileStd;
import org.apache.jena.riot.system.PrefixMapFactory;
import org.apache.jena.riot.system.RiotLib;
import org.apache.jena.riot.system.StreamRDF;
import org.apache.jena.sparql.util.Context;
import org.apache.jena.sys.JenaSystem;
import org.jspecify.annotations.Nullable;
import org.sqlib.limits.Headroom;
import org.sqlib.spi.BoundQuery;
import org.sqlib.spi.ErrorCode;
import org.sqlib.spi.SqlibException;

/** Parses RDF from a stream, and from nothing else: no file, remote context or external entity. */
public final class RdfReader {
  static {
    JenaSystem.init();
    Nesting.limitXml();
  }

  private static final String BASE = BoundQuery.DEFAULT_BASE;

  private final RdfFormat format;
  private final Utf8Text text;
  private final Errors errors = new Errors();

  private RdfReader(InputStream input, RdfFormat format) {
    this.format = format;
    this.text = new Utf8Text(input);
  }

  /**
   * Sends every statement to the sink, and leaves the stream open. What the stream or the sink
   * throws passes through, an {@code IOException} as an {@link UncheckedIOException}.
   *
   * @throws SqlibException if the text is not valid; the sink may have had part of it by then
   */
  public static void read(InputStream input, RdfFormat format, StreamRDF sink) {
    InputStream watched = Headroom.watch(input);
    if (format == RdfFormat.N_TRIPLES) {
      FactoryRDF nodes = RiotLib.factoryRDF();
      ParserProfile profile = profile(nodes, ErrorHandlerFactory.errorHandlerExceptions());
      NTriplesLines.read(
          watched, profile, sink, (rest, restSink) -> read(rest, format, nodes, restSink));
    } else {
      read(watched, format, RiotLib.factoryRDF(), sink);
    }
  }

  private static void read(InputStream input, RdfFormat format, FactoryRDF nodes, StreamRDF sink) {
    RdfReader reader = new RdfReader(input, format);
    CheckedSink checked = new CheckedSink(sink, reader.text::statementEnded);
    try {
      reader.parse(profile(nodes, reader.errors), checked);
    } catch (RuntimeException failure) {
      // Parsers wrap or reword what is thrown through them.
      reader.text.rethrowFailure();
      checked.rethrowFailure();
      throw reader.errors.explain(failure);
    } catch (StackOverflowError tooDeep) {
      throw Nesting.tooDeep();
    }
  }

  private static ParserProfile profile(FactoryRDF nodes, ErrorHandler errors) {
    return new ParserProfileStd(
        nodes,
        errors,
        IRIxResolver.create().base(BASE).build(),
        PrefixMapFactory.create(),
        new Context(),
        false,
        false) {
      @Override
      public String resolveIRI(String iri, long line, long column) {
        return NTriplesLines.isPlainIri(iri) ? iri : super.resolveIRI(iri, line, column);
      }
    };
  }

  private void parse(ParserProfile profile, StreamRDF sink) {
    switch (format) {
      case TURTLE -> new LangTurtle(Nesting.tokens(text, errors), profile, sink).parse();
      case TRIG -> new LangTriG(Nesting.tokens(text, errors), profile, sink).parse();
      case N_TRIPLES -> new LangNTriples(Nesting.tokens(text, errors), profile, sink).parse();
      case N_QUADS -> new LangNQuads(Nesting.tokens(text, errors), profile, sink).parse();
      case JSON_LD -> parseJsonLd(profile, sink);
      case RDF_XML -> {
        Reader xml = XmlProlog.selfContained(text);
        new ReaderRDFXML_SAX(profile).read(xml, BASE, null, sink, new Context());
      }
    }
  }

  private void parseJsonLd(ParserProfile profile, StreamRDF sink) {
    JsonLdOptions options =
        new JsonLdOptions(
            (url, unused) -> {
              throw errors.first(
                  new SqlibException(
                      ErrorCode.UNSUPPORTED,
                      "The JSON-LD context <" + url + "> is not fetched. Put it in the document."));
            });
    Context context = new Context().set(LangJSONLD11.JSONLD_OPTIONS, options);
    sink.start();
    new LangJSONLD11(Lang.JSONLD, profile, errors)
        .read(Nesting.json(text, errors), BASE, null, sink, context);
    sink.finish();
  }

  private final class Errors implements ErrorHandler {
    private @Nullable SqlibException first;

    @Override
    public void warning(String message, long line, long column) {
      // Odd but legal data, such as an ill-typed literal, is stored as it is.
    }

    @Override
    public void error(String message, long line, long column) {
      throw first(syntaxError(message, line, Math.max(1, column)));
    }

    @Override
    public void fatal(String message, long line, long column) {
      error(message, line, column);
    }

    SqlibException first(SqlibException error) {
      if (first == null) {
        first = error;
      }
      return first;
    }

    SqlibException explain(RuntimeException failure) {
      return first(
          failure instanceof SqlibException known
              ? known
              : syntaxError(String.valueOf(failure.getMessage()), -1, -1));
    }

    private SqlibException syntaxError(String message, long line, long column) {
      String detail = "This is not valid " + format.label();
      return line < 1
          ? new SqlibException(ErrorCode.SYNTAX_ERROR, detail + ": " + message)
          : SqlibException.syntax(
              "%s at line %d, column %d: %s".formatted(detail, line, column, message),
              line,
              column);
    }
  }
}
