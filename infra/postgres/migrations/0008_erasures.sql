-- The keys of rows that were deleted on purpose, so that restoring an older backup does not bring them back.
CREATE TABLE erasures (
    -- The table, and the column that holds the key.
    source text COLLATE "C" NOT NULL,
    field  text COLLATE "C" NOT NULL,
    key    text COLLATE "C" NOT NULL,
    PRIMARY KEY (source, key)
);

-- For a trigger AFTER DELETE, with the name of a table's key as its argument.
CREATE FUNCTION note_erasure() RETURNS trigger LANGUAGE plpgsql
SET search_path = public, pg_temp SET bytea_output = hex AS $$
BEGIN
    INSERT INTO erasures VALUES (TG_TABLE_NAME, TG_ARGV[0], to_jsonb(OLD) ->> TG_ARGV[0]) ON CONFLICT DO NOTHING;
    RETURN NULL;
END $$;

CREATE TRIGGER ended AFTER DELETE ON tokens FOR EACH ROW EXECUTE FUNCTION note_erasure('hash');
CREATE TRIGGER erased AFTER DELETE ON texts FOR EACH ROW EXECUTE FUNCTION note_erasure('id');
CREATE TRIGGER removed AFTER DELETE ON webhooks FOR EACH ROW EXECUTE FUNCTION note_erasure('id');
