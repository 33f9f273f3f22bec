package org.sqlib.sparql;

import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.apache.jena.atlas.AtlasException;
import org.apache.jena.atlas.lib.EscapeStr;
import org.apache.jena.datatypes.BaseDatatype;
import org.apache.jena.datatypes.RDFDatatype;
import org.apache.jena.datatypes.TypeMapper;
import org.apache.jena.datatypes.xsd.XSDDatatype;
import org.apache.jena.graph.Node;
import org.apache.jena.graph.NodeFactory;
import org.apache.jena.graph.Triple;
import org.apache.jena.rfc3986.IRI3986;
import org.apache.jena.rfc3986.IRIParseException;
import org.apache.jena.sys.JenaSystem;
import org.apache.jena.vocabulary.RDF;
import org.sqlib.sparql.Token.Kind;
import org.sqlib.spi.ErrorCode;
import org.sqlib.spi.SqlibException;

/** The terms that can be arguments: how they are made, checked and written as SPARQL. */
public final class Terms {
  static {
    JenaSystem.init();
  }

  private static final int MAX_TRIPLE_DEPTH = 32;
  private static final int MAX_DIGITS = 10_000;
  private static final int MAX_QUOTED = 200;
  private static final Pattern LANGUAGE_TAG =
      Pattern.compile("([a-zA-Z]{1,8}(?:-[a-zA-Z0-9]{1,8}){0,16})(?:--(ltr|rtl))?");
  private static final Pattern DOT_SEGMENT = Pattern.compile("(^|/)\\.\\.?(/|$)");

  private Terms() {}

  public static Node iri(String iri) {
    checkIri(iri);
    return NodeFactory.createURI(iri);
  }

  public static Node string(String text) {
    checkCharacters(text);
    return NodeFactory.createLiteralString(text);
  }

  /** A string with a tag such as {@code en} or {@code ar--rtl}. */
  public static Node tagged(String text, String tag) {
    checkCharacters(text);
    var parts = LANGUAGE_TAG.matcher(tag);
    if (!parts.matches()) {
      throw Arguments.invalid(quote(tag) + " is not a language tag. Send one such as en or pt-BR.");
    }
    return parts.group(2) == null
        ? NodeFactory.createLiteralLang(text, tag)
        : NodeFactory.createLiteralDirLang(text, parts.group(1), parts.group(2));
  }

  public static Node typed(String text, String datatype) {
    checkCharacters(text);
    checkDigits(text);
    checkDatatype(datatype);
    // Jena would remember an unknown datatype for ever, so callers could fill the heap.
    RDFDatatype known = TypeMapper.getInstance().getTypeByName(datatype);
    return NodeFactory.createLiteralDT(text, known == null ? new BaseDatatype(datatype) : known);
  }

  /** Reads an IRI, a prefixed name or a literal, written as in SPARQL. */
  public static Node parse(String text, Map<String, String> prefixes) {
    try {
      List<Token> tokens = Lexer.tokens(text);
      Token first = Token.at(tokens, 0);
      Token second = Token.at(tokens, 1);
      if (tokens.size() == 1 && first.kind() == Kind.NUMBER) {
        return typed(first.text(), numberType(first.text()).getURI());
      } else if (tokens.size() == 1 && (first.is("true") || first.is("false"))) {
        return typed(String.valueOf(first.is("true")), XSDDatatype.XSDboolean.getURI());
      } else if (tokens.size() == 1 && first.namesIri()) {
        return iri(iriOf(first, prefixes));
      } else if (first.kind() == Kind.STRING && tokens.size() == 1) {
        return string(contentOf(first));
      } else if (first.kind() == Kind.STRING && tokens.size() == 2 && second.kind() == Kind.TAG) {
        return tagged(contentOf(first), second.text().substring(1));
      } else if (first.kind() == Kind.STRING
          && tokens.size() == 3
          && second.is("^^")
          && tokens.get(2).namesIri()) {
        return typed(contentOf(first), iriOf(tokens.get(2), prefixes));
      }
    } catch (AtlasException e) {
      throw Arguments.invalid(quote(text) + " has a bad escape. Write a backslash as \\\\.");
    }
    throw Arguments.invalid(
        quote(text)
            + " is not a term. Write <https://example.org/a>, ex:a, \"text\", \"text\"@en,"
            + " \"2030-01-31\"^^xsd:date, 42 or true.");
  }

