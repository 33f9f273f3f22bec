package org.sqlib.audit;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.statement.PreparedBatch;
import org.jspecify.annotations.Nullable;
import org.sqlib.json.Json;
import org.sqlib.library.BackendKind;
import org.sqlib.library.EntityObserver;
import org.sqlib.library.LibraryKind;
import org.sqlib.operation.Operation;
import org.sqlib.operation.Operation.Exposure;
import org.sqlib.operation.Page;
import org.sqlib.operation.Paging;
import org.sqlib.spi.Description;
import org.sqlib.spi.SqlibException;
import org.sqlib.store.Entity;
import org.sqlib.store.Rows;
import org.sqlib.store.Store;

/** Writes and reads the audit trail. A change and its entry commit together or not at all. */
public final class AuditLog implements EntityObserver {
  private static final Instant LATEST = Instant.parse("9999-01-01T00:00:00Z");
  private static final int PRUNED_AT_ONCE = 10_000;

  record Filter(
      @Description("Such as user:ada.") @Nullable String caller,
      @Description("Such as query.run or grant.create.") @Nullable String action,
      @Nullable String targetId,
      @Nullable String libraryId,
      @Nullable String backendId,
      @Description("ok, or an error's code.") @Nullable String outcome,
      @Nullable Instant since,
      @Nullable Instant before,
      @Nullable Integer limit,
      @Nullable Integer offset) {}

  private final Store store;

  public AuditLog(Store store) {
    this.store = store;
  }

  public Operation listing() {
    return Operation.named("audit_list")
        .get("/audit")
        .exposure(Exposure.REST_ONLY)
        .describedAs("List who ran or changed what, newest first. For administrators.")
        .handle(
            Filter.class,
            (call, filter) -> {
              call.caller().requireAdministrator("read the audit trail");
              return list(filter);
            });
  }

  @Override
  public void changed(Rows rows, Change change) {
    Entity entity = change.entity();
    boolean isLibrary = entity.kind().equals(LibraryKind.NAMING.kind());
    boolean isBackend = entity.kind().equals(BackendKind.NAMING.kind());
    AuditEvent event =
        new AuditEvent(
            Instant.now(),
            change.caller().id(),
            entity.kind() + "." + change.action().name().toLowerCase(Locale.ROOT),
            entity.id(),
            change.version() == null ? null : change.version().number(),
            isLibrary ? entity.id() : entity.libraryId(),
            isBackend ? entity.id() : null,
            AuditEvent.OK,
            1,
            null);
    insert(rows.sql(), List.of(event));
  }

  /** Joins this thread's transaction, if it has one. */
  public void record(List<AuditEvent> events) {
    store.transaction(handle -> insert(handle, events));
  }

  private static int[] insert(Handle handle, List<AuditEvent> events) {
    PreparedBatch batch =
        handle.prepareBatch(
            """
            INSERT INTO audit_event
              (at, caller, action, target_id, version, library_id, backend_id, outcome, count, detail)
            VALUES (:at, :caller, :action, :targetId, :version, :libraryId, :backendId, :outcome,
              :count, CAST(:detailJson AS json))
            """);
    for (AuditEvent event : events) {
      batch
          .bindMethods(event)
          .bind("detailJson", event.detail() == null ? null : Json.write(event.detail()))
          .add();
    }
    return batch.execute();
  }

  /** Deletes in short steps, so that no one statement runs long. */
  public void deleteBefore(Instant cutoff) {
    int deleted;
    do {
      deleted =
          store.read(
              handle ->
                  handle.execute(
                      "DELETE FROM audit_event WHERE id IN"
                          + " (SELECT id FROM audit_event WHERE at < ? LIMIT ?)",
                      cutoff,
                      PRUNED_AT_ONCE));
    } while (deleted == PRUNED_AT_ONCE);
  }

  private Page<AuditEvent> list(Filter filter) {
    Paging paging = Paging.of(filter.limit(), filter.offset());
    Map<String, @Nullable Object> conditions = new LinkedHashMap<>();
    conditions.put("caller = ?", filter.caller());
    conditions.put("action = ?", filter.action());
    conditions.put("target_id = ?", filter.targetId());
    conditions.put("library_id = ?", idOfLibrary(filter.libraryId()));
    conditions.put("backend_id = ?", filter.backendId());
    conditions.put("outcome = ?", filter.outcome());
    conditions.put("at >= ?", checked(filter.since()));
    conditions.put("at < ?", checked(filter.before()));
    conditions.values().removeIf(value -> value == null);
    String from =
        conditions.keySet().stream()
            .map(condition -> " AND " + condition)
            .collect(Collectors.joining("", " FROM audit_event WHERE true", ""));
    Object[] values = conditions.values().toArray();
    String page =
        " ORDER BY at DESC, id DESC LIMIT " + paging.limit() + " OFFSET " + paging.offset();
    return store.read(
        handle ->
            Page.of(
                handle.select("SELECT *" + from + page, values).map((row, c) -> event(row)).list(),
                handle.select("SELECT count(*)" + from, values).mapTo(Long.class).one(),
                paging));
  }

  /** A deleted library is still found by its id. */
  private @Nullable String idOfLibrary(@Nullable String idOrSlug) {
    return idOrSlug == null ? null : store.entity(idOrSlug).map(Entity::id).orElse(idOrSlug);
  }

  private static @Nullable Instant checked(@Nullable Instant time) {
    if (time != null && (time.isBefore(Instant.EPOCH) || time.isAfter(LATEST))) {
      throw SqlibException.invalid("since and before must lie between the years 1970 and 9999.");
    }
    return time;
  }

  private static AuditEvent event(ResultSet row) throws SQLException {
    String detail = row.getString("detail");
    return new AuditEvent(
        row.getTimestamp("at").toInstant(),
        row.getString("caller"),
        row.getString("action"),
        row.getString("target_id"),
        row.getObject("version", Integer.class),
        row.getString("library_id"),
        row.getString("backend_id"),
        row.getString("outcome"),
        row.getLong("count"),
        detail == null ? null : Json.parse(detail));
  }
}
