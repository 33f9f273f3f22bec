package org.sqlib.execution;

import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import org.sqlib.access.Caller;
import org.sqlib.access.LibraryRight;
import org.sqlib.library.Lookup;
import org.sqlib.library.Lookup.Target;
import org.sqlib.library.Naming;
import org.sqlib.query.QueryKind;
import org.sqlib.store.Entity;

/** The kinds whose versions can be the target of a run. */
public final class Executables {
  private record Kind(Naming naming, Function<Target, Executable> prepare) {}

  private final Lookup lookup;
  private final Map<String, Kind> kinds = new ConcurrentHashMap<>();

  public Executables(Lookup lookup) {
    this.lookup = lookup;
  }

  public void register(Naming naming, Function<Target, Executable> prepare) {
    kinds.put(naming.kind(), new Kind(naming, prepare));
  }

  public boolean runs(String kind) {
    return kinds.containsKey(kind);
  }

  /** The version that an id means, among the kinds that can be run. */
  public Target target(Caller caller, LibraryRight right, String id) {
    return lookup.target(caller, right, namingOf(caller, id), id);
  }

  /** The head that an id belongs to, which need not have a version yet. */
  public Entity head(Caller caller, LibraryRight right, String id) {
    String headId = lookup.owner(caller, id).map(Entity::id).orElse(id);
    return lookup.permitted(caller, right, namingOf(caller, id), headId);
  }

  public Executable prepare(Target target) {
    return Objects.requireNonNull(kinds.get(target.entity().kind())).prepare().apply(target);
  }

  /** An id of any other kind is reported as a query that does not exist. */
  private Naming namingOf(Caller caller, String id) {
    return lookup
        .owner(caller, id)
        .map(entity -> kinds.get(entity.kind()))
        .map(Kind::naming)
        .orElse(QueryKind.NAMING);
  }
}
