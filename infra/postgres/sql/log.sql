-- name: append
SELECT append(
    $1,
    $2::text::integer[], $3, $4::text::integer[], $5,
    $6::text::integer[], $7, $8::text::integer[], $9::text::bigint[], $10, $11, $12,
    $13::text::integer[], $14, $15, $16, $17::text::integer[], $18::text::integer[],
    $19
);

-- name: read
SELECT payload, hash FROM events WHERE stream = $1 AND version > $2 AND version <= $3 ORDER BY version;

-- name: of_types
SELECT payload, hash FROM events
WHERE stream = $1 AND version > $2 AND version <= $3 AND type = ANY($4) ORDER BY version;

-- name: first_holding
SELECT payload, hash FROM events WHERE stream = $1 AND position($2 IN payload) > 0 ORDER BY version LIMIT 1;

-- name: version_at
SELECT version FROM events WHERE stream = $1 AND at <= $2 ORDER BY version DESC LIMIT 1;

-- name: versions
SELECT s.stream, (SELECT max(version) FROM events WHERE stream = s.stream) FROM unnest($1::text[]) AS s(stream);

-- name: identity
SELECT log_id, epoch, position FROM log_head;

-- name: idempotency_record
SELECT fingerprint, subject, first_version, last_version, sealed FROM receipts WHERE key = $1;

-- name: keep_idempotency_record
INSERT INTO receipts (key, fingerprint, subject, first_version, last_version, sealed)
VALUES ($1, $2, $3, $4, $5, $6) ON CONFLICT DO NOTHING RETURNING true;

-- name: expire_idempotency_records
WITH gone AS (
    DELETE FROM receipts WHERE key IN (
        SELECT key FROM receipts WHERE created_at < now() - make_interval(hours => $1)
        LIMIT 10000 FOR UPDATE SKIP LOCKED
    ) RETURNING 1
)
SELECT count(*) FROM gone;

-- name: seed
SELECT seed, epoch FROM seeds WHERE commitment = $1;

-- name: with_label
SELECT stream FROM labels WHERE label = $1 AND stream = ANY($2);

-- name: labelled
SELECT stream, since FROM labels WHERE label = $1 AND since > $2 ORDER BY since LIMIT $3;

-- name: texts_of_stream
SELECT id, stream, owner, salt, body FROM texts WHERE stream = $1 ORDER BY id;

-- name: texts_checksums
-- An id is a salted hash of the text, in hexadecimal.
SELECT stream, sum(('x' || left(id, 15))::bit(60)::bigint) FROM texts WHERE stream = ANY($1) GROUP BY stream;

-- name: texts
SELECT id, stream, owner, salt, body FROM texts WHERE id = ANY($1);

-- name: erase_texts_of
DELETE FROM texts WHERE stream = $1;

-- name: erase_text
DELETE FROM texts WHERE id = $1 RETURNING true;

-- name: forget_erasure
DELETE FROM erasures WHERE source = 'texts' AND key = $1;

-- name: secret
SELECT secret FROM server_secret;
