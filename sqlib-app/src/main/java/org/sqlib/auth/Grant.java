package org.sqlib.auth;

import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Rights given to one subject on a library, on a backend or, with neither, on the server.
 *
 * @param libraries those whose saved texts the {@code :saved} rights cover
 */
public record Grant(
    String id,
    String subject,
    @Nullable String libraryId,
    @Nullable String backendId,
    List<Right> rights,
    List<String> libraries,
    String createdBy,
    Instant createdAt) {}
