-- name: lock
SELECT pg_advisory_xact_lock(hashtext('turnlog migrations'));

-- name: conditions
SELECT quote_ident(current_user), current_setting('server_encoding'), (
    SELECT has_schema_privilege(oid, 'CREATE') AND has_schema_privilege(oid, 'USAGE')
    FROM pg_namespace WHERE nspname = 'public'
);

-- name: quiet
SET LOCAL client_min_messages = warning;

-- name: prepare
CREATE TABLE migrations (
    number     integer PRIMARY KEY,
    name       text NOT NULL,
    applied_at timestamptz NOT NULL DEFAULT now()
);

-- name: record
INSERT INTO migrations (number, name) VALUES ($1, $2);

-- name: role
SELECT quote_ident(current_user);

-- name: grant
GRANT USAGE ON SCHEMA public TO {role};
GRANT SELECT, INSERT, UPDATE, DELETE ON {tables} TO {role};
REVOKE INSERT, UPDATE, DELETE ON events, log_head, migrations, seeds, heartbeat, outages FROM {role};
GRANT EXECUTE ON FUNCTION {functions} TO {role};
