-- Text that users write is held as json, which keeps every character; jsonb and text refuse NUL.

CREATE TABLE entity (
    id                 text PRIMARY KEY,
    position           bigint GENERATED ALWAYS AS IDENTITY UNIQUE,
    kind               text        NOT NULL,
    library_id         text REFERENCES entity (id),
    name               text        NOT NULL,
    slug               text CONSTRAINT entity_slug_unique UNIQUE,
    definition         json        NOT NULL,
    current_version_id text,
    current_version    integer,
    last_version       integer     NOT NULL DEFAULT 0,
    revision           bigint      NOT NULL DEFAULT 1,
    created_by         text        NOT NULL,
    created_at         timestamptz NOT NULL DEFAULT now(),
    updated_at         timestamptz NOT NULL DEFAULT now()
);
CREATE INDEX entity_by_kind ON entity (kind, position);
CREATE INDEX entity_by_library ON entity (library_id, kind, position);

CREATE TABLE entity_version (
    id         text PRIMARY KEY,
    entity_id  text        NOT NULL REFERENCES entity (id) ON DELETE CASCADE,
    number     integer     NOT NULL CHECK (number > 0),
    content    json        NOT NULL,
    comment    text,
    draft      boolean     NOT NULL,
    created_by text        NOT NULL,
    created_at timestamptz NOT NULL DEFAULT now(),
    UNIQUE (entity_id, number)
);

CREATE FUNCTION refuse_version_change() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    RAISE EXCEPTION 'version % is immutable', OLD.id;
END
$$;
CREATE TRIGGER version_is_immutable
    BEFORE UPDATE OF id, entity_id, number, content ON entity_version
    FOR EACH ROW EXECUTE FUNCTION refuse_version_change();

-- A version's bulk content, such as a data graph, in pieces that stream in constant memory.
CREATE TABLE payload_chunk (
    version_id text    NOT NULL REFERENCES entity_version (id) ON DELETE CASCADE,
    number     integer NOT NULL,
    bytes      bytea   NOT NULL,
    PRIMARY KEY (version_id, number)
);

-- source_id is the referring entity's id, or that of one of its versions.
CREATE TABLE reference (
    source_id        text NOT NULL,
    source_entity_id text NOT NULL REFERENCES entity (id) ON DELETE CASCADE,
    target_entity_id text NOT NULL REFERENCES entity (id) DEFERRABLE INITIALLY DEFERRED,
    PRIMARY KEY (source_id, target_entity_id)
);
CREATE INDEX reference_by_source ON reference (source_entity_id);
CREATE INDEX reference_by_target ON reference (target_entity_id);
