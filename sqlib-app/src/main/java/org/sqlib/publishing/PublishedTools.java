package org.sqlib.publishing;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.sqlib.access.Caller;
import org.sqlib.access.LibraryRight;
import org.sqlib.execution.Gate;
import org.sqlib.execution.Runner;
import org.sqlib.library.LibraryKind;
import org.sqlib.library.Lookup;
import org.sqlib.operation.Call;
import org.sqlib.query.SavedQueries;
import org.sqlib.sparql.Arguments;
import org.sqlib.sparql.Terms;
import org.sqlib.spi.ErrorCode;
import org.sqlib.spi.SqlibException;
import org.sqlib.store.ChangeFeed;
import org.sqlib.store.Entity;
import org.sqlib.store.Store;
import org.sqlib.store.Version;

/** Lists and calls published tools for any door. Once warm, it answers from memory. */
public final class PublishedTools {
  private final Lookup lookup;
  private final ChangeFeed changes;
  private final SavedQueries queries;
  private final Signatures signatures;
  private final Catalogue catalogue;
  private final QueryRuns queryRuns;
  private final ToolChecks checks;
  private final ToolPolicy policy;

  public PublishedTools(
      Store store,
      ChangeFeed changes,
      Lookup lookup,
      SavedQueries queries,
      Gate gate,
      Runner runner) {
    this.lookup = lookup;
    this.changes = changes;
    this.queries = queries;
    signatures = new Signatures(queries);
    catalogue = new Catalogue(store, signatures);
    queryRuns = new QueryRuns(store, changes, gate, runner);
    checks = new ToolChecks(store);
    policy = new ToolPolicy(store, signatures);
    gate.observe(queryRuns);
  }

  /** Makes another kind publishable. It must use {@link #checks} and {@link #policy} itself. */
  public void add(ToolSource source) {
    signatures.add(source);
  }

  public ToolChecks checks() {
    return checks;
  }

  public ToolPolicy policy() {
    return policy;
  }

  /**
   * Runs on every replica whenever the tools may have changed. It must be quick, and run no SQL.
   */
  public void onChange(Runnable listener) {
    changes.subscribe(
        topic -> {
          if (Catalogue.isLibraryChange(topic)) {
            listener.run();
          }
        });
  }

  /** Every tool that the caller may call, by library and then by name. */
  public List<Tool> all(Caller caller) {
    List<Tool> tools = new ArrayList<>();
    for (Entity library : catalogue.libraries()) {
      if (caller.grants().sees(library.id())) {
        tools.addAll(callable(caller, library));
      }
    }
    return tools;
  }

  /** Those of one library. One that the caller may not see is not found. */
  public List<Tool> inLibrary(Caller caller, String slug) {
    return callable(caller, library(caller, slug));
  }

  public Entity library(Caller caller, String slug) {
    return lookup.visible(caller, LibraryKind.NAMING, slug);
  }

  /** The tool, or an error that says why the caller cannot have it. */
  public Tool get(Caller caller, String slug, String name) {
    Entity library = library(caller, slug);
    Lookup.require(caller, LibraryRight.EXECUTE, library.id());
    Supplier<Tool> tool = catalogue.toolsOf(library).get(name);
    if (tool == null) {
      throw new SqlibException(
          ErrorCode.NOT_FOUND,
          "The library '%s' publishes no tool named %s. Take a name from tools_list (GET /tools)."
              .formatted(library.slug(), Terms.quote(name)));
    }
    return tool.get();
  }

  /** The tool, if it is among those that {@link #all} lists. */
  public Optional<Tool> find(Caller caller, String slug, String name) {
    return lookup
        .owner(caller, slug)
        .filter(library -> slug.equals(library.slug()) && mayCall(caller, library))
        .map(library -> catalogue.toolsOf(library).get(name))
        .map(Supplier::get);
  }

  /** The same tool as one of its query's versions defines it. */
  public Pinned pin(Caller caller, Tool current, int number) {
    Version version = lookup.version(caller, current.entity, number);
    Signature signature = signatures.of(current.library, current.entity, version, current.version);
    return new Pinned(
        new Tool(
            current.library, current.entity, version, current.name(), current.tags(), signature),
        current);
  }

  /** A version of a tool, and the current one, whose rules still hold. */
  public record Pinned(Tool tool, Tool current) {}

  /** Gives an answer, or a value to be written as JSON. */
  public Object run(Call call, Tool tool, JsonNode arguments) {
    return call(call, new Pinned(tool, tool), arguments).body();
  }

  public Outcome call(Call call, Pinned target, JsonNode plain) {
    Caller caller = call.caller();
    Tool tool = target.tool();
    Lookup.require(caller, LibraryRight.EXECUTE, tool.library.id());
    Signature signature = tool.signature;
    Signature rules = target.current().signature;
    boolean isPinned = !tool.version.id().equals(target.current().version.id());

    Arguments arguments = signature.read(plain);
    long limit = signature.pages.limit(plain);
    long offset = signature.pages.offset(plain);
    arguments = ToolRules.withClaims(signature, rules, arguments, caller.claims());
    if (isPinned && ToolPolicy.onlyExecutes(caller, tool.entity)) {
      arguments = ToolRules.constrained(rules, signature.slots, arguments);
      ToolRules.requireLimit(rules, signature.pages.hasLimit());
      limit = plain.hasNonNull(Pages.LIMIT) ? limit : Math.min(limit, rules.pages.maxLimit());
      rules.pages.checkLimit(limit);
    }

    ToolSource source = signatures.sourceOf(tool.entity);
    if (source == null) {
      return queryRuns.run(
          call, queries.of(tool.entity, tool.version), signature, arguments, limit, offset);
    }
    if (tool.writes()) {
      caller.requireWritable();
    }
    return Outcome.of(source.run(call, tool.entity, tool.version, arguments));
  }

  private List<Tool> callable(Caller caller, Entity library) {
    return mayCall(caller, library)
        ? catalogue.toolsOf(library).values().stream().map(Supplier::get).toList()
        : List.of();
  }

  private static boolean mayCall(Caller caller, Entity library) {
    return caller.grants().allows(LibraryRight.EXECUTE, library.id());
  }
}
