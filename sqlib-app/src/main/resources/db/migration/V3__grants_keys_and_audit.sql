CREATE TABLE api_key (
  id text PRIMARY KEY,
  subject text NOT NULL UNIQUE,
  name text NOT NULL,
  digest bytea NOT NULL UNIQUE,
  claims json NOT NULL,
  created_by text NOT NULL,
  created_at timestamptz NOT NULL DEFAULT now(),
  expires_at timestamptz NOT NULL,
  revoked_at timestamptz
);

CREATE TABLE access_grant (
  id text PRIMARY KEY,
  subject text NOT NULL,
  library_id text REFERENCES entity (id) ON DELETE CASCADE,
  backend_id text REFERENCES entity (id) ON DELETE CASCADE,
  rights text[] NOT NULL,
  libraries text[] NOT NULL,
  created_by text NOT NULL,
  created_at timestamptz NOT NULL DEFAULT now(),
  CHECK (library_id IS NULL OR backend_id IS NULL)
);

CREATE INDEX ON access_grant (subject);
CREATE INDEX ON access_grant (library_id);
CREATE INDEX ON access_grant (backend_id);

-- No foreign keys: the trail outlives what it speaks of.
CREATE TABLE audit_event (
  id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
  at timestamptz NOT NULL,
  caller text NOT NULL,
  action text NOT NULL,
  target_id text,
  version integer,
  library_id text,
  backend_id text,
  outcome text NOT NULL,
  count bigint NOT NULL,
  detail json
);

CREATE INDEX ON audit_event (at, id);
CREATE INDEX ON audit_event (caller, at);
CREATE INDEX ON audit_event (target_id, at);
