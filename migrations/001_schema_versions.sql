-- The migrations that have been applied. A released migration never changes: add another.
CREATE TABLE schema_versions (
    version integer PRIMARY KEY,
    applied_at timestamptz NOT NULL DEFAULT now()
);
