package org.sqlib.library;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.sqlib.json.Json;
import org.sqlib.json.Schemas;
import org.sqlib.operation.Call;
import org.sqlib.operation.Input;
import org.sqlib.operation.Operation;
import org.sqlib.operation.OperationBuilder;
import org.sqlib.operation.Paging;
import org.sqlib.operation.RawBody;
import org.sqlib.spi.SqlibException;
import org.sqlib.store.Version;

/** The four operations that every versioned kind adds. */
public final class VersionOperations<C> {
  record Comment(@Nullable String comment) {}

  record Settings(@Nullable String comment, @Nullable Boolean makeCurrent) {
    Versions.Options options(Call call) {
      return new Versions.Options(comment, makeCurrent == null || makeCurrent, call.ifMatch());
    }
  }

  private record Save<C>(C content, Settings settings) {}

  private final VersionedKind<?, C> kind;
  private final Naming naming;
  private final String wrapper;
  private final Versions versions;

  public VersionOperations(VersionedKind<?, C> kind, Versions versions) {
    this.kind = kind;
    this.naming = kind.naming();
    this.wrapper = naming.versionWrapper();
    this.versions = versions;
  }

  public List<Operation> operations() {
    String path = naming.path() + "/{id}/versions";
    return List.of(
        Operation.named(naming.tool("listVersions"))
            .get(path)
            .describedAs("List a " + naming.noun() + "'s versions.")
            .handle(
                Paging.Request.class,
                (call, in) ->
                    versions
                        .list(call.caller(), naming, call.id(), in.paging())
                        .map(VersionOperations::view)),
        Operation.named(naming.tool("getVersion"))
            .get(path + "/{version}")
            .describedAs("Get a " + naming.noun() + " version.")
            .handle(this::get),
        save(path),
        Operation.named(naming.tool("patchVersion"))
            .patch(path + "/{version}")
            .nestingBody()
            .describedAs("Change a version's comment.")
            .handle(
                new Input<>(() -> Schemas.of(Comment.class), this::readComment),
                (call, in) ->
                    wrapped(
                        versions.setComment(
                            call.caller(), kind, call.id(), call.version(), in.comment()))));
  }

  private Object get(Call call) {
    Version version = versions.get(call.caller(), naming, call.id(), call.version());
    ObjectNode view = view(version);
    kind.expand(version, view);
    return Map.of(wrapper, view);
  }

  private Operation save(String path) {
    OperationBuilder save =
        Operation.named(naming.tool("createVersion"))
            .creates(path)
            .nestingBody()
            .describedAs(kind.saveDescription());
    if (!kind.rawMediaTypes().isEmpty()) {
      save.orRawBody(kind.rawMediaTypes(), this::saveRaw);
    }
    return save.handle(
        new Input<>(this::saveSchema, this::readSave),
        (call, in) ->
            wrapped(
                versions.save(
                    call.caller(), kind, call.id(), in.content(), in.settings().options(call))));
  }

  private Object saveRaw(Call call, RawBody body) {
    Map<String, String> forKind = new HashMap<>(body.parameters());
    ObjectNode common = Json.object();
    common.put("comment", forKind.remove("comment"));
    common.put("makeCurrent", forKind.remove("makeCurrent"));
    Versions.Options options = Json.bind(common, Settings.class).options(call);
    var rest = new RawBody(body.mediaType(), body.content(), forKind);
    return wrapped(versions.saveRaw(call.caller(), kind, call.id(), rest, options));
  }

  private ObjectNode saveSchema() {
    ObjectNode content = Schemas.of(kind.contentType());
    content.withObjectProperty("properties").putObject("comment").put("type", "string");
    ObjectNode schema = Json.object().put("type", "object");
    ObjectNode properties = schema.putObject("properties").set(wrapper, content);
    properties.putObject("makeCurrent").put("type", "boolean");
    schema.putArray("required").add(wrapper);
    return schema;
  }

  private Save<C> readSave(JsonNode body) {
    String shape = "Send {\"" + wrapper + "\": {…}}, and beside it only \"makeCurrent\".";
    for (var field : body.properties()) {
      if (!field.getKey().equals(wrapper) && !field.getKey().equals("makeCurrent")) {
        throw SqlibException.invalid("Unknown field '" + field.getKey() + "'. " + shape);
      }
    }
    if (!(body.get(wrapper) instanceof ObjectNode sent)) {
      throw SqlibException.invalid("'" + wrapper + "' is required. " + shape);
    }
    ObjectNode content = sent.deepCopy();
    ObjectNode common = Json.object();
    common.set("comment", content.remove("comment"));
    common.set("makeCurrent", body.get("makeCurrent"));
    return new Save<>(Json.bind(content, kind.contentType()), Json.bind(common, Settings.class));
  }

  private Comment readComment(JsonNode body) {
    JsonNode fields = body.size() == 1 && body.has(wrapper) ? body.get(wrapper) : body;
    Comment comment = Json.bind(fields, Comment.class);
    if (!fields.has("comment")) {
      throw SqlibException.invalid("Send {\"comment\": …}; nothing else in a version can change.");
    }
    return comment;
  }

  private Object wrapped(Version version) {
    return Map.of(wrapper, view(version));
  }

  private static ObjectNode view(Version version) {
    ObjectNode view = Json.object().put("id", version.id()).put("version", version.number());
    view.put("versionOf", version.entityId()).setAll(version.content());
    if (version.comment() != null) {
      view.put("comment", version.comment());
    }
    return view.put("draft", version.draft()).put("createdAt", version.createdAt().toString());
  }
}
