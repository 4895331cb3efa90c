-- name: has_migrations
SELECT count(*) = 3 FROM pg_attribute
WHERE attrelid = to_regclass('public.migrations') AND attname IN ('number', 'name', 'applied_at');

-- name: applied
SELECT number FROM migrations ORDER BY number;

-- name: tables
SELECT c.relname::text AS name, c.oid::regclass::text AS quoted,
    ARRAY(
        SELECT attname::text FROM pg_attribute
        WHERE attrelid = c.oid AND attnum > 0 AND NOT attisdropped AND attgenerated = '' ORDER BY attnum
    ) AS columns,
    ARRAY(
        SELECT parent.relname::text FROM pg_constraint k JOIN pg_class parent ON parent.oid = k.confrelid
        WHERE k.conrelid = c.oid AND k.contype = 'f' AND k.confrelid <> c.oid
    ) AS parents
FROM pg_class c
WHERE c.relnamespace = 'public'::regnamespace AND c.relkind = 'r' AND c.relname = ANY($1::text[])
ORDER BY 1;

-- name: functions
SELECT oid::regprocedure::text FROM pg_proc
WHERE pronamespace = 'public'::regnamespace
    AND strpos($1, 'FUNCTION ' || proname || '(') > 0 AND strpos($1, '$' || prosrc || '$') > 0;

-- name: sequences
SELECT s.sequencename::text, s.last_value
FROM pg_class owner
JOIN pg_depend d ON d.refobjid = owner.oid AND d.classid = 'pg_class'::regclass AND d.deptype IN ('a', 'i')
JOIN pg_class c ON c.oid = d.objid AND c.relkind = 'S'
JOIN pg_sequences s ON s.schemaname = 'public' AND s.sequencename = c.relname
WHERE owner.relnamespace = 'public'::regnamespace AND owner.relname = ANY($1::text[]);
