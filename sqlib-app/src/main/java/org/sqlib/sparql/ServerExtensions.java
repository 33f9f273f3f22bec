package org.sqlib.sparql;

import java.util.List;
import java.util.regex.Pattern;
import org.apache.jena.sparql.expr.E_Function;
import org.apache.jena.sparql.syntax.ElementService;
import org.sqlib.sparql.Token.Kind;
import org.sqlib.spi.SqlibException;

/** Standard syntax to which some servers give a meaning of their own. */
final class ServerExtensions {
  private static final String LABEL_SERVICE = "http://wikiba.se/ontology#label";

  /** Virtuoso runs these as SQL procedures, which can write and fetch; a few are known not to. */
  private static final Pattern PROCEDURE =
      Pattern.compile(
          "(?is)(sql:|bif:(?!(contains|st_\\w+)$)|http://www\\.openlinksw\\.com/schemas/(sql|bif)#).*");

  private ServerExtensions() {}

  static boolean federates(Object part) {
    return part instanceof ElementService service
        && !service.getServiceNode().hasURI(LABEL_SERVICE);
  }

  static void refuseProcedureCalls(Outline outline, List<Object> parts) {
    // The server may keep its own meaning for these prefixes, whatever the text declares.
    for (int index = 0; index < outline.tokens.size(); index++) {
      Token token = outline.token(index);
      if (token.kind() == Kind.PREFIXED_NAME
          && outline.token(index + 1).is("(")
          && PROCEDURE.matcher(token.text()).matches()) {
        throw refusal(outline, token.start(), token.text());
      }
    }
    for (Object part : parts) {
      if (part instanceof E_Function call && PROCEDURE.matcher(call.getFunctionIRI()).matches()) {
        String iri = call.getFunctionIRI();
        throw refusal(outline, Math.max(0, outline.text.indexOf(iri)), iri);
      }
    }
  }

  private static SqlibException refusal(Outline outline, int offset, String function) {
    return outline.errorAt(
        offset,
        Terms.quote(function)
            + " is a server procedure, which may write. Save the text with 'vendorSyntax'.");
  }
}
