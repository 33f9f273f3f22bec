package org.sqlib.auth;

import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jdbi.v3.core.Handle;
import org.jspecify.annotations.Nullable;
import org.sqlib.access.Caller;
import org.sqlib.access.LibraryRight;
import org.sqlib.audit.AuditEvent;
import org.sqlib.audit.AuditLog;
import org.sqlib.json.Json;
import org.sqlib.library.BackendKind;
import org.sqlib.library.EntityObserver;
import org.sqlib.library.LibraryKind;
import org.sqlib.library.Lookup;
import org.sqlib.operation.Page;
import org.sqlib.operation.Paging;
import org.sqlib.spi.Description;
import org.sqlib.spi.ErrorCode;
import org.sqlib.spi.SqlibException;
import org.sqlib.store.ChangeFeed;
import org.sqlib.store.Ids;
import org.sqlib.store.Rows;
import org.sqlib.store.Store;

/**
 * Gives and takes grants. A library's admins manage the grants on it; all others are for
 * administrators.
 */
public final class GrantBook implements EntityObserver {
  record Request(
      @Description("user:<sub>, group:<name>, or the subject of a key.") String subject,
      @Nullable String libraryId,
      @Nullable String backendId,
      List<Right> rights,
      @Description("The libraries whose saved texts a :saved right covers.")
          @Nullable List<String> libraries) {}

  record Filter(
      @Nullable String subject,
      @Nullable String libraryId,
      @Nullable String backendId,
      @Nullable Integer limit,
      @Nullable Integer offset) {}

  private final Store store;
  private final ChangeFeed changes;
  private final Lookup lookup;
  private final AuditLog audit;

  public GrantBook(Store store, ChangeFeed changes, Lookup lookup, AuditLog audit) {
    this.store = store;
    this.changes = changes;
    this.lookup = lookup;
    this.audit = audit;
  }

  Grant give(Caller caller, Request request) {
    requireOneTarget(request.libraryId(), request.backendId());
    String libraryId = null;
    String backendId = null;
    if (request.libraryId() != null) {
      libraryId =
          lookup
              .permitted(caller, LibraryRight.ADMIN, LibraryKind.NAMING, request.libraryId())
              .id();
    } else {
      caller.requireAdministrator("give a grant that is not on a library");
      if (request.backendId() != null) {
        backendId = lookup.visible(caller, BackendKind.NAMING, request.backendId()).id();
      }
    }
    Grant grant =
        new Grant(
            Ids.mint("grant"),
            Subjects.checked(request.subject()),
            libraryId,
            backendId,
            checkedRights(request),
            coveredLibraries(caller, request),
            caller.id(),
            now());
    return store.transaction(
        handle -> {
          if (grant.subject().startsWith(Subjects.KEY)
              && !new KeyRows(handle).isUsable(grant.subject())) {
            throw SqlibException.invalid("No usable key has the subject " + grant.subject() + ".");
          }
          insert(handle, caller, grant);
          return grant;
        });
  }

  Grant get(Caller caller, String id) {
    return store
        .read(handle -> new GrantRows(handle).find(id))
        .filter(grant -> manages(caller, grant.libraryId()))
        .orElseThrow(
            () ->
                new SqlibException(
                    ErrorCode.NOT_FOUND,
                    "There is no grant '" + id + "'. Take an id from GET /grants."));
  }

  Grant revoke(Caller caller, String id) {
    return store.transaction(
        handle -> {
          Grant grant = get(caller, id);
          delete(handle, caller, grant);
          return grant;
        });
  }

  void revokeAllOf(Handle handle, Caller caller, String subject) {
    new GrantRows(handle).heldBy(List.of(subject)).forEach(grant -> delete(handle, caller, grant));
  }

  Page<Grant> list(Caller caller, Filter filter) {
    requireOneTarget(filter.libraryId(), filter.backendId());
    Paging paging = Paging.of(filter.limit(), filter.offset());
    String targetId = targetOf(caller, filter);
    List<String> managed =
        caller.grants().isAdministrator()
            ? null
            : caller.grants().visibleIds().orElse(Set.of()).stream()
                .filter(id -> manages(caller, id))
                .toList();
    return store.read(
        handle -> new GrantRows(handle).list(filter.subject(), targetId, managed, paging));
  }

