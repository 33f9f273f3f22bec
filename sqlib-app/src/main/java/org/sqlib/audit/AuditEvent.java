package org.sqlib.audit;

import com.fasterxml.jackson.databind.JsonNode;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * One entry of the audit trail. It holds ids and never content, since a text, an argument or a
 * backend's settings may hold a secret.
 *
 * @param outcome {@code ok}, or the code of the error
 * @param count how many like runs it stands for, the first of them at {@code at}
 * @param detail what was granted, or the name of a key
 */
public record AuditEvent(
    Instant at,
    String caller,
    String action,
    @Nullable String targetId,
    @Nullable Integer version,
    @Nullable String libraryId,
    @Nullable String backendId,
    String outcome,
    long count,
    @Nullable JsonNode detail) {
  public static final String OK = "ok";
}
