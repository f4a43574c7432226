-- Moderators, what they have done to players, and the record of it.

ALTER TABLE players
    ADD moderator boolean NOT NULL DEFAULT false,
    ADD banned boolean NOT NULL DEFAULT false,
    ADD unranked boolean NOT NULL DEFAULT false, -- taken off the leaderboards
    ADD name_locked boolean NOT NULL DEFAULT false,
    ADD named_at timestamptz NOT NULL DEFAULT now();
UPDATE players SET named_at = created_at WHERE NOT guest;

CREATE INDEX players_by_newest_name ON players (named_at) WHERE NOT guest AND bot_level IS NULL;

-- A leaderboard lists the rows whose `bot` is false, or false and true. So NULL keeps the row of a
-- banned or unranked player off them all, and loses nothing.
ALTER TABLE standings ALTER bot DROP NOT NULL;

CREATE TABLE moderation_log (
    id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    at_ms bigint NOT NULL,
    moderator_id bigint REFERENCES players, -- NULL for the operator, on the command line
    player_id bigint NOT NULL REFERENCES players,
    action text NOT NULL,
    old_name text -- before a rename; erased when the player is deleted
);
CREATE INDEX moderation_log_by_player ON moderation_log (player_id);
