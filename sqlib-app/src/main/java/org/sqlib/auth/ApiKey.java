package org.sqlib.auth;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * An API key as administrators see it.
 *
 * @param subject what grants are made out to, and the audit trail calls it
 * @param secret only in the answer that creates it
 */
public record ApiKey(
    String id,
    String subject,
    String name,
    ObjectNode claims,
    String createdBy,
    Instant createdAt,
    Instant expiresAt,
    @Nullable Instant revokedAt,
    @Nullable String secret) {

  ApiKey showing(String secret) {
    return new ApiKey(
        id, subject, name, claims, createdBy, createdAt, expiresAt, revokedAt, secret);
  }

  @Override
  public String toString() {
    return id;
  }
}
