package org.sqlib.bundle;

import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.sqlib.sparql.Grammar;
import org.sqlib.sparql.SparqlTemplate;
import org.sqlib.sparql.Token;
import org.sqlib.spi.SqlibException;

/**
 * Tells a store's own SPARQL from a mistake: with the known extensions undone, the text must be
 * standard. What is left of such a query can write only through a procedure or a pragma.
 */
final class Dialect {
  private static final Pattern PROCEDURE =
      Pattern.compile("(?is)(?:http://www\\.openlinksw\\.com/schemas/)?(bif|sql)[:#](.*)");

  /** Virtuoso's built-in functions that only compute. */
  private static final Pattern PURE_FUNCTION =
      Pattern.compile(
          "contains|st_\\w+|haversine_deg_km|search_excerpt|abs|ceiling|floor|round|exp|log|log10|power|sqrt|mod"
              + "|a?(sin|cos|tan)|atan2|pi|now|date(add|diff)|year|month|dayofmonth"
              + "|concat|length|lower|upper|lcase|ucase|left|right|[lr]?trim|replace|sprintf"
              + "|strstr|subseq|substring|either|isnull");

  private static final Set<String> READING_PRAGMAS =
      Set.of(
          "input:inference", "input:same-as", "input:default-graph-uri", "input:named-graph-uri");

  private final Edits text;
  private final Map<String, String> declared;
  private final Map<String, String> prefixes;
  private boolean extended;
  private boolean mayWrite;

  private Dialect(SparqlTemplate template, Map<String, String> libraryPrefixes) {
    text = new Edits(template.text());
    declared = new HashMap<>(libraryPrefixes);
    declared.putAll(template.prefixes());
    prefixes = new HashMap<>(libraryPrefixes);
    mayWrite = template.isUpdate();
  }

  /** Empty if no known extension explains why the text is not standard. */
  static Optional<Dialect> of(String query, Map<String, String> libraryPrefixes) {
    try {
      SparqlTemplate template = SparqlTemplate.parseVendor(query, libraryPrefixes);
      Dialect dialect = new Dialect(template, libraryPrefixes);
      Grammar grammar = Grammar.of(dialect.standardText(), dialect.prefixes, template.isUpdate());
      return dialect.extended || grammar == Grammar.LOOSELY_SCOPED
          ? Optional.of(dialect)
          : Optional.empty();
    } catch (SqlibException e) {
      return Optional.empty();
    }
  }

  boolean onlyReads() {
    return !mayWrite;
  }

  private String standardText() {
    for (int index = 0; index < text.size(); index++) {
      Token token = text.token(index);
      if (token.is("PREFIX")) {
        index += 2;
      } else if (token.is("DEFINE") && index + 2 < text.size()) {
        mayWrite |= !READING_PRAGMAS.contains(text.token(index + 1).text());
        index = remove(index, index + 2);
      } else if (token.is("OPTION") && isCall(index)) {
        for (int inside = index; inside < text.closing(index + 1); inside++) {
          mayWrite |= isCall(inside) && isName(text.token(inside));
        }
        index = remove(index, text.closing(index + 1));
      } else if (token.is("SELECT")) {
        bracketColumns(index + 1);
      } else if (isName(token)) {
        checkName(index);
      }
    }
    return text.apply();
  }

  private int remove(int first, int last) {
    extended = true;
    text.replace(first, last, "");
    return last;
  }

  /** Virtuoso takes commas between columns, and a call without brackets or a name. */
  private void bracketColumns(int from) {
    int index = from;
    while (index < text.size() && !endsColumns(text.token(index))) {
      if (text.token(index).is(",")) {
        index = remove(index, index) + 1;
      } else if (isCall(index)
          && !text.token(index).is("DISTINCT")
          && !text.token(index).is("REDUCED")) {
        int last = text.closing(index + 1);
        boolean named = text.token(last + 1).is("AS") && last + 2 < text.size();
        extended = true;
        text.insertAfter(index - 1, " (");
        text.insertAfter(named ? last + 2 : last, named ? ")" : " AS ?column" + index + ")");
        index = last + (named ? 3 : 1);
      } else {
        index = text.skip(index);
      }
    }
  }

  private void checkName(int index) {
    String written = text.token(index).text();
    String iri;
    if (text.token(index).kind() == Token.Kind.IRI) {
      iri = written.substring(1, written.length() - 1);
    } else {
      String prefix = written.substring(0, written.indexOf(':'));
      String namespace = declared.get(prefix);
      iri = namespace == null ? written : namespace + written.substring(prefix.length() + 1);
      if (namespace == null) {
        // Public endpoints declare prefixes of their own, which could stand for anything.
        extended = true;
        prefixes.put(prefix, "urn:undeclared:");
        mayWrite |= isCall(index) && !PROCEDURE.matcher(written).matches();
      }
    }
    // An escaped or relative IRI could spell a procedure's.
    mayWrite |= isCall(index) && (iri.contains("\\") || !iri.contains(":"));
    for (String name : List.of(written, iri)) {
      Matcher procedure = PROCEDURE.matcher(name);
      if (procedure.matches()) {
        extended = true;
        mayWrite |=
            !procedure.group(1).equalsIgnoreCase("bif")
                || !PURE_FUNCTION.matcher(procedure.group(2).toLowerCase(Locale.ROOT)).matches();
      }
    }
  }

  private boolean isCall(int index) {
    Token token = text.token(index);
    return (isName(token) || token.kind() == Token.Kind.WORD)
        && text.token(index + 1).is("(")
        && text.closing(index + 1) < text.size();
  }

  private static boolean isName(Token token) {
    return token.kind() == Token.Kind.IRI || token.kind() == Token.Kind.PREFIXED_NAME;
  }

  private static boolean endsColumns(Token token) {
    return token.is("WHERE") || token.is("FROM") || token.is("{");
  }
}
