-- fingerprint names the data that a memory backend held when it was profiled.
CREATE TABLE backend_profile (
    backend_id  text PRIMARY KEY REFERENCES entity (id) ON DELETE CASCADE,
    fingerprint text NOT NULL,
    profile     json NOT NULL
);

-- Overlays on an entity (term is empty), or on a class or property of a backend.
CREATE TABLE catalog_note (
    entity_id         text    NOT NULL REFERENCES entity (id) ON DELETE CASCADE,
    term              text    NOT NULL,
    description       text,
    long_description  text,
    model_description text,
    hidden            boolean NOT NULL DEFAULT false,
    PRIMARY KEY (entity_id, term)
);

-- The row is a job's progress, and the claim that keeps other replicas from running it too.
CREATE TABLE discovery_job (
    backend_id text        NOT NULL REFERENCES entity (id) ON DELETE CASCADE,
    kind       text        NOT NULL,
    state      text        NOT NULL,
    done       integer     NOT NULL DEFAULT 0,
    total      integer     NOT NULL DEFAULT 0,
    error      text,
    updated_at timestamptz NOT NULL DEFAULT now(),
    PRIMARY KEY (backend_id, kind)
);

CREATE TABLE embedding (
    model     text   NOT NULL,
    text_hash text   NOT NULL,
    vector    real[] NOT NULL,
    PRIMARY KEY (model, text_hash)
);
