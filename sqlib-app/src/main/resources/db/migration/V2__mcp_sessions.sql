-- Sessions of the 2025 MCP revisions, kept here so that any replica can serve any of them.
CREATE TABLE mcp_sessions (
    id         uuid PRIMARY KEY,
    -- A SHA-256 digest of who opened the session.
    owner      text        NOT NULL,
    endpoint   text        NOT NULL,
    revision   text        NOT NULL,
    -- The protocol extensions that the client declared, as JSON text.
    extensions text        NOT NULL,
    used_at    timestamptz NOT NULL DEFAULT now()
);

CREATE INDEX mcp_sessions_used_at ON mcp_sessions (used_at);
