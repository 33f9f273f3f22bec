package org.sqlib.library;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.sqlib.json.Json;
import org.sqlib.json.Schemas;
import org.sqlib.operation.Call;
import org.sqlib.operation.Input;
import org.sqlib.operation.Operation;
import org.sqlib.operation.OperationBuilder;
import org.sqlib.operation.Page;
import org.sqlib.operation.Paging;
import org.sqlib.spi.Description;

/** The five operations that every kind has. */
public final class EntityOperations<D> {
  record MemberList(
      @Nullable String libraryId,
      @Nullable String tag,
      @Nullable Integer limit,
      @Nullable Integer offset) {}

  record LibraryDeletion(@Description("Also delete all it holds") @Nullable Boolean cascade) {}

  record CircleDeletion(@Nullable Boolean cascade) {}

  private final EntityKind<D> kind;
  private final Naming naming;
  private final Entities entities;
  private final Lookup lookup;

  public EntityOperations(EntityKind<D> kind, Entities entities, Lookup lookup) {
    this.kind = kind;
    this.naming = kind.naming();
    this.entities = entities;
    this.lookup = lookup;
  }

  public List<Operation> operations() {
    return List.of(list(), get(), create(), update(), delete());
  }

  private Operation list() {
    OperationBuilder list =
        named("list").get(naming.path()).describedAs("List " + naming.pluralNoun() + ".");
    return kind.isMember()
        ? list.handle(
            MemberList.class,
            (call, in) -> page(call, in.libraryId(), in.tag(), Paging.of(in.limit(), in.offset())))
        : list.handle(Paging.Request.class, (call, in) -> page(call, null, null, in.paging()));
  }

  private Page<EntityView> page(
      Call call, @Nullable String library, @Nullable String tag, Paging paging) {
    return entities
        .list(call.caller(), naming, library, tag, paging)
        .map(entity -> EntityView.of(call.caller(), kind, entity));
  }

  private Operation get() {
    return named("get")
        .get(itemPath())
        .describedAs("Get a " + naming.noun() + ".")
        .handle(
            call ->
                EntityView.of(
                    call.caller(), kind, lookup.visible(call.caller(), naming, call.id())));
  }

  private Operation create() {
    return named("create")
        .creates(naming.path())
        .describedAs(kind.createDescription())
        .handle(
            new Input<>(() -> Schemas.of(kind.definitionType()), kind::read),
            (call, definition) ->
                EntityView.of(
                    call.caller(), kind, entities.create(call.caller(), kind, definition)));
  }

  private Operation update() {
    return named("update")
        .put(itemPath())
        .nestingBody()
        .describedAs("Change some fields of a " + naming.noun() + ".")
        .handle(
            new Input<>(this::changesSchema, json -> Json.bind(json, ObjectNode.class)),
            (call, changes) ->
                EntityView.of(
                    call.caller(),
                    kind,
                    entities.update(call.caller(), kind, call.id(), changes, call.ifMatch())));
  }

  private ObjectNode changesSchema() {
    ObjectNode schema = Schemas.of(kind.definitionType());
    schema.remove("required");
    ObjectNode properties = schema.withObjectProperty("properties");
    properties.remove("isPartOf");
    // The create tool explains the fields; a second copy would only cost tokens.
    properties.forEach(property -> ((ObjectNode) property).remove("description"));
    if (kind instanceof VersionedKind) {
      properties.putObject("currentVersion").putArray("type").add("integer").add("string");
    }
    return schema;
  }

  private Operation delete() {
    OperationBuilder delete =
        named("delete").delete(itemPath()).describedAs("Delete a " + naming.noun() + ".");
    if (kind.mayFormCircles()) {
      return delete.handle(
          CircleDeletion.class, (call, in) -> remove(call, Boolean.TRUE.equals(in.cascade())));
    }
    return kind instanceof LibraryKind
        ? delete.handle(
            LibraryDeletion.class, (call, in) -> remove(call, Boolean.TRUE.equals(in.cascade())))
        : delete.handle(call -> remove(call, false));
  }

  private Object remove(Call call, boolean cascade) {
    return Map.of(
        "deleted", entities.delete(call.caller(), kind, call.id(), cascade, call.ifMatch()).id());
  }

  private OperationBuilder named(String verb) {
    return Operation.named(naming.tool(verb));
  }

  private String itemPath() {
    return naming.path() + "/{id}";
  }
}
