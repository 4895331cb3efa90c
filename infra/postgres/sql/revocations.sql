-- name: signing_keys
SELECT public_key, secret, created_at, retired_at FROM signing_keys;

-- name: players
SELECT id FROM players WHERE name IS NULL;

-- name: erasures
SELECT source, field, array_agg(key) FROM erasures GROUP BY source, field;

-- name: tokens
SELECT to_jsonb(tokens)::text FROM tokens;

-- name: retire_keys_before
UPDATE signing_keys SET secret = NULL, retired_at = $1 WHERE retired_at IS NULL AND created_at < $1;

-- name: keep_key
INSERT INTO signing_keys (public_key, secret, created_at, retired_at)
SELECT $1, CASE WHEN retired IS NULL THEN $2::bytea END, $3, retired
FROM coalesce($4::timestamptz, (SELECT created_at FROM signing_keys WHERE retired_at IS NULL)) AS retired
ON CONFLICT (public_key) DO UPDATE SET secret = NULL, retired_at = $4 WHERE $4 IS NOT NULL;

-- name: keep_newer_tokens
INSERT INTO tokens ({columns})
SELECT {columns} FROM (
    SELECT token.* FROM unnest($2::text[]) AS kept, jsonb_populate_record(NULL::tokens, kept::jsonb) AS token
) AS in_force
WHERE player IN (SELECT player FROM tokens WHERE hash::text IN (SELECT unnest($1::text[])))
ON CONFLICT DO NOTHING;

-- name: erase
DELETE FROM {table} WHERE {field}::text IN (SELECT unnest($1::text[]));

-- name: keep_erasures
INSERT INTO erasures SELECT $1, $2, unnest($3::text[]) ON CONFLICT DO NOTHING;

-- name: rows
SELECT to_jsonb(kept)::text FROM {table} AS kept;

-- name: keep_rows
-- The rows that these replaced have been erased already.
INSERT INTO {table} ({columns})
SELECT {columns} FROM (
    SELECT newer.* FROM unnest($1::text[]) AS kept, jsonb_populate_record(NULL::{table}, kept::jsonb) AS newer
) AS in_force
WHERE ({owner} IS NULL OR {owner} IN (SELECT id FROM players))
    AND NOT EXISTS (SELECT FROM erasures WHERE source = '{table}' AND key = in_force.{key}::text)
ON CONFLICT {on_conflict};

-- name: hold_names
UPDATE players SET name = detail FROM player_flags WHERE player = players.id AND flag = 'name-held' AND name IS NOT NULL;

-- name: unlist_removed
DELETE FROM labels
WHERE label IN ('tournaments', 'seasons')
    AND stream IN (SELECT subject FROM moderation_acts WHERE type IN ('remove-tournament', 'remove-season'));

-- name: drop_codes
-- Any of them may have been spent or replaced since.
DELETE FROM sign_in_codes;
