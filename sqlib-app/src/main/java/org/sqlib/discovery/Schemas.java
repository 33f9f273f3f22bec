package org.sqlib.discovery;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.jena.shared.PrefixMapping;
import org.apache.jena.vocabulary.SKOS;
import org.sqlib.access.Caller;
import org.sqlib.discovery.schema.Notes;
import org.sqlib.discovery.schema.Probe;
import org.sqlib.discovery.schema.Profile;
import org.sqlib.discovery.schema.Profiles;
import org.sqlib.discovery.schema.Schema;
import org.sqlib.execution.Gate;
import org.sqlib.execution.Run;
import org.sqlib.library.BackendKind;
import org.sqlib.library.LibraryKind;
import org.sqlib.library.Lookup;
import org.sqlib.operation.Call;
import org.sqlib.spi.ErrorCode;
import org.sqlib.spi.SqlibException;
import org.sqlib.store.Entity;
import org.sqlib.store.EntityFilter;
import org.sqlib.store.Store;

/** Opens a backend's schema for callers who may query it ad hoc. */
public final class Schemas {
  private final Store store;
  private final Lookup lookup;
  private final Gate gate;
  private final Profiles profiles;
  private final Notes notes;
  private final List<String> hidden;

  public Schemas(
      Store store, Lookup lookup, Gate gate, Profiles profiles, Notes notes, List<String> hidden) {
    this.store = store;
    this.lookup = lookup;
    this.gate = gate;
    this.profiles = profiles;
    this.notes = notes;
    this.hidden = hidden;
  }

  Entity explorable(Caller caller, String backendId) {
    Entity backend = lookup.visible(caller, BackendKind.NAMING, backendId);
    gate.authorise(caller, Run.adHoc(backend, false));
    return backend;
  }

  Optional<Schema> last(Entity backend) {
    return profiles.last(backend.id()).map(profile -> shown(backend, profile));
  }

  Optional<Schema> current(Entity backend) {
    return profiles.current(backend).map(profile -> shown(backend, profile));
  }

  Explorer open(Call call, String backendId) {
    Entity backend = explorable(call.caller(), backendId);
    Schema schema =
        current(backend)
            .orElseThrow(() -> new SqlibException(ErrorCode.CONFLICT, notProfiled(backend)));
    var probe = new Probe(gate, call, new Run.OnBackend(backend), schema.graphs());
    return new Explorer(backend, schema, prefixes(call.caller(), backend), probe);
  }

  static String notProfiled(Entity backend) {
    return "The backend '%s' has not been profiled. Start that with catalog_profile (POST /backends/{id}/profile)."
        .formatted(backend.name());
  }

  private Schema shown(Entity backend, Profile profile) {
    return new Schema(profile, notes.in(backend.id()), hidden);
  }

  /** The common prefixes, and those of the caller's libraries that run on this backend. */
  private Map<String, String> prefixes(Caller caller, Entity backend) {
    Map<String, String> prefixes = new HashMap<>(PrefixMapping.Standard.getNsPrefixMap());
    prefixes.put("skos", SKOS.getURI());
    for (Entity library :
        store.all(new EntityFilter(LibraryKind.NAMING.kind(), null, null, backend.id()))) {
      if (caller.grants().sees(library.id())) {
        prefixes.putAll(LibraryKind.prefixesOf(library));
      }
    }
    return prefixes;
  }
}
