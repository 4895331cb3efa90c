-- name: read
SELECT * FROM tail_read($1, $2, $3, $4);

-- name: required_position
SELECT * FROM tail_owed($1, $2, $3);

-- name: types
SELECT * FROM tail_types($1, $2);

-- name: latest
SELECT * FROM tail_latest($1, $2);

-- name: of_streams
SELECT payload FROM events WHERE stream = ANY($1) AND type = ANY($2) ORDER BY stream, version;

-- name: created
SELECT e.at, e.stream
FROM (SELECT stream FROM labels WHERE label = $1 UNION SELECT stream FROM duties WHERE kind = $2) AS wanted
JOIN events e ON e.stream = wanted.stream AND e.version = 1
WHERE (e.at, e.stream) < ($3, $4) ORDER BY e.at DESC, e.stream DESC LIMIT $5;

-- name: job_due
SELECT EXISTS (SELECT FROM duties WHERE kind = $1 AND due_at BETWEEN $2 AND $3 AND failures = 0);
