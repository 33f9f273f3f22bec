package org.sqlib.sparql;

import java.io.StringReader;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.jena.irix.IRIx;
import org.apache.jena.query.Query;
import org.apache.jena.query.QueryParseException;
import org.apache.jena.query.Syntax;
import org.apache.jena.sparql.core.Prologue;
import org.apache.jena.sparql.lang.SyntaxVarScope;
import org.apache.jena.sparql.lang.sparql_12.javacc.JavaCharStream;
import org.apache.jena.sparql.lang.sparql_12.javacc.ParseException;
import org.apache.jena.sparql.lang.sparql_12.javacc.SPARQLParser12;
import org.apache.jena.sparql.lang.sparql_12.javacc.SPARQLParser12TokenManager;
import org.apache.jena.sparql.modify.UpdateRequestSink;
import org.apache.jena.update.UpdateRequest;
import org.sqlib.spi.BoundQuery;
import org.sqlib.spi.ErrorCode;
import org.sqlib.spi.SqlibException;

/** Jena's parser, with its failures worded for an author. */
final class Parsed {
  private static final Pattern PLACE = Pattern.compile("(?i)line:? (\\d+),? col(?:umn)?:? (\\d+)");
  private static final Pattern EXPECTED = Pattern.compile("(?m)^\\s+(\\S+) \\.\\.\\.");
  private static final Pattern VARIABLE = Pattern.compile("\\?(\\w+)");
  private static final int MAX_EXPECTED = 8;

  private static final IRIx BASE = IRIx.create(BoundQuery.DEFAULT_BASE);
  private static final int SPARE_BUFFER = 64;
  private static final int LONG_UPDATE = 30_000;
  private static final long DEEP_STACK_BYTES = 256L << 20;

  private interface Production {
    void read(SPARQLParser12 parser) throws ParseException;
  }

  private Parsed() {}

  static Query query(String text, Map<String, String> prefixes) {
    return query(text, prefixes, SyntaxVarScope::check);
  }

  static Query query(String text, Map<String, String> prefixes, Consumer<Query> check) {
    Query query = withPrologue(new Query(), prefixes);
    query.setSyntax(Syntax.syntaxSPARQL_12);
    query.setStrict(true);
    parse(
        text,
        parser -> {
          parser.setQuery(query);
          parser.QueryUnit();
          check.accept(query);
        });
    return query;
  }

  static UpdateRequest update(String text, Map<String, String> prefixes) {
    if (text.length() < LONG_UPDATE) {
      return updateOnThisThread(text, prefixes);
    }
    // The grammar recurses once for each triple of INSERT DATA.
    Executor deep = task -> new Thread(null, task, "sqlib-parser", DEEP_STACK_BYTES).start();
    try {
      return CompletableFuture.supplyAsync(() -> updateOnThisThread(text, prefixes), deep).join();
    } catch (CompletionException e) {
      throw e.getCause() instanceof RuntimeException cause ? cause : e;
    }
  }

  private static UpdateRequest updateOnThisThread(String text, Map<String, String> prefixes) {
    UpdateRequest update = withPrologue(new UpdateRequest(), prefixes);
    parse(
        text,
        parser -> {
          parser.setUpdate(update, new UpdateRequestSink(update));
          parser.UpdateUnit();
        });
    return update;
  }

  private static <P extends Prologue> P withPrologue(P prologue, Map<String, String> prefixes) {
    prologue.setBase(BASE);
    prefixes.forEach(prologue::setPrefix);
    return prologue;
  }

  static SqlibException tooDeep() {
    return new SqlibException(
        ErrorCode.TOO_LARGE,
        "The text chains too many patterns or operators. Split it, or list values with VALUES.");
  }

  private static void parse(String text, Production production) {
    // Left to itself the buffer grows by 2 KB at a time, which takes minutes over a long string.
    var characters = new JavaCharStream(new StringReader(text), 1, 1, text.length() + SPARE_BUFFER);
    try {
      production.read(new SPARQLParser12(new SPARQLParser12TokenManager(characters)));
    } catch (StackOverflowError e) {
      throw tooDeep();
    } catch (VirtualMachineError e) {
      throw e;
    } catch (ParseException | RuntimeException | Error e) {
      // The generated lexer reports bad input as an Error.
      throw explain(text, e);
    }
  }

  private static SqlibException explain(String text, Throwable failure) {
    List<Token> tokens = Lexer.tokens(text);
    for (Token token : tokens) {
      char first = token.text().charAt(0);
      if (token.kind() == Token.Kind.SYMBOL && (first < ' ' || first > '~')) {
        return Lexer.errorAt(
            text,
            token.start(),
            "U+%04X (%s) is not SPARQL. Remove it, or type a plain space or quote in its place."
                .formatted((int) first, Character.getName(first)));
      }
    }
    String message = String.valueOf(failure.getMessage());
    String reason = message.lines().findFirst().orElse("");
    Matcher place = PLACE.matcher(reason);
    if (place.results().findAny().isPresent()) {
      // The last one, since a quoted token comes first and may say anything.
      var found = place.reset().results().reduce((first, second) -> second).orElseThrow();
      int line = Integer.parseInt(found.group(1));
      int column = Math.max(1, Integer.parseInt(found.group(2)));
      return SqlibException.syntax(
          reword(text, message, reason, line, column), Math.max(1, line), column);
    }
    if (failure instanceof QueryParseException placed && placed.getLine() > 0) {
      return SqlibException.syntax(reason, placed.getLine(), Math.max(1, placed.getColumn()));
    }
    // Checks of variables come without a place, but name the variable or say that it is in DATA.
    Matcher variable = VARIABLE.matcher(reason);
    String named = variable.find() ? variable.group() : "";
    boolean inData = reason.endsWith("in data");
    int offset =
        tokens.stream()
            .dropWhile(token -> inData && !token.is("DATA"))
            .filter(
                token -> inData ? token.kind() == Token.Kind.VARIABLE : token.text().equals(named))
            .mapToInt(Token::start)
            .findFirst()
            .orElse(0);
    return Lexer.errorAt(text, offset, reason);
  }

  private static String reword(String text, String message, String reason, int line, int column) {
    if (reason.contains("Unresolved prefixed name: ")) {
      return "The prefix of %s is not declared. Add a PREFIX line, or add it to the library."
          .formatted(reason.substring(reason.lastIndexOf(' ') + 1));
    }
    if (reason.startsWith("Invalid escape character")) {
      return "\\u needs four hex digits after it, even in a comment. Write a backslash as \\\\.";
    }
    if (!reason.startsWith("Encountered") && !reason.startsWith("Lexical error")) {
      return reason.replaceFirst("^Line -?\\d+, column -?\\d+: ", "");
    }
    List<String> expected =
        EXPECTED.matcher(message).results().map(token -> token.group(1)).toList();
    String advice =
        expected.isEmpty() || expected.size() > MAX_EXPECTED
            ? ""
            : " Expected " + String.join(" or ", expected) + ".";
    if (reason.startsWith("Encountered \"<EOF>\"")) {
      return "The text ends too early." + advice;
    }
    String source = text.lines().skip(Math.max(0, line - 1)).findFirst().orElse("");
    int from = Math.min(column - 1, source.length());
    if (reason.startsWith("Lexical error")) {
      // The lexer stops after the word that it could not read.
      from = source.lastIndexOf(' ', Math.max(0, from - 1)) + 1;
    }
    String rest = source.substring(from, Math.min(source.length(), from + 40));
    return "This is not valid SPARQL at " + Terms.quote(rest.strip()) + "." + advice;
  }
}
