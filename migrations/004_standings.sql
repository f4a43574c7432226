-- The leaderboard: stored as games end, and read through indexes.

-- More wins come first, and then fewer losses.
CREATE FUNCTION wins_key(wins integer, losses integer) RETURNS bigint LANGUAGE sql IMMUTABLE
RETURN losses - wins * 4294967296;

-- One row for each player and mode, 'all' included. Beside the totals it has the counts of the
-- latest day, week and month in which the player finished a game, each numbered from 1970.
CREATE TABLE standings (
    player_id bigint NOT NULL REFERENCES players,
    mode text COLLATE "C" NOT NULL,
    bot boolean NOT NULL, -- the player's, so that an index can leave bots out

    rating double precision, -- all four are NULL under 'all'
    deviation double precision,
    volatility double precision,
    provisional boolean,

    wins integer NOT NULL,
    draws integer NOT NULL,
    losses integer NOT NULL,
    day integer NOT NULL,
    day_wins integer NOT NULL,
    day_draws integer NOT NULL,
    day_losses integer NOT NULL,
    week integer NOT NULL,
    week_wins integer NOT NULL,
    week_draws integer NOT NULL,
    week_losses integer NOT NULL,
    month integer NOT NULL,
    month_wins integer NOT NULL,
    month_draws integer NOT NULL,
    month_losses integer NOT NULL,

    -- A ladder is in the order of one of these keys, and then of player_id.
    rating_key bigint GENERATED ALWAYS AS ((provisional::integer * 1e4 - rating) * 1e6) STORED,
    wins_key bigint GENERATED ALWAYS AS (wins_key(wins, losses)) STORED,
    day_key bigint GENERATED ALWAYS AS (wins_key(day_wins, day_losses)) STORED,
    week_key bigint GENERATED ALWAYS AS (wins_key(week_wins, week_losses)) STORED,
    month_key bigint GENERATED ALWAYS AS (wins_key(month_wins, month_losses)) STORED,

    PRIMARY KEY (player_id, mode)
) WITH (autovacuum_vacuum_scale_factor = 0.02);

CREATE INDEX standings_by_rating ON standings (mode, bot, rating_key, player_id)
WHERE rating_key IS NOT NULL;
CREATE INDEX standings_by_wins ON standings (mode, bot, wins_key, player_id);
CREATE INDEX standings_by_day ON standings (day, mode, bot, day_key, player_id);
CREATE INDEX standings_by_week ON standings (week, mode, bot, week_key, player_id);
CREATE INDEX standings_by_month ON standings (month, mode, bot, month_key, player_id);

-- The five orders under one set of names, so that one statement serves them all. Given a `sort`, a
-- `period` and a `mode`, only one branch runs, on its own index.
CREATE VIEW rungs (sort, period, key, wins, draws, losses, mode, bot, player_id, rating, deviation) AS
SELECT 'rating', 0, rating_key, wins, draws, losses, mode, bot, player_id, rating, deviation
FROM standings
UNION ALL
SELECT 'all', 0, wins_key, wins, draws, losses, mode, bot, player_id, rating, deviation
FROM standings
UNION ALL
SELECT 'day', day, day_key, day_wins, day_draws, day_losses, mode, bot, player_id, rating, deviation
FROM standings
UNION ALL
SELECT 'week', week, week_key, week_wins, week_draws, week_losses, mode, bot, player_id, rating, deviation
FROM standings
UNION ALL
SELECT 'month', month, month_key, month_wins, month_draws, month_losses, mode, bot, player_id, rating, deviation
FROM standings;

-- Places on the long ladders, with how many were above each when it was surveyed. A rank is counted
-- from the nearest milestone above it, rather than from the top.
CREATE TABLE milestones (
    mode text COLLATE "C" NOT NULL,
    sort text COLLATE "C" NOT NULL,
    period integer NOT NULL,
    key bigint NOT NULL,
    player_id bigint NOT NULL,
    people_above integer NOT NULL,
    bots_above integer NOT NULL,
    PRIMARY KEY (mode, sort, period, key, player_id)
);

-- One row, by which the servers take turns to survey.
CREATE TABLE survey (
    only_row boolean PRIMARY KEY DEFAULT true CHECK (only_row),
    due_at_ms bigint NOT NULL
);
INSERT INTO survey (due_at_ms) VALUES (0);

-- A player's rating after each of their games.
CREATE TABLE rating_points (
    player_id bigint NOT NULL,
    at_ms bigint NOT NULL,
    number integer NOT NULL, -- 1 for their first game of the mode
    rating smallint NOT NULL,
    mode text COLLATE "C" NOT NULL,
    PRIMARY KEY (player_id, mode, number) INCLUDE (at_ms, rating)
);