  /** The term as SPARQL text that every server reads as that one term. */
  public static String write(Node term) {
    check(term);
    StringBuilder out = new StringBuilder();
    writeChecked(term, out);
    return out.toString();
  }

  /** Refuses a term that cannot be written safely. */
  public static void check(Node term) {
    Node rest = term;
    for (int depth = 0; rest.isTripleTerm(); depth++) {
      Triple triple = rest.getTriple();
      if (depth == MAX_TRIPLE_DEPTH) {
        throw Arguments.invalid("Nest triple terms at most " + MAX_TRIPLE_DEPTH + " deep.");
      }
      if (!triple.getSubject().isURI() || !triple.getPredicate().isURI()) {
        throw Arguments.invalid("A triple term's subject and predicate must be IRIs.");
      }
      checkIri(triple.getSubject().getURI());
      checkIri(triple.getPredicate().getURI());
      rest = triple.getObject();
    }
    if (rest.isURI()) {
      checkIri(rest.getURI());
    } else if (!rest.isLiteral()) {
      throw blankNode();
    } else if (!rest.getLiteralLanguage().isEmpty()) {
      tagged(rest.getLiteralLexicalForm(), rest.getLiteralLanguage());
    } else {
      checkCharacters(rest.getLiteralLexicalForm());
      if (!(rest.getLiteralDatatype() instanceof XSDDatatype)) {
        checkDatatype(rest.getLiteralDatatypeURI());
      }
    }
  }

  static void writeChecked(Node term, StringBuilder out) {
    if (term.isURI()) {
      out.append('<').append(term.getURI()).append('>');
    } else if (term.isTripleTerm()) {
      out.append("<<( ");
      writeChecked(term.getTriple().getSubject(), out);
      writeChecked(term.getTriple().getPredicate(), out.append(' '));
      writeChecked(term.getTriple().getObject(), out.append(' '));
      out.append(" )>>");
    } else {
      writeString(term.getLiteralLexicalForm(), out);
      if (!term.getLiteralLanguage().isEmpty()) {
        out.append('@').append(term.getLiteralLanguage());
        if (term.getLiteralBaseDirection() != null) {
          out.append("--").append(term.getLiteralBaseDirection().direction());
        }
      } else if (!XSDDatatype.XSDstring.getURI().equals(term.getLiteralDatatypeURI())) {
        out.append("^^<").append(term.getLiteralDatatypeURI()).append('>');
      }
    }
  }

  private static void writeString(String text, StringBuilder out) {
    out.append('"');
    for (int at = 0; at < text.length(); at++) {
      char c = text.charAt(at);
      int simple = "\"\\\n\r\t\b\f".indexOf(c);
      // Some servers expand code point escapes before they look at the backslash in front of one.
      // With the letter itself escaped, all of them arrive at the same string.
      boolean looksLikeEscape = (c == 'u' || c == 'U') && at > 0 && text.charAt(at - 1) == '\\';
      if (simple >= 0) {
        out.append('\\').append("\"\\nrtbf".charAt(simple));
      } else if (looksLikeEscape || Character.isISOControl(c)) {
        out.append("\\u%04X".formatted((int) c));
      } else {
        out.append(c);
      }
    }
    out.append('"');
  }

  private static void checkIri(String text) {
    if (!isOrdinaryWebIri(text)) {
      checkAnyIri(text);
    }
  }

  /** The commonest valid IRIs, known without a parse. */
  static boolean isOrdinaryWebIri(String text) {
    int host = text.startsWith("http://") ? 7 : text.startsWith("https://") ? 8 : text.length();
    if (host == text.length() || text.charAt(host) < 'a' || text.charAt(host) > 'z') {
      return false;
    }
    boolean inFragment = false;
    for (int at = host; at < text.length(); at++) {
      char c = text.charAt(at);
      boolean ordinary =
          switch (c) {
            case '/', '-', '_' -> true;
            case '.' -> text.charAt(at - 1) != '/';
            case '#' -> !inFragment;
            default -> (c >= 'a' && c <= 'z') || (c >= '0' && c <= '9') || (c >= 'A' && c <= 'Z');
          };
      if (!ordinary) {
        return false;
      }
      inFragment |= c == '#';
    }
    return true;
  }

