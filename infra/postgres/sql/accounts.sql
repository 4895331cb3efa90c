-- name: devices
SELECT hash, device, signed_in_by, created_at, used_at FROM tokens WHERE player = $1 ORDER BY created_at DESC LIMIT $2;

-- name: drop_device
-- A device's id is the start of the SHA-256 of its token's hash.
DELETE FROM tokens WHERE player = $1 AND left(encode(sha256(hash), 'hex'), 16) = $2 RETURNING true;

-- name: dates
SELECT created_at, (SELECT created_at FROM recovery_phrases WHERE player = $1) FROM players WHERE id = $1;

-- name: add_phrase
INSERT INTO recovery_phrases (hash, player) VALUES ($1, $2);

-- name: drop_phrase
DELETE FROM recovery_phrases WHERE player = $1;

-- name: by_phrase
-- The lock makes whoever ends the phrase wait, so that they can end this sign-in's token too.
SELECT player FROM recovery_phrases WHERE hash = $1 FOR SHARE;

-- name: passkeys
SELECT id, player, credential_id, credential, site, sign_count, device, created_at, used_at
FROM passkeys WHERE player = $1 ORDER BY created_at;

-- name: by_credential
SELECT id, player, credential_id, credential, site, sign_count, device, created_at, used_at
FROM passkeys WHERE credential_id = $1 AND site = $2 FOR UPDATE;

-- name: add_passkey
INSERT INTO passkeys (id, player, credential_id, credential, site, sign_count, device)
VALUES ($1, $2, $3, $4, $5, $6, $7) ON CONFLICT DO NOTHING RETURNING true;

-- name: use_passkey
UPDATE passkeys SET sign_count = $2, used_at = now() WHERE id = $1;

-- name: drop_passkeys
DELETE FROM passkeys WHERE player = $1 AND id = coalesce($2, id) RETURNING true;

-- name: texts
SELECT id, stream, body FROM texts WHERE owner = $1 AND id > $2 ORDER BY id LIMIT $3;

-- name: refusals
SELECT id, stream, at, command, problem, detail FROM refusals WHERE player = $1 AND id > $2 ORDER BY id LIMIT $3;
