-- sqlib compresses chunks itself, which is quicker than sending them whole for PostgreSQL to do it.
ALTER TABLE payload_chunk
    ADD COLUMN deflated boolean NOT NULL DEFAULT false,
    ALTER COLUMN bytes SET STORAGE EXTERNAL;
