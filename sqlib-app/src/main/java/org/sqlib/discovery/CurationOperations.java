package org.sqlib.discovery;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.sqlib.access.Caller;
import org.sqlib.access.LibraryRight;
import org.sqlib.discovery.schema.Jobs;
import org.sqlib.discovery.schema.Notes;
import org.sqlib.discovery.schema.Notes.Note;
import org.sqlib.discovery.schema.Profile;
import org.sqlib.discovery.schema.Profiles;
import org.sqlib.discovery.schema.Schema;
import org.sqlib.library.Lookup;
import org.sqlib.operation.Call;
import org.sqlib.operation.Operation;
import org.sqlib.operation.Operation.Effect;
import org.sqlib.operation.Operation.Exposure;
import org.sqlib.spi.ErrorCode;
import org.sqlib.spi.SqlibException;
import org.sqlib.store.Entity;

/** Looking after the catalogue: annotations, profiles, summaries and embeddings. */
public final class CurationOperations {
  record Annotation(
      String id,
      @Nullable String backendId,
      @Nullable String description,
      @JsonProperty("long_description") @Nullable String longDescription,
      @Nullable Boolean hidden) {}

  record ProfileState(
      Jobs.@Nullable Status profiling,
      Jobs.@Nullable Status summarizing,
      @Nullable Profile profile) {}

  private final Lookup lookup;
  private final Schemas schemas;
  private final Profiles profiles;
  private final Notes notes;
  private final Jobs jobs;
  private final Summaries summaries;
  private final Catalog catalog;

  public CurationOperations(
      Lookup lookup,
      Schemas schemas,
      Profiles profiles,
      Notes notes,
      Jobs jobs,
      Summaries summaries,
      Catalog catalog) {
    this.lookup = lookup;
    this.schemas = schemas;
    this.profiles = profiles;
    this.notes = notes;
    this.jobs = jobs;
    this.summaries = summaries;
    this.catalog = catalog;
  }

  public List<Operation> operations() {
    return List.of(
        Operation.named("catalog_annotate")
            .post("/catalog/annotate")
            .effect(Effect.CHANGES)
            .describedAs("Describe an entity, or with backendId a term. Empty text clears.")
            .handle(Annotation.class, this::annotate),
        Operation.named("catalog_profile")
            .post("/backends/{id}/profile")
            .effect(Effect.CHANGES)
            .describedAs("Learn a backend's schema in the background.")
            .returning(Jobs.Status.class)
            .handle(
                call ->
                    profiles.start(schemas.explorable(call.caller(), call.id()), Duration.ZERO)),
        Operation.named("catalog_getProfile")
            .get("/backends/{id}/profile")
            .exposure(Exposure.REST_ONLY)
            .describedAs("A backend's whole schema, and its jobs' progress.")
            .returning(ProfileState.class)
            .handle(this::profileState),
        Operation.named("catalog_summarize")
            .post("/backends/{id}/summarize")
            .effect(Effect.ADDS)
            .exposure(Exposure.REST_ONLY)
            .describedAs("Have a model write the descriptions that a backend's terms lack.")
            .returning(Jobs.Status.class)
            .handle(
                call -> {
                  call.caller().requireAdministrator("send a schema to a model");
                  return summaries.start(schemas.open(call, call.id()));
                }),
        Operation.named("catalog_reindex")
            .post("/catalog/reindex")
            .effect(Effect.CHANGES)
            .exposure(Exposure.REST_ONLY)
            .describedAs("Embed every entry again, after a change of model.")
            .handle(
                call -> {
                  call.caller().requireAdministrator("reindex the catalogue");
                  catalog.reindex();
                  return Map.of("started", true);
                }));
  }

  private ProfileState profileState(Call call) {
    Entity backend = schemas.explorable(call.caller(), call.id());
    return new ProfileState(
        jobs.status(backend.id(), Profiles.JOB).orElse(null),
        jobs.status(backend.id(), Summaries.JOB).orElse(null),
        schemas.current(backend).map(Schema::asProfile).orElse(null));
  }

  private Object annotate(Call call, Annotation in) {
    Caller caller = call.caller();
    var changes = new Note(in.description(), in.longDescription(), null, false);
    if (in.backendId() != null) {
      Explorer explorer = schemas.open(call, in.backendId());
      caller.requireAdministrator("annotate a backend's terms");
      String iri = explorer.expand(in.id());
      if (!explorer.schema().hidden().contains(iri)) {
        iri =
            explorer
                .find(explorer.schema().classes(), in.id())
                .orElseGet(() -> explorer.property(in.id()))
                .iri();
      }
      notes.write(explorer.backend(), iri, changes, in.hidden());
      return Map.of("annotated", iri);
    }
    Entity entity =
        lookup
            .owner(caller, in.id())
            .orElseThrow(
                () ->
                    new SqlibException(
                        ErrorCode.NOT_FOUND,
                        "There is no entity '"
                            + in.id()
                            + "'. For a class or property, send 'backendId'."));
    if (entity.libraryId() == null) {
      caller.requireAdministrator("annotate a " + entity.kind());
    } else {
      Lookup.require(caller, LibraryRight.WRITE, entity.libraryId());
    }
    if (in.hidden() != null) {
      throw SqlibException.invalid(
          "Only a class or a property can be hidden. Use grants for the rest.");
    }
    notes.write(entity, "", changes, null);
    return Map.of("annotated", entity.id());
  }
}
