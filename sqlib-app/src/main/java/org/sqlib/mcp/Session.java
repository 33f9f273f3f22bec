package org.sqlib.mcp;

import java.util.UUID;

/**
 * A client's session over HTTP.
 *
 * @param owner the digest of who opened it
 * @param endpoint the digest of the endpoint where it was opened
 */
record Session(UUID id, String owner, String endpoint, Handshake handshake) {}