  static void checkAnyIri(String text) {
    checkCharacters(text);
    IRI3986 iri;
    try {
      iri = IRI3986.createSyntax(text);
    } catch (NumberFormatException e) {
      throw invalidIri(text, "Send a smaller port number.");
    } catch (IRIParseException e) {
      throw invalidIri(text, "Percent-encode spaces and characters such as < > \" { } | ^ ` \\ %.");
    }
    if (!iri.hasScheme() || text.chars().anyMatch(c -> !Lexer.fitsInIri((char) c) || c == '\\')) {
      throw invalidIri(text, "Send an absolute one, such as https://example.org/a.");
    }
    // Servers differ on whether they resolve these, so one argument could name two resources.
    boolean needsAuthority =
        iri.scheme().equalsIgnoreCase("http") || iri.scheme().equalsIgnoreCase("file");
    if (needsAuthority && !text.startsWith("://", iri.scheme().length())) {
      throw invalidIri(text, "Put // after its scheme.");
    }
    if ((text.contains("/.") || text.contains(":.")) && DOT_SEGMENT.matcher(iri.path()).find()) {
      throw invalidIri(text, "Send it without . and .. segments.");
    }
  }

  private static SqlibException invalidIri(String text, String advice) {
    return Arguments.invalid(quote(text) + " is not a valid IRI. " + advice);
  }

  private static void checkDatatype(String datatype) {
    checkIri(datatype);
    if (datatype.equals(RDF.dtLangString.getURI())
        || datatype.equals(RDF.dtDirLangString.getURI())) {
      throw Arguments.invalid("Send a language tag in place of the datatype " + datatype + ".");
    }
  }

  /** Reading a number takes time that grows with the square of its digits, escaped or not. */
  static void checkDigits(String text) {
    int digits = 0;
    for (int at = 0; at < text.length(); at++) {
      digits = "0123456789\\uU".indexOf(text.charAt(at)) < 0 ? 0 : digits + 1;
      if (digits > MAX_DIGITS) {
        throw new SqlibException(
            ErrorCode.TOO_LARGE, "Send numbers of at most " + MAX_DIGITS + " digits.");
      }
    }
  }

  private static void checkCharacters(String text) {
    if (Lexer.firstBrokenPair(text) >= 0) {
      throw Arguments.invalid("The text holds half of a surrogate pair. Send whole characters.");
    }
  }

  private static XSDDatatype numberType(String number) {
    if (number.contains("e") || number.contains("E")) {
      return XSDDatatype.XSDdouble;
    }
    return number.contains(".") ? XSDDatatype.XSDdecimal : XSDDatatype.XSDinteger;
  }

  private static String contentOf(Token string) {
    String text = string.text();
    int quotes = text.length() >= 6 && text.charAt(1) == text.charAt(0) ? 3 : 1;
    return EscapeStr.unescapeStr(text.substring(quotes, text.length() - quotes));
  }

  private static String iriOf(Token token, Map<String, String> prefixes) {
    String text = token.text();
    if (token.kind() == Kind.IRI) {
      return EscapeStr.unescapeUnicode(text.substring(1, text.length() - 1));
    }
    String namespace = prefixes.get(token.prefix());
    if (namespace == null) {
      throw Arguments.invalid(
          "The prefix of " + quote(text) + " is not known. Write the whole IRI in < and >.");
    }
    return namespace + text.substring(token.prefix().length() + 1).replace("\\", "");
  }

  static SqlibException blankNode() {
    return Arguments.invalid("A blank node cannot be an argument. Send an IRI or a literal.");
  }

  /** A caller's text as an error shows it. */
  public static String quote(String text) {
    String shown = text.length() <= MAX_QUOTED ? text : text.substring(0, MAX_QUOTED) + "…";
    int broken = Lexer.firstBrokenPair(shown);
    return "'" + (broken < 0 ? shown : shown.substring(0, broken) + "…") + "'";
  }
}
