package org.sqlib.sparql;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.apache.jena.graph.Node;
import org.apache.jena.query.Query;
import org.apache.jena.query.QueryType;
import org.apache.jena.sparql.core.Prologue;
import org.apache.jena.sparql.core.Var;
import org.apache.jena.sparql.engine.binding.Binding;
import org.apache.jena.sparql.modify.request.UpdateLoad;
import org.apache.jena.sparql.modify.request.UpdateModify;
import org.apache.jena.sparql.syntax.ElementData;
import org.apache.jena.sparql.syntax.ElementSubQuery;
import org.apache.jena.update.Update;
import org.apache.jena.update.UpdateRequest;
import org.jspecify.annotations.Nullable;
import org.sqlib.spi.PlannableQuery;
import org.sqlib.spi.SqlibException;

/**
 * What a text means.
 *
 * @param type {@code UNKNOWN} for an update
 * @param needingValue the slot variables without which an expression would fail
 * @param outlivingSlot the slot variables that can be left out of their VALUES clause when unbound
 * @param unconfined the slot variables that some pattern matches free of their slots
 * @param query the author's text parsed, if it is a standard query
 */
record Analysis(
    QueryType type,
    List<String> variables,
    Map<String, String> prefixes,
    boolean usesService,
    boolean usesLoad,
    Set<Var> needingValue,
    Set<Var> outlivingSlot,
    Set<String> unconfined,
    List<String> warnings,
    @Nullable Query query,
    boolean isVendorSyntax) {

  private static final List<String> UPDATE_KEYWORDS =
      List.of("INSERT", "DELETE", "WITH", "LOAD", "CLEAR", "CREATE", "DROP", "ADD", "MOVE", "COPY");

  static Analysis of(Outline outline) {
    try {
      return isUpdate(outline) ? ofUpdate(outline) : ofQuery(outline);
    } catch (StackOverflowError e) {
      throw Parsed.tooDeep();
    }
  }

  static boolean isUpdate(Outline outline) {
    if (outline.text.isBlank()) {
      throw outline.errorAt(0, "The text is empty. Send a SPARQL query or update.");
    }
    // Comments or a prologue alone are an update of no operations.
    return outline.bodyStart() >= outline.tokens.size()
        || startsUpdate(outline.token(outline.bodyStart()));
  }

  static boolean startsUpdate(Token token) {
    return token.kind() == Token.Kind.WORD
        && UPDATE_KEYWORDS.stream()
            .anyMatch(word -> token.text().regionMatches(true, 0, word, 0, word.length()));
  }

  private static Analysis ofQuery(Outline outline) {
    Query query = Parsed.query(outline.text, outline.libraryPrefixes);
    List<Object> parts = new ArrayList<>();
    Patterns.walk(new ElementSubQuery(query), parts::add);
    return checked(outline, parts, variable -> Reach.of(variable, query), query);
  }

  private static Analysis ofUpdate(Outline outline) {
    UpdateRequest request = Parsed.update(outline.text, outline.libraryPrefixes);
    List<Object> parts = new ArrayList<>();
    for (Update update : request) {
      if (update instanceof UpdateModify modify) {
        Patterns.walk(modify.getWherePattern(), parts::add);
      }
    }
    return checked(outline, parts, variable -> Reach.of(variable, request), request);
  }

  private static Analysis checked(
      Outline outline, List<Object> parts, Function<Var, Reach> reachOf, Prologue parsed) {
    checkValues(outline, parts);
    ServerExtensions.refuseProcedureCalls(outline, parts);
    Set<Var> needingValue = new HashSet<>();
    Set<Var> outlivingSlot = new HashSet<>();
    Set<String> unconfined = new HashSet<>();
    List<String> warnings = new ArrayList<>(outline.warnings);
    Map<Var, Integer> firstSlots = new LinkedHashMap<>();
    for (Hole.Values slot : outline.holes(Hole.Values.class)) {
      slot.variables().forEach(variable -> firstSlots.putIfAbsent(variable, slot.start()));
    }
    firstSlots.forEach(
        (variable, offset) -> {
          Reach reach = reachOf.apply(variable);
          Optional<String> advice = reach.unreachedUse();
          if (advice.isPresent()) {
            throw outline.errorAt(
                offset,
                "The slot for %s cannot reach everywhere it is used: %s."
                    .formatted(variable, advice.get()));
          }
          if (!reach.isUsed()) {
            warnings.add("Nothing uses the slot variable " + variable + ". Is it misspelt?");
          }
          if (reach.needsValue()) {
            needingValue.add(variable);
          }
          if (reach.outlivesSlot()) {
            outlivingSlot.add(variable);
          }
          if (!Confinement.holds(variable, parts)) {
            unconfined.add(variable.getName());
          }
        });
    Query query = parsed instanceof Query asQuery ? asQuery : null;
    UpdateRequest update = parsed instanceof UpdateRequest asUpdate ? asUpdate : null;
    if (query != null && query.hasOffset() && !query.hasOrderBy()) {
      warnings.add("Without ORDER BY, pages chosen by OFFSET can repeat or miss rows.");
    }
    if (update != null && update.getOperations().isEmpty()) {
      warnings.add("The text has no query and no update operation, so it does nothing.");
    }
    return new Analysis(
        query == null ? QueryType.UNKNOWN : query.queryType(),
        query != null && query.isSelectType() ? List.copyOf(query.getResultVars()) : List.of(),
        Map.copyOf(parsed.getPrefixMapping().getNsPrefixMap()),
        parts.stream().anyMatch(ServerExtensions::federates),
        update != null && update.getOperations().stream().anyMatch(UpdateLoad.class::isInstance),
        needingValue,
        outlivingSlot,
        Set.copyOf(unconfined),
        List.copyOf(warnings),
        query,
        false);
  }

  private static void checkValues(Outline outline, List<Object> parts) {
    int slots = 0;
    for (Object part : parts) {
      if (part instanceof ElementData values) {
        slots += Patterns.isSlot(values) ? 1 : 0;
        for (Binding row : values.getRows()) {
          row.forEach((variable, term) -> refuseMarker(term));
        }
      }
    }
    // Jena also reads keywords that run together, and a slot that we missed would match everything.
    if (slots > outline.holes(Hole.Values.class).size()) {
      throw outline.errorAt(0, "Put spaces around each slot's VALUES and UNDEF.");
    }
  }

  private static void refuseMarker(Node term) {
    if (term.isURI() && term.getURI().startsWith(PlannableQuery.SLOT_MARKER)) {
      throw SqlibException.invalid(
          "IRIs that start with " + PlannableQuery.SLOT_MARKER + " are reserved. Use another.");
    }
  }
}