  /** Makes a library's creator its admin, and has what depends on a backend worked out again. */
  @Override
  public void changed(Rows rows, Change change) {
    String kind = change.entity().kind();
    boolean isLibrary = kind.equals(LibraryKind.NAMING.kind());
    String creator = change.caller().id();
    if (isLibrary
        && change.action() == Action.CREATE
        && Subjects.isSubject(creator)
        && !creator.equals(Subjects.ADMIN_KEY)) {
      String libraryId = change.entity().id();
      insert(
          rows.sql(),
          change.caller(),
          new Grant(
              Ids.mint("grant"),
              creator,
              libraryId,
              null,
              List.of(Right.ADMIN),
              List.of(),
              creator,
              now()));
    } else if (kind.equals(BackendKind.NAMING.kind())
        || (isLibrary && change.action() == Action.DELETE)) {
      changes.publish(rows.sql(), AccessCache.TOPIC);
    }
  }

  private @Nullable String targetOf(Caller caller, Filter filter) {
    if (filter.libraryId() != null) {
      return lookup.visible(caller, LibraryKind.NAMING, filter.libraryId()).id();
    }
    return filter.backendId() == null
        ? null
        : lookup.visible(caller, BackendKind.NAMING, filter.backendId()).id();
  }

  private static void requireOneTarget(@Nullable String libraryId, @Nullable String backendId) {
    if (libraryId != null && backendId != null) {
      throw SqlibException.invalid("Send libraryId or backendId, not both.");
    }
  }

  private static boolean manages(Caller caller, @Nullable String libraryId) {
    return libraryId == null
        ? caller.grants().isAdministrator()
        : caller.grants().allows(LibraryRight.ADMIN, libraryId);
  }

  private static List<Right> checkedRights(Request request) {
    boolean fit =
        request.rights().stream()
            .allMatch(
                right ->
                    right.onLibrary().isEmpty() == (request.libraryId() == null)
                        && right.onBackend().isEmpty() == (request.backendId() == null));
    if (!fit || request.rights().isEmpty()) {
      throw SqlibException.invalid(
          "rights must be some of read, execute, write and admin, with a libraryId; some of"
              + " query:saved, query:adhoc, update:saved and update:adhoc, with a backendId; or"
              + " administrator, with neither.");
    }
    return request.rights().stream().distinct().sorted().toList();
  }

  private List<String> coveredLibraries(Caller caller, Request request) {
    List<String> named = Objects.requireNonNullElse(request.libraries(), List.of());
    if (request.rights().stream().anyMatch(Right::namesLibraries) == named.isEmpty()) {
      throw SqlibException.invalid(
          "'libraries' goes with query:saved and update:saved, and must name each library whose"
              + " saved texts they cover.");
    }
    return named.stream()
        .map(library -> lookup.visible(caller, LibraryKind.NAMING, library).id())
        .distinct()
        .toList();
  }

  private void insert(Handle handle, Caller caller, Grant grant) {
    new GrantRows(handle).insert(grant);
    announce(handle, caller, "grant.create", grant);
  }

  private void delete(Handle handle, Caller caller, Grant grant) {
    if (new GrantRows(handle).delete(grant.id())) {
      announce(handle, caller, "grant.delete", grant);
    }
  }

  private void announce(Handle handle, Caller caller, String action, Grant grant) {
    var detail = Json.object().put("subject", grant.subject());
    detail.set("rights", Json.tree(grant.rights()));
    detail.set("libraries", Json.tree(grant.libraries()));
    AuditEvent event =
        new AuditEvent(
            now(),
            caller.id(),
            action,
            grant.id(),
            null,
            grant.libraryId(),
            grant.backendId(),
            AuditEvent.OK,
            1,
            detail);
    audit.record(List.of(event));
    changes.publish(handle, AccessCache.TOPIC);
  }

  /** As fine as PostgreSQL keeps it. */
  private static Instant now() {
    return Instant.now().truncatedTo(ChronoUnit.MICROS);
  }
}
