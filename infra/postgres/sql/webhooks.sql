-- name: lock
SELECT pg_advisory_xact_lock(hashtext('turnlog webhooks'), hashtext($1));

-- name: add
INSERT INTO webhooks (id, stream, url, secret, types, created_at, delivered) VALUES ($1, $2, $3, $4, $5, $6, $7);

-- name: one
SELECT * FROM webhooks WHERE id = $1;

-- name: of_stream
SELECT * FROM webhooks WHERE stream = $1 ORDER BY created_at, id;

-- name: remove
DELETE FROM webhooks WHERE id = $1 AND stream = $2;

-- name: active
SELECT id FROM webhooks WHERE stream = $1 AND retry_at IS NULL AND parked_at IS NULL;

-- name: set_job
INSERT INTO duties (stream, kind, due_at) VALUES ($1, $2, $3)
ON CONFLICT (stream, kind) DO UPDATE SET due_at = least(duties.due_at, excluded.due_at), stamp = excluded.stamp;

-- name: advance
UPDATE webhooks
SET delivered = $3, last_delivery_at = coalesce($4, last_delivery_at),
    failures = 0, failing_since = NULL, last_error = NULL, retry_at = NULL, parked_at = NULL
WHERE id = $1 AND delivered = $2
RETURNING true;

-- name: fail
UPDATE webhooks
SET failures = failures + 1, failing_since = coalesce(failing_since, $3), last_error = $4, retry_at = $5,
    parked_at = CASE WHEN $5::bigint IS NULL THEN $3 END
WHERE id = $1 AND delivered = $2;

-- name: resume
UPDATE webhooks SET failures = 0, failing_since = NULL, retry_at = $2, parked_at = NULL
WHERE id = $1 AND (retry_at IS NOT NULL OR parked_at IS NOT NULL)
RETURNING true;
