package org.sqlib.auth;

import java.util.List;
import java.util.Map;
import org.sqlib.access.Caller;
import org.sqlib.operation.Operation;
import org.sqlib.operation.Operation.Exposure;
import org.sqlib.operation.OperationBuilder;
import org.sqlib.operation.Paging;

/**
 * The routes for grants and keys. None is an MCP tool: text that an agent reads must not be able to
 * talk it into widening access, and a new key must not end up in a transcript.
 */
public final class AccessOperations {
  record Me(String subject, boolean administrator, Map<String, Object> claims) {}

  private AccessOperations() {}

  public static List<Operation> of(GrantBook grants, ApiKeys keys) {
    return List.of(
        route("me_get", "Show whom the server takes the caller for.")
            .get("/me")
            .returning(Me.class)
            .handle(call -> me(call.caller())),
        route("grants_list", "List the grants that the caller manages.")
            .get("/grants")
            .handle(GrantBook.Filter.class, (call, filter) -> grants.list(call.caller(), filter)),
        route("grants_get", "Read a grant.")
            .get("/grants/{id}")
            .returning(Grant.class)
            .handle(call -> grants.get(call.caller(), call.id())),
        route("grants_create", "Give a user, a group or a key rights on a library or a backend.")
            .creates("/grants")
            .returning(Grant.class)
            .handle(
                GrantBook.Request.class, (call, request) -> grants.give(call.caller(), request)),
        route("grants_delete", "Revoke a grant.")
            .delete("/grants/{id}")
            .handle(call -> grants.revoke(call.caller(), call.id())),
        route("keys_list", "List the API keys, without their secrets.")
            .get("/keys")
            .handle(Paging.Request.class, (call, page) -> keys.list(call.caller(), page.paging())),
        route("keys_get", "Read an API key, without its secret.")
            .get("/keys/{id}")
            .returning(ApiKey.class)
            .handle(call -> keys.get(call.caller(), call.id())),
        route("keys_create", "Issue an API key. Only this answer shows its secret.")
            .creates("/keys")
            .returning(ApiKey.class)
            .handle(ApiKeys.Request.class, (call, request) -> keys.issue(call.caller(), request)),
        route("keys_delete", "Revoke an API key and its grants.")
            .delete("/keys/{id}")
            .handle(call -> keys.revoke(call.caller(), call.id())));
  }

  private static OperationBuilder route(String name, String description) {
    return Operation.named(name).exposure(Exposure.REST_ONLY).describedAs(description);
  }

  private static Me me(Caller caller) {
    return new Me(caller.id(), caller.grants().isAdministrator(), caller.claims());
  }
}
