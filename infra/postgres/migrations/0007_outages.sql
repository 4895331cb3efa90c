ALTER TABLE heartbeat
    -- Turnlog's time is the database's clock plus this, so that it runs evenly when that clock is stepped.
    ADD clock_offset  bigint NOT NULL DEFAULT 0,
    ADD stepped_at    bigint NOT NULL DEFAULT 0,
    -- Why the database refuses appends. The server that met the refusal renews this while it lasts.
    ADD failure       text,
    ADD failing_until bigint;

CREATE FUNCTION database_clock() RETURNS bigint LANGUAGE sql
AS $$ SELECT (extract(epoch FROM clock_timestamp()) * 1000)::bigint $$;

-- One heartbeat. `new_offset` undoes a step of the clock, and `new_failure` reports a refused append.
-- While any server reports one, the heartbeat stands still, and the time is an outage however short.
-- `seen` is the clock as the caller has just read it. If it may have been stepped since, nothing is done.
CREATE FUNCTION record_heartbeat(
    gap_ms bigint, seen bigint, new_offset bigint, new_failure text,
    OUT present bigint, OUT shift bigint, OUT cause text
) LANGUAGE plpgsql SECURITY DEFINER SET search_path = public, pg_temp AS $$
DECLARE
    last heartbeat;
    clock bigint;
    slew bigint;
    failure_lasts CONSTANT bigint := 2000;
BEGIN
    -- Whatever holds appends up holds the heartbeat up. Rolling the block back frees their lock at once.
    BEGIN
        LOCK TABLE events IN ROW EXCLUSIVE MODE;
        PERFORM FROM log_head WHERE one FOR UPDATE;
        RAISE SQLSTATE 'TL001';
    EXCEPTION WHEN SQLSTATE 'TL001' THEN
    END;
    SELECT * INTO last FROM heartbeat WHERE one FOR UPDATE;
    clock := database_clock();
    IF clock - seen NOT BETWEEN 0 AND 1000 THEN
        RETURN;
    END IF;
    shift := coalesce(new_offset, last.clock_offset);
    IF new_offset IS NOT NULL OR clock + shift < last.at THEN
        shift := greatest(shift, last.at - clock);
        last.stepped_at := clock + shift;
    ELSIF shift < -2000 AND clock + shift - last.stepped_at > 600000 THEN
        -- A step forward that has stood for ten minutes was a correction. It is taken as an outage.
        shift := 0;
    ELSIF last.failure IS NULL THEN
        slew := coalesce(least(clock + shift - last.at, gap_ms), 0) / 100;
        shift := shift - greatest(-slew, least(slew, shift));
    END IF;
    present := clock + shift;

    IF new_failure IS NOT NULL THEN
        cause := new_failure;
        last.failing_until := present + failure_lasts;
    ELSIF last.failing_until - present BETWEEN 0 AND failure_lasts THEN
        cause := last.failure;
    ELSE
        IF present - last.at > (CASE WHEN last.failure IS NULL THEN gap_ms ELSE 0 END) THEN
            INSERT INTO outages (began, ended) VALUES (last.at, present);
            -- Appends change duties too; taking their lock first rules out a deadlock.
            PERFORM FROM log_head WHERE one FOR UPDATE;
            UPDATE duties SET due_at = least(due_at, present), stamp = DEFAULT WHERE kind = 'clock';
        END IF;
        last.at := present;
        last.failing_until := NULL;
    END IF;
    UPDATE heartbeat SET at = last.at, clock_offset = shift, stepped_at = last.stepped_at,
        failure = cause, failing_until = last.failing_until
    WHERE one;
END $$;
REVOKE ALL ON FUNCTION record_heartbeat FROM PUBLIC;

-- Servers of the release before go on calling this until they are restarted.
CREATE OR REPLACE FUNCTION beat(gap_ms bigint) RETURNS bigint LANGUAGE sql SECURITY DEFINER
SET search_path = public, pg_temp AS $$ SELECT present FROM record_heartbeat(gap_ms, NULL, NULL, NULL) $$;
