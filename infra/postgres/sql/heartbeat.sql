-- name: clock
SELECT database_clock(), clock_offset, at FROM heartbeat;

-- name: beat
SELECT * FROM record_heartbeat($1, $2, $3, $4);

-- name: news
-- Apart from the beat, whose snapshot is from before it waited for its locks.
SELECT epoch, (SELECT max(ended) FROM outages) FROM log_head;

-- name: outages
SELECT began, ended FROM outages WHERE ended > $1 ORDER BY ended DESC LIMIT $2;

-- name: waits
SELECT DISTINCT CASE WHEN wait_event = 'SyncRep' THEN wait_event ELSE wait_event_type END
FROM pg_stat_activity WHERE datname = current_database() AND state = 'active';
