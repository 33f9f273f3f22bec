package org.sqlib.bundle;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.sqlib.access.Caller;
import org.sqlib.access.LibraryRight;
import org.sqlib.bundle.Inventory.Entry;
import org.sqlib.library.LibraryKind;
import org.sqlib.library.Lookup;
import org.sqlib.operation.Operation;
import org.sqlib.spi.Description;
import org.sqlib.spi.ErrorCode;
import org.sqlib.spi.SqlibException;
import org.sqlib.store.Entity;
import org.sqlib.store.EntityFilter;
import org.sqlib.store.Rows;

/** Carries whole libraries out of and into a server. Each call is one transaction. */
public final class Bundles {
  /** How much to export. */
  public record Extent(
      @Description("false: only current and pinned versions") @Nullable Boolean allVersions) {}

  private static final class Undo extends RuntimeException {
    private final transient PushReport report;

    Undo(PushReport report) {
      this.report = report;
    }
  }

  private final Shelves shelves;

  public Bundles(Shelves shelves) {
    this.shelves = shelves;
  }

  public List<Operation> operations() {
    return List.of(
        Operation.named("libraries_export")
            .get("/libraries/{id}/export")
            .describedAs("Export a library with every version.")
            .returning(Bundle.class)
            .handle(
                Extent.class,
                (call, extent) ->
                    export(call.caller(), call.id(), !Boolean.FALSE.equals(extent.allVersions()))),
        Operation.named("libraries_import")
            .creates("/libraries/import")
            .describedAs("Create a library from an export.")
            .returning(PushReport.class)
            .handle(Bundle.class, (call, bundle) -> importNew(call.caller(), bundle)),
        Operation.named("libraries_push")
            .post("/libraries/push")
            .effect(Operation.Effect.CHANGES)
            .exposure(Operation.Exposure.REST_ONLY)
            .describedAs("Create or update a library so that it matches a bundle.")
            .returning(PushReport.class)
            .handle(PushRequest.class, (call, request) -> push(call.caller(), request)));
  }

  Bundle export(Caller caller, String library, boolean allVersions) {
    String id =
        shelves.lookup().permitted(caller, LibraryRight.READ, LibraryKind.NAMING, library).id();
    return shelves
        .store()
        .change(
            rows -> {
              rows.sql().execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ");
              shelves.lookup().visible(caller, LibraryKind.NAMING, id);
              return export(new Inventory(shelves, caller, id), allVersions);
            });
  }

  private Bundle export(Inventory inventory, boolean allVersions) {
    Portable portable = new Portable(shelves, inventory);
    Map<String, Item> items = new LinkedHashMap<>();
    BiFunction<String, Set<Integer>, Item> load =
        (label, pinned) -> {
          Entry entry = inventory.find(label).orElseThrow();
          Item item = portable.item(entry, number -> allVersions || pinned.contains(number));
          items.put(label, item);
          return item;
        };
    List<String> labels =
        inventory.entries().stream()
            .sorted(Comparator.comparing(Entry::kind))
            .filter(inventory::isShown)
            .map(Entry::label)
            .toList();
    if (allVersions) {
      labels.forEach(label -> items.put(label, load.apply(label, Set.of())));
    } else {
      References.pins(labels, Set.copyOf(labels), load);
    }
    return new Bundle(portable.library(), List.copyOf(items.values()));
  }

  PushReport importNew(Caller caller, Bundle bundle) {
    caller.requireAdministrator("create a library");
    return shelves
        .store()
        .change(
            rows -> {
              takeTurn(rows, bundle);
              if (shelves.store().entity(bundle.slug()).isPresent()) {
                throw new SqlibException(
                    ErrorCode.CONFLICT,
                    "The slug '" + bundle.slug() + "' is taken. Import under another.");
              }
              return push(caller, PushRequest.of(bundle));
            });
  }

  /** A dry run is a real one that is undone at the very end, so that it meets every check. */
  public PushReport push(Caller caller, PushRequest request) {
    try {
      return shelves
          .store()
          .change(
              rows -> {
                takeTurn(rows, request.bundle());
                PushReport report = push(caller, request, rows);
                if (request.isDryRun()) {
                  shelves
                      .store()
                      .whenSettled(
                          () -> {
                            throw new Undo(report);
                          });
                }
                return report;
              });
    } catch (Undo undone) {
      return undone.report;
    }
  }

  private PushReport push(Caller caller, PushRequest request, Rows rows) {
    String slug = request.bundle().slug();
    boolean isNew = shelves.lookup().owner(caller, slug).isEmpty();
    Entity library;
    if (isNew) {
      library = createLibrary(caller, request.bundle());
    } else {
      library = shelves.lookup().permitted(caller, LibraryRight.WRITE, LibraryKind.NAMING, slug);
      Lookup.require(caller, LibraryRight.READ, library.id());
      rows.entities().lockForChange(library.id());
    }
    // What was agreed with a library that has since been deleted says nothing about the new one.
    PushRequest based = isNew ? request.withoutBase() : request;
    PushRows pushes = new PushRows(rows.sql());
    Push push = new Push(shelves, caller, rows, based, library.id(), pushes.lastPush(library.id()));
    PushReport report = push.run(isNew);
    pushes.setLastPush(library.id(), push.asLastPush());
    return report;
  }

  /** A first push that no other will follow, and so needs no database to be noted in. */
  public void load(Caller caller, Bundle bundle) {
    shelves
        .store()
        .change(
            rows -> {
              String library = createLibrary(caller, bundle).id();
              return new Push(shelves, caller, rows, PushRequest.of(bundle), library, Map.of())
                  .run(true);
            });
  }

  private Entity createLibrary(Caller caller, Bundle bundle) {
    ObjectNode head = bundle.library().deepCopy().without(References.DEFAULT_BACKEND);
    try {
      return ItemWriter.create(shelves, caller, shelves.kind(LibraryKind.NAMING.kind()), head);
    } catch (SqlibException e) {
      throw e.in("The library");
    }
  }

  /** Loads examples, once in the life of a database and only while it holds no library. */
  public void offer(Caller caller, Supplier<List<Bundle>> examples) {
    shelves
        .store()
        .change(
            rows -> {
              EntityFilter libraries = EntityFilter.ofKind(LibraryKind.NAMING.kind());
              if (new PushRows(rows.sql()).claimExamples()
                  && rows.entities().count(libraries) == 0) {
                examples.get().stream()
                    .filter(this::hasKindsOf)
                    .forEach(example -> push(caller, PushRequest.of(example)));
              }
              return true;
            });
  }

  /** False when a feature that the bundle needs is switched off. */
  private boolean hasKindsOf(Bundle bundle) {
    List<String> kinds = shelves.kinds().stream().map(kind -> kind.naming().kind()).toList();
    return bundle.items().stream().allMatch(item -> kinds.contains(item.kind().wireName()));
  }

  private static void takeTurn(Rows rows, Bundle bundle) {
    if (!bundle.slug().matches("[a-z0-9-]+")) {
      throw SqlibException.invalid(
          "Give the library a slug of lower-case letters, digits and hyphens, such as 'my-library'.");
    }
    rows.entities().lockNames("push " + bundle.slug());
  }
}
