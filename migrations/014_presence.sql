-- Who is there: at a game, and on the site.

-- From now on x_rating_before and o_rating_before are set when the seat is taken.
ALTER TABLE games
    ADD x_provisional boolean NOT NULL DEFAULT false,
    ADD o_provisional boolean NOT NULL DEFAULT false,
    ADD x_away_at_ms bigint, -- when the player's last socket closed, in time less all outages
    ADD o_away_at_ms bigint;

-- A player is online while any of their rows has an until_ms that is still to come. The servers
-- rewrite these rows every few seconds, so they need not survive a crash.
CREATE UNLOGGED TABLE online_players (
    player_id bigint NOT NULL,
    server_id bigint NOT NULL, -- random, for one run of one server
    until_ms bigint NOT NULL,
    PRIMARY KEY (player_id, server_id)
) WITH (fillfactor = 70);
