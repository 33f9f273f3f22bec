package org.sqlib.bundle;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.collect.Maps;
import java.io.ByteArrayInputStream;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.UnaryOperator;
import org.apache.jena.riot.system.StreamRDFLib;
import org.sqlib.backend.BackendDefinition;
import org.sqlib.bundle.Item.Revision;
import org.sqlib.bundle.References.Target;
import org.sqlib.json.Json;
import org.sqlib.library.DataGraphKind;
import org.sqlib.library.LibraryKind;
import org.sqlib.library.Member;
import org.sqlib.publishing.Signature;
import org.sqlib.query.QueryKind;
import org.sqlib.query.ToolDefinition;
import org.sqlib.rdf.RdfFormat;
import org.sqlib.rdf.RdfReader;
import org.sqlib.rules.PartKind;
import org.sqlib.rules.RuleSetKind;
import org.sqlib.sparql.SparqlTemplate;
import org.sqlib.spi.Cancellation;
import org.sqlib.spi.SqlibException;
import org.sqlib.srl.analysis.Analysis;
import org.sqlib.srl.analysis.Issue;
import org.sqlib.srl.analysis.Source;

/** Finds, without a server, what a server would refuse or warn of. */
public final class Lint {
  /** One line, led by {@code file:line:column} as far as they are known. */
  public record Finding(boolean isError, String text) {}

  private final List<Finding> findings = new ArrayList<>();

  public List<Finding> findings() {
    return List.copyOf(findings);
  }

  public void error(String text) {
    findings.add(new Finding(true, text));
  }

  public void folder(Folder folder, String libraryFile) {
    folder.problems().forEach(this::error);
    if (folder.problems().stream().anyMatch(problem -> problem.startsWith(libraryFile))) {
      // Without its prefixes, every query would seem wrong too.
      return;
    }
    Bundle bundle = folder.bundle();
    Map<String, Item> items = Maps.uniqueIndex(bundle.items(), Item::label);
    Map<String, String> prefixes = new HashMap<>();
    attempt(
        error -> error.in(libraryFile),
        () -> {
          Json.bind(bundle.library(), LibraryKind.Definition.class);
          prefixes.putAll(QueryFile.prefixesIn(bundle.library()));
        });
    attempt(error -> error, () -> Schedule.of(bundle.items()));
    Map<String, String> toolOwners = new HashMap<>();
    for (Item item : bundle.items()) {
      attempt(item::blame, () -> head(item));
      attempt(item::blame, () -> references(item, items));
      attempt(item::blame, () -> toolName(item, toolOwners));
      for (Revision version : item.versions()) {
        UnaryOperator<SqlibException> place = error -> version.blame(item, error);
        attempt(place, () -> content(item, version.content(), prefixes, items, place));
      }
    }
  }

  public void query(QueryFile query, UnaryOperator<SqlibException> place) {
    attempt(
        place,
        () -> {
          SparqlTemplate template = query.template();
          template.warnings().forEach(text -> warn(place.apply(warning(text))));
          ToolDefinition tool = query.text().tool();
          if (tool != null) {
            Signature.of(tool, template, query.prefixes());
          }
        });
  }

  public void rules(Analysis analysis, UnaryOperator<SqlibException> place) {
    for (Issue issue : analysis.issues()) {
      boolean isError = issue.severity() == Issue.Severity.ERROR;
      SqlibException found =
          SqlibException.syntax(
              (isError ? "" : "warning: ") + issue.message(), issue.line(), issue.column());
      String document = issue.document();
      SqlibException placed = document == null ? place.apply(found) : Texts.at(document, found);
      findings.add(new Finding(isError, placed.detail()));
    }
  }

  private static void head(Item item) {
    ObjectNode head = item.definition().deepCopy().put("name", item.name());
    if (item.kind() == Kind.BACKEND) {
      Json.bind(head, BackendDefinition.class);
      return;
    }
    head.putArray("isPartOf");
    if (item.kind().compareTo(Kind.QUERY) < 0) {
      Json.bind(head, Member.class);
    } else {
      Json.bind(head, QueryKind.Definition.class);
    }
  }

  /** A backend that the folder lacks is the server's to have. */
  private static void references(Item item, Map<String, Item> items) {
    for (Target target : References.in(item, items::containsKey)) {
      Item found = items.get(target.label());
      boolean isOutside = target.field().kind() == Kind.BACKEND || References.isId(target.key());
      if (found == null
          ? !isOutside
          : (target.version() != null && found.version(target.version()).isEmpty())) {
        throw target.missing();
      }
    }
  }

  private static void toolName(Item item, Map<String, String> owners) {
    item.current()
        .map(version -> version.content().path("tool"))
        .filter(tool -> tool.has("name") && tool.path("published").asBoolean(true))
        .map(tool -> owners.putIfAbsent(tool.get("name").asText(), item.file()))
        .ifPresent(
            owner -> {
              throw SqlibException.invalid(owner + " has a tool of the same name. Rename one.");
            });
  }

  private void content(
      Item item,
      ObjectNode content,
      Map<String, String> prefixes,
      Map<String, Item> items,
      UnaryOperator<SqlibException> place) {
    switch (item.kind()) {
      case QUERY -> query(QueryFile.of(content, prefixes), place);
      case DATA_GRAPH -> {
        DataGraphKind.Text text = Json.bind(content, DataGraphKind.Text.class);
        RdfReader.read(
            new ByteArrayInputStream(text.contentString().getBytes(UTF_8)),
            RdfFormat.ofMediaType(text.contentFormat()),
            StreamRDFLib.sinkNull());
      }
      case RULE, DATA_BLOCK ->
          rules(Analysis.of(Json.bind(content, PartKind.Text.class).srl()), place);
      case RULE_SET -> {
        String srl = Json.bind(content, RuleSetKind.Draft.class).srl();
        if (srl != null) {
          List<Source> root = List.of(new Source(item.label(), null, srl));
          rules(Analysis.of(root, (iri, by) -> imported(iri, items), new Cancellation()), place);
        }
      }
      default -> {}
    }
  }

  private static List<Source> imported(String iri, Map<String, Item> items) {
    Item item = items.get(RuleImports.label(iri));
    if (item == null && !References.isId(iri)) {
      throw SqlibException.invalid("The folder has no such rule set.");
    }
    return item == null
        ? List.of()
        : item.current().stream()
            .map(
                version ->
                    new Source(
                        item.label(),
                        version.file(),
                        "\n".repeat(Objects.requireNonNullElse(version.headerLines(), 0))
                            + version.content().path("srl").asText()))
            .toList();
  }

  private static SqlibException warning(String text) {
    return SqlibException.invalid("warning: " + text);
  }

  private void warn(SqlibException placed) {
    findings.add(new Finding(false, placed.detail()));
  }

  private void attempt(UnaryOperator<SqlibException> place, Runnable check) {
    try {
      check.run();
    } catch (SqlibException e) {
      error(place.apply(e).detail());
    }
  }
}
