-- Leaderboards leave erased players out.
CREATE INDEX erased_players ON players (id) WHERE name IS NULL;
