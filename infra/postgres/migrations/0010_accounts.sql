-- All three are null for a token of an earlier release, the last until it is used.
ALTER TABLE tokens ADD device text, ADD signed_in_by text, ADD used_at timestamptz;
ALTER TABLE tokens ALTER used_at SET DEFAULT now();
ALTER TABLE sign_in_codes ADD by_admin boolean NOT NULL DEFAULT false;

CREATE TABLE recovery_phrases (
    hash       bytea PRIMARY KEY,
    player     text COLLATE "C" NOT NULL UNIQUE REFERENCES players,
    created_at timestamptz NOT NULL DEFAULT now()
);

CREATE TABLE passkeys (
    id            text COLLATE "C" PRIMARY KEY,
    player        text COLLATE "C" NOT NULL REFERENCES players,
    credential_id bytea NOT NULL UNIQUE,
    -- WebAuthn's attested credential data, which holds the public key.
    credential    bytea NOT NULL,
    -- The host name that it was made for.
    site          text NOT NULL,
    sign_count    bigint NOT NULL,
    device        text,
    created_at    timestamptz NOT NULL DEFAULT now(),
    used_at       timestamptz
);
CREATE INDEX ON passkeys (player);

-- What holds for a player now: a role, a ban, or a name that they cannot change. A change makes a new row.
CREATE TABLE player_flags (
    id     uuid PRIMARY KEY DEFAULT gen_random_uuid(),
    player text COLLATE "C" NOT NULL REFERENCES players,
    flag   text NOT NULL,
    -- A ban's reason, or the name that is held.
    detail text,
    until  timestamptz,
    UNIQUE (player, flag)
);
CREATE INDEX ON player_flags (flag);

-- Open reports. The act that settles one deletes it.
CREATE TABLE reports (
    id       text COLLATE "C" PRIMARY KEY,
    reporter text COLLATE "C" NOT NULL REFERENCES players,
    kind     text NOT NULL,
    subject  text COLLATE "C" NOT NULL,
    -- Whose name, message or tournament it is.
    player   text COLLATE "C" NOT NULL,
    -- A name as it was when it was reported.
    quote    text,
    reason   text NOT NULL,
    at       timestamptz NOT NULL DEFAULT clock_timestamp(),
    UNIQUE (subject, reporter)
);
CREATE INDEX ON reports (reporter);
CREATE INDEX ON reports (player);

-- The log of what moderators and the admin did. Erasing `player` empties `reason` and `detail`.
CREATE TABLE moderation_acts (
    id      uuid PRIMARY KEY DEFAULT gen_random_uuid(),
    at      timestamptz NOT NULL DEFAULT clock_timestamp(),
    author  text COLLATE "C" NOT NULL,
    type    text NOT NULL,
    player  text COLLATE "C",
    subject text COLLATE "C",
    reason  text,
    detail  text,
    until   timestamptz
);
CREATE INDEX ON moderation_acts (at);
CREATE INDEX ON moderation_acts (player, at);
CREATE INDEX ON moderation_acts (author, at);

-- To a server where registering, or creating tournaments, is by invitation only.
CREATE TABLE invitations (
    id         text COLLATE "C" PRIMARY KEY,
    hash       bytea NOT NULL UNIQUE,
    role       text NOT NULL,
    uses_left  integer NOT NULL,
    expires_at timestamptz NOT NULL,
    author     text COLLATE "C" NOT NULL,
    note       text NOT NULL
);

CREATE TRIGGER ended AFTER DELETE ON recovery_phrases FOR EACH ROW EXECUTE FUNCTION note_erasure('hash');
CREATE TRIGGER removed AFTER DELETE ON passkeys FOR EACH ROW EXECUTE FUNCTION note_erasure('id');
CREATE TRIGGER lifted AFTER DELETE ON player_flags FOR EACH ROW EXECUTE FUNCTION note_erasure('id');
CREATE TRIGGER settled AFTER DELETE ON reports FOR EACH ROW EXECUTE FUNCTION note_erasure('id');
CREATE TRIGGER withdrawn AFTER DELETE ON invitations FOR EACH ROW EXECUTE FUNCTION note_erasure('id');
