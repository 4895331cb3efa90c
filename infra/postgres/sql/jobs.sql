-- name: claim
UPDATE duties SET leased_until = $2
FROM (
    SELECT due.stream, due.kind
    FROM unnest($3::text[], $4::integer[]) AS wanted(kind, room), LATERAL (
        SELECT stream, kind FROM duties
        WHERE kind = wanted.kind AND due_at <= $1 AND leased_until <= $1
        ORDER BY due_at LIMIT wanted.room FOR UPDATE SKIP LOCKED
    ) AS due
) AS claimed
WHERE duties.stream = claimed.stream AND duties.kind = claimed.kind
RETURNING duties.stream, duties.kind, stamp, failures;

-- name: renew
UPDATE duties SET leased_until = $1
FROM (
    SELECT stream, kind FROM duties JOIN unnest($2::text[], $3::text[]) AS held(stream, kind) USING (stream, kind)
    WHERE leased_until > 0 FOR UPDATE OF duties SKIP LOCKED
) AS held
WHERE duties.stream = held.stream AND duties.kind = held.kind;

-- name: finish
DELETE FROM duties WHERE stream = $1 AND kind = $2 AND stamp = $3 RETURNING true;

-- name: release
UPDATE duties
SET leased_until = 0, failures = $5, due_at = CASE WHEN stamp = $3 THEN coalesce($4, due_at) ELSE due_at END
WHERE stream = $1 AND kind = $2;
