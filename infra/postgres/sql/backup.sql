-- name: session
SET statement_timeout = 0;
SET idle_in_transaction_session_timeout = 0;
SET client_min_messages = warning;
SET datestyle = 'ISO';
SET intervalstyle = 'postgres';
SET extra_float_digits = 3;
SET bytea_output = 'hex';
SET row_security = off;

-- name: hold_schema
SELECT pg_advisory_lock_shared(hashtext('turnlog migrations'));

-- name: release_schema
SELECT pg_advisory_unlock_shared(hashtext('turnlog migrations'));

-- name: set_sequence
SELECT setval(format('public.%I', $1::text)::regclass, $2);

-- name: head
SELECT position, log_id, (extract(epoch FROM clock_timestamp()) * 1000)::bigint AS now,
    (SELECT secret FROM server_secret) AS secret
FROM log_head;

-- name: share
LOCK TABLE {tables} IN ACCESS SHARE MODE;

-- name: lock_all
-- It gives up before Postgres would look for a deadlock, so that no server's statement is the one to fail.
SET LOCAL lock_timeout = '400ms';
LOCK TABLE {tables} IN ACCESS EXCLUSIVE MODE;
SET LOCAL lock_timeout = 0;

-- name: holds_data
SELECT EXISTS (SELECT FROM events) OR EXISTS (SELECT FROM players WHERE id NOT LIKE 'bot\_%');

-- name: drop_tables
-- Never with CASCADE, which would take another program's views and foreign keys along.
DROP TABLE {tables};

-- name: drop_functions
DROP FUNCTION {functions};

-- name: has_rows
SELECT EXISTS (SELECT FROM {table});

-- name: clear
DELETE FROM {table};

-- name: new_epoch
UPDATE log_head SET epoch = DEFAULT, log_id = $1;

-- name: renew_duties
UPDATE duties SET stamp = DEFAULT, leased_until = 0;

-- name: end_outage
SELECT beat(0);

-- name: analyze
ANALYZE {tables};
