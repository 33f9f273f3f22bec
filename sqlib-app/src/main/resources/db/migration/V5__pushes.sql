-- How the last push left each of a library's entities, by kind and name. A row outlives its
-- entity, so that a deletion on the server is noticed too.
CREATE TABLE last_push (
    library_id   text PRIMARY KEY REFERENCES entity (id) ON DELETE CASCADE,
    fingerprints json NOT NULL
);

-- Holds a row once the examples were offered, so that deleted ones stay deleted.
CREATE TABLE examples_offered (
    offered boolean PRIMARY KEY CHECK (offered)
);
