-- Tournaments, their entrants and their pairings. Whoever changes any of these rows holds the
-- tournament's own row.

CREATE TABLE tournaments (
    id text COLLATE "C" PRIMARY KEY,
    code text COLLATE "C" NOT NULL UNIQUE, -- short, for typing
    organiser bigint NOT NULL REFERENCES players,
    created_at_ms bigint NOT NULL,

    name text NOT NULL,
    system text NOT NULL,
    mode text NOT NULL,
    opening text NOT NULL,
    rated boolean NOT NULL,
    per_move_s integer NOT NULL,
    initial_s integer NOT NULL,
    increment_s integer NOT NULL,
    minutes integer NOT NULL, -- 0 except in an arena
    rounds integer NOT NULL, -- 0 unless the organiser of a Swiss chose
    both_sides boolean NOT NULL,
    listed boolean NOT NULL,
    bots boolean NOT NULL,
    made_up_names boolean NOT NULL,

    stage text NOT NULL DEFAULT 'waiting',
    version integer NOT NULL DEFAULT 1,
    round integer NOT NULL DEFAULT 0,
    pairing_count integer NOT NULL DEFAULT 0,
    run_ms bigint NOT NULL DEFAULT 0, -- how long it had run at resumed_at_ms
    resumed_at_ms bigint NOT NULL DEFAULT 0,
    resumed_down_ms bigint NOT NULL DEFAULT 0, -- heartbeat.down_ms at that time
    check_at_ms bigint -- when to see whether it has games to start
) WITH (fillfactor = 70);

CREATE INDEX tournaments_to_check ON tournaments (check_at_ms) WHERE check_at_ms IS NOT NULL;
CREATE INDEX tournaments_on_show ON tournaments (created_at_ms) WHERE listed AND stage <> 'finished';
CREATE INDEX tournaments_of_organiser ON tournaments (organiser, created_at_ms);

CREATE TABLE entrants (
    tournament text COLLATE "C" NOT NULL REFERENCES tournaments,
    number integer NOT NULL, -- from 0, in the order of first joining
    player_id bigint NOT NULL REFERENCES players,
    name text NOT NULL,
    name_key text COLLATE "C", -- as players.name_key; NULL once somebody else may take the name
    name_locked boolean NOT NULL,
    bot boolean NOT NULL,
    entry text NOT NULL,
    in_field boolean NOT NULL,
    joined_at_ms bigint NOT NULL,
    PRIMARY KEY (tournament, number)
);
CREATE INDEX entrants_by_player ON entrants (player_id, joined_at_ms);

-- A game, or a bye, which has no O and no game. X is whoever opened the game.
CREATE TABLE pairings (
    tournament text COLLATE "C" NOT NULL REFERENCES tournaments,
    number integer NOT NULL, -- from 0
    round integer NOT NULL,
    x_entrant integer NOT NULL,
    o_entrant integer,
    game text COLLATE "C" UNIQUE,
    played text NOT NULL,
    corrected text, -- what the organiser put in place of that result
    absent integer, -- the entrant who lost by not turning up
    swapped boolean NOT NULL DEFAULT false, -- the players exchanged sides in the opening
    ended_at_ms bigint,
    PRIMARY KEY (tournament, number)
);

ALTER TABLE games ADD tournament text COLLATE "C";
CREATE INDEX games_of_tournament ON games (tournament, serial) WHERE tournament IS NOT NULL;
