package org.sqlib.library;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.sqlib.access.Caller;
import org.sqlib.access.LibraryRight;
import org.sqlib.backend.BackendDefinition;
import org.sqlib.backend.BackendTypes;
import org.sqlib.backend.ConfiguredBackend;
import org.sqlib.spi.ErrorCode;
import org.sqlib.spi.SqlibException;
import org.sqlib.store.Entity;
import org.sqlib.store.EntityRows.Head;

/** A named store that queries run on. */
public final class BackendKind implements EntityKind<BackendDefinition> {
  public static final Naming NAMING = new Naming("backend", "backends");

  /** The creator of the backends that {@code config.yml} declares; nobody else can change them. */
  public static final String CONFIGURATION = "config.yml";

  private final BackendTypes types;
  private final Lookup lookup;
  private final Set<String> declaredNames;

  public BackendKind(BackendTypes types, Lookup lookup, Set<String> declaredNames) {
    this.declaredNames = declaredNames;
    this.types = types;
    this.lookup = lookup;
  }

  @Override
  public Naming naming() {
    return NAMING;
  }

  @Override
  public Class<BackendDefinition> definitionType() {
    return BackendDefinition.class;
  }

  @Override
  public boolean isMember() {
    return false;
  }

  @Override
  public String createDescription() {
    return "Create a backend. config for jena-memory: {sources:[{dataGraphId}],scratch?};"
        + " sparql-remote: {queryEndpoint,updateEndpoint?,credential?}; oxigraph-http: {url}.";
  }

  @Override
  public void requireChangeable(Caller caller, Entity entity) {
    if (!manages(caller, entity)) {
      caller.requireAdministrator("change a backend that someone else created");
    }
    if (entity.createdBy().equals(CONFIGURATION)
        && declaredNames.contains(entity.name())
        && !caller.id().equals(CONFIGURATION)) {
      throw new SqlibException(
          ErrorCode.CONFLICT,
          "The backend '" + entity.name() + "' is declared in config.yml. Change it there.");
    }
  }

  @Override
  public void conceal(Caller caller, Entity entity, ObjectNode definition) {
    if (!manages(caller, entity)) {
      definition.remove("config");
    }
  }

  @Override
  public Defined define(Caller caller, BackendDefinition definition, @Nullable Entity existing) {
    if (!types.isConfined(definition.backendType())) {
      caller.requireAdministrator("define a " + definition.backendType() + " backend");
    }
    ConfiguredBackend<?> configured = types.configure(definition);
    configured.check();
    Set<String> references = new HashSet<>();
    boolean writesToASource = false;
    for (String id : configured.references()) {
      Entity source = source(caller, id);
      references.add(source.id());
      writesToASource |= caller.grants().allows(LibraryRight.WRITE, source.scopeId());
    }
    if (!writesToASource) {
      caller.requireAdministrator("define a backend on no library that they can write to");
    }
    return new Defined(new Head(definition.name(), null, null, definition), references);
  }

  private Entity source(Caller caller, String id) {
    Entity source =
        lookup.owner(caller, id).orElseThrow(() -> Lookup.notFound(DataGraphKind.NAMING, id));
    if (!ConfiguredBackend.SOURCE_KINDS.contains(source.kind())) {
      throw SqlibException.invalid(id + " is a " + source.kind() + ", not a backend's source.");
    }
    Lookup.require(caller, LibraryRight.READ, source.scopeId());
    return source;
  }

  private static boolean manages(Caller caller, Entity entity) {
    return caller.grants().isAdministrator() || entity.createdBy().equals(caller.id());
  }
}
