-- Text is held as UTF-8 bytes, since a literal may contain NUL.
CREATE TABLE patch (
    id             text PRIMARY KEY,
    position       bigint GENERATED ALWAYS AS IDENTITY,
    backend_id     text        NOT NULL REFERENCES entity (id) ON DELETE CASCADE,
    -- The saved version that was previewed. The log outlives it, so this is no foreign key.
    version_id     text,
    status         text        NOT NULL,
    atomic         boolean     NOT NULL,
    addition_count integer     NOT NULL,
    deletion_count integer     NOT NULL,
    source         bytea       NOT NULL,
    additions      bytea       NOT NULL,
    deletions      bytea       NOT NULL,
    created_by     text        NOT NULL,
    created_at     timestamptz NOT NULL DEFAULT now(),
    applied_by     text,
    applied_at     timestamptz,
    reverted_by    text,
    reverted_at    timestamptz
);
CREATE INDEX patch_by_backend ON patch (backend_id, position);
CREATE INDEX preview_by_author ON patch (created_by, position) WHERE status = 'PREVIEWED';
