-- name: add
INSERT INTO players (id, name, bot) VALUES ($1, $2, $3) ON CONFLICT DO NOTHING;

-- name: find
SELECT id, name, bot FROM players WHERE id = ANY($1);

-- name: named
SELECT id, name, bot FROM players
WHERE strpos(lower(name), lower($1)) > 0
   OR id IN (SELECT owner FROM texts WHERE starts_with(stream, 't_') AND strpos(lower(body), lower($1)) > 0)
ORDER BY created_at DESC LIMIT $2;

-- name: erased
SELECT id FROM players WHERE name IS NULL;

-- name: lock
SELECT true FROM players WHERE id = $1 AND name IS NOT NULL FOR NO KEY UPDATE;

-- name: rename
UPDATE players SET name = $2 WHERE id = $1 AND name IS NOT NULL;

-- name: by_token
SELECT id, name, bot FROM players JOIN tokens ON player = id WHERE hash = $1;

-- name: add_token
INSERT INTO tokens (hash, player, device, signed_in_by) VALUES ($1, $2, $3, $4);

-- name: note_use
UPDATE tokens SET used_at = now() WHERE hash IN (
    SELECT hash FROM tokens WHERE hash = ANY($1) AND (used_at IS NULL OR used_at < now() - interval '1 hour')
    FOR UPDATE SKIP LOCKED
);

-- name: drop_token
DELETE FROM tokens WHERE hash = $1;

-- name: drop_code
DELETE FROM sign_in_codes WHERE player = $1;

-- name: drop_tokens
DELETE FROM tokens WHERE player = $1;

-- name: add_code
INSERT INTO sign_in_codes (hash, player, expires_at, by_admin) VALUES ($1, $2, now() + make_interval(secs => $3), $4)
ON CONFLICT (player) DO UPDATE SET hash = excluded.hash, expires_at = excluded.expires_at, by_admin = excluded.by_admin;

-- name: spend_code
DELETE FROM sign_in_codes WHERE hash = $1 AND expires_at > now() RETURNING player, by_admin;

-- name: erase
WITH said AS (DELETE FROM texts WHERE owner = $1), refused AS (DELETE FROM refusals WHERE player = $1)
UPDATE players SET name = NULL WHERE id = $1;

-- name: erase_account
-- A report of their tournament or season stays, since that does.
WITH phrase AS (DELETE FROM recovery_phrases WHERE player = $1), keys AS (DELETE FROM passkeys WHERE player = $1),
    flags AS (DELETE FROM player_flags WHERE player = $1), invited AS (DELETE FROM invitations WHERE author = $1),
    reported AS (DELETE FROM reports WHERE reporter = $1 OR player = $1 AND kind IN ('name', 'message'))
UPDATE moderation_acts SET reason = NULL, detail = NULL WHERE player = $1;

-- name: announce
SELECT pg_notify('turnlog_players', $1);

-- name: status
SELECT ARRAY(SELECT flag FROM player_flags WHERE player = $1 ORDER BY flag), ban.detail, ban.until,
    EXISTS (SELECT FROM recovery_phrases WHERE player = $1) OR EXISTS (SELECT FROM passkeys WHERE player = $1),
    (SELECT max(at) FROM moderation_acts WHERE player = $1 AND type <> ALL($2))
FROM (SELECT) AS one LEFT JOIN player_flags AS ban ON ban.player = $1 AND ban.flag = 'banned';
