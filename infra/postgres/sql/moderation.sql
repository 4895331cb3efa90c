-- name: flag
SELECT detail, until FROM player_flags WHERE player = $1 AND flag = $2;

-- name: drop_flag
DELETE FROM player_flags WHERE player = $1 AND flag = $2 RETURNING true;

-- name: add_flag
INSERT INTO player_flags (player, flag, detail, until) VALUES ($1, $2, $3, $4);

-- name: flagged
SELECT player FROM player_flags WHERE flag = $1 AND (until IS NULL OR until > now()) ORDER BY player LIMIT $2;

-- name: log
INSERT INTO moderation_acts (author, type, player, subject, reason, detail, until) VALUES ($1, $2, $3, $4, $5, $6, $7);

-- name: acts
SELECT author, type, player, subject, reason, detail, until, at FROM moderation_acts
WHERE at < coalesce($1::timestamptz, 'infinity') AND type <> ALL($3) {filter} ORDER BY at DESC LIMIT $2;

-- name: add_report
INSERT INTO reports (id, reporter, kind, subject, player, quote, reason) VALUES ($1, $2, $3, $4, $5, $6, $7)
ON CONFLICT (subject, reporter) DO UPDATE SET reason = excluded.reason, quote = excluded.quote RETURNING id;

-- name: report
SELECT id, reporter, kind, subject, player, quote, reason, at FROM reports WHERE id = $1 FOR UPDATE;

-- name: reports
SELECT id, reporter, kind, subject, player, quote, reason, at FROM reports
WHERE at > coalesce($1::timestamptz, '-infinity') {filter} ORDER BY at LIMIT $2;

-- name: settle_reports
DELETE FROM reports WHERE subject = $1;

-- name: add_invitation
WITH spent AS (DELETE FROM invitations WHERE expires_at < now() OR uses_left = 0)
INSERT INTO invitations (id, role, uses_left, expires_at, author, note, hash) VALUES ($1, $2, $3, $4, $5, $6, $7);

-- name: spend_invitation
UPDATE invitations SET uses_left = uses_left - 1 WHERE hash = $1 AND uses_left > 0 AND expires_at > now()
RETURNING id, role, uses_left, expires_at, author, note;

-- name: drop_invitation
DELETE FROM invitations WHERE id = $1 RETURNING id, role, uses_left, expires_at, author, note;

-- name: invitations
SELECT id, role, uses_left, expires_at, author, note FROM invitations
WHERE uses_left > 0 AND expires_at > now() AND id > $1 ORDER BY id LIMIT $2;
