package org.sqlib.auth;

import com.fasterxml.jackson.core.type.TypeReference;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.hash.HashCode;
import io.dropwizard.auth.Authenticator;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.sqlib.access.Caller;
import org.sqlib.audit.AuditEvent;
import org.sqlib.audit.AuditLog;
import org.sqlib.json.Json;
import org.sqlib.operation.Page;
import org.sqlib.operation.Paging;
import org.sqlib.spi.Description;
import org.sqlib.spi.ErrorCode;
import org.sqlib.spi.SqlibException;
import org.sqlib.store.ChangeFeed;
import org.sqlib.store.Store;

/** Issues, checks and revokes API keys. A key is 256 random bits, so a fast digest is enough. */
public final class ApiKeys implements Authenticator<String, Identity> {
  private static final String PREFIX = "sqlib_";
  private static final Duration DEFAULT_LIFETIME = Duration.ofDays(90);
  private static final Duration MAX_LIFETIME = Duration.ofDays(3660);
  private static final int MAX_CLAIMS_LENGTH = 8192;
  private static final String MANAGE = "manage API keys";
  private static final Identity ADMIN =
      Identity.of(
          Subjects.ADMIN_KEY, Map.of("sub", Subjects.ADMIN_KEY), null, Instant.MAX, Set.of());

  record Request(
      String name,
      @Description("90 days from now unless given.") @Nullable Instant expiresAt,
      @Description("Such as tenant or groups, as a token would carry them.")
          @Nullable ObjectNode claims) {}

  private final @Nullable HashCode adminDigest;
  private final Store store;
  private final ChangeFeed changes;
  private final GrantBook grants;
  private final AuditLog audit;
  private final AccessCache<HashCode, Identity> cache;

  public ApiKeys(
      @Nullable Secret adminKey,
      Store store,
      ChangeFeed changes,
      GrantBook grants,
      AuditLog audit) {
    this.adminDigest = adminKey == null ? null : Secrets.digest(adminKey.reveal());
    this.store = store;
    this.changes = changes;
    this.grants = grants;
    this.audit = audit;
    this.cache = new AccessCache<>(changes);
  }

  @Override
  public Optional<Identity> authenticate(String secret) {
    HashCode digest = Secrets.digest(secret);
    if (digest.equals(adminDigest)) {
      return Optional.of(ADMIN);
    }
    if (!secret.startsWith(PREFIX)) {
      return Optional.empty();
    }
    return cache.get(
        digest,
        () -> store.read(handle -> new KeyRows(handle).unrevoked(digest)).map(ApiKeys::identify));
  }

  private static Identity identify(ApiKey key) {
    Map<String, Object> claims = Json.MAPPER.convertValue(key.claims(), new TypeReference<>() {});
    claims.put("sub", key.subject());
    return Identity.of(
        key.subject(), claims, claims.get(Identity.GROUPS), key.expiresAt(), Set.of());
  }

  ApiKey issue(Caller caller, Request request) {
    caller.requireAdministrator(MANAGE);
    if (request.name().isBlank() || !request.name().matches("\\P{Cc}{1,200}")) {
      throw SqlibException.invalid("'name' must be one line of 1 to 200 characters.");
    }
    Instant now = Instant.now();
    Instant expiresAt = Objects.requireNonNullElse(request.expiresAt(), now.plus(DEFAULT_LIFETIME));
    if (!expiresAt.isAfter(now) || expiresAt.isAfter(now.plus(MAX_LIFETIME))) {
      throw SqlibException.invalid("'expiresAt' must lie within the next ten years.");
    }
    ObjectNode claims = checked(Objects.requireNonNullElseGet(request.claims(), Json::object));
    String secret = PREFIX + Secrets.random();
    return store.transaction(
        handle -> {
          ApiKey key =
              new KeyRows(handle)
                  .insert(request.name(), Secrets.digest(secret), claims, caller.id(), expiresAt);
          record(caller, "key.create", key);
          return key.showing(secret);
        });
  }

  ApiKey get(Caller caller, String id) {
    caller.requireAdministrator(MANAGE);
    return store
        .read(handle -> new KeyRows(handle).find(id))
        .orElseThrow(
            () ->
                new SqlibException(
                    ErrorCode.NOT_FOUND,
                    "There is no key '" + id + "'. Take an id from GET /keys."));
  }

  Page<ApiKey> list(Caller caller, Paging paging) {
    caller.requireAdministrator(MANAGE);
    return store.read(handle -> new KeyRows(handle).list(paging));
  }

  /** The key stays listed, so that the audit trail's name for it can still be looked up. */
  ApiKey revoke(Caller caller, String id) {
    return store.transaction(
        handle -> {
          ApiKey key = get(caller, id);
          if (new KeyRows(handle).revoke(id).isPresent()) {
            grants.revokeAllOf(handle, caller, key.subject());
            record(caller, "key.revoke", key);
            changes.publish(handle, AccessCache.TOPIC);
          }
          return key;
        });
  }

  private static ObjectNode checked(ObjectNode claims) {
    if (claims.has("sub")) {
      throw SqlibException.invalid("Leave 'sub' out of 'claims': a key's is its own subject.");
    }
    JsonNode groups = claims.path(Identity.GROUPS);
    if (!groups.isMissingNode()
        && !(groups.isArray() && groups.valueStream().allMatch(ApiKeys::isGroupName))) {
      throw SqlibException.invalid("'claims.groups' must be an array of names.");
    }
    if (Json.write(claims).length() > MAX_CLAIMS_LENGTH) {
      throw new SqlibException(
          ErrorCode.TOO_LARGE, "'claims' must be at most " + MAX_CLAIMS_LENGTH + " characters.");
    }
    return claims;
  }

  private static boolean isGroupName(JsonNode name) {
    return name.isTextual() && Subjects.isSubject(Subjects.group(name.asText()));
  }

  private void record(Caller caller, String action, ApiKey key) {
    ObjectNode detail = Json.object().put("name", key.name()).put("subject", key.subject());
    AuditEvent event =
        new AuditEvent(
            Instant.now(),
            caller.id(),
            action,
            key.id(),
            null,
            null,
            null,
            AuditEvent.OK,
            1,
            detail);
    audit.record(List.of(event));
  }
}
