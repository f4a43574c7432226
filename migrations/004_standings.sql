-- The leaderboard: stored as games end, and read through indexes.

-- A ladder is in the order of a key, which ends in the player's id so that there are no ties. It is
-- one column because an index scan cannot stop early at a bound on several.

-- More wins come first, and then fewer losses.
CREATE FUNCTION wins_key(wins integer, losses integer, player_id bigint) RETURNS bytea
LANGUAGE sql IMMUTABLE
RETURN int4send(2147483647 - wins) || int4send(losses) || int8send(player_id);

-- Established players come first, and then higher ratings.
CREATE FUNCTION rating_key(provisional boolean, rating double precision, player_id bigint)
RETURNS bytea LANGUAGE sql IMMUTABLE
RETURN int4send(provisional::integer) || int4send(((1e4 - rating) * 1e5)::integer)
    || int8send(player_id);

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

    rating_key bytea GENERATED ALWAYS AS (rating_key(provisional, rating, player_id)) STORED,
    wins_key bytea GENERATED ALWAYS AS (wins_key(wins, losses, player_id)) STORED,
    day_key bytea GENERATED ALWAYS AS (wins_key(day_wins, day_losses, player_id)) STORED,
    week_key bytea GENERATED ALWAYS AS (wins_key(week_wins, week_losses, player_id)) STORED,
    month_key bytea GENERATED ALWAYS AS (wins_key(month_wins, month_losses, player_id)) STORED,

    PRIMARY KEY (player_id, mode)
) WITH (autovacuum_vacuum_scale_factor = 0.02);

-- Each is partial, so that only a statement that names its key can use it. A plan made while the
-- table is small would otherwise find one player's row by reading all those of the mode.
CREATE INDEX standings_by_rating ON standings (mode, bot, rating_key) WHERE rating_key IS NOT NULL;
CREATE INDEX standings_by_wins ON standings (mode, bot, wins_key) WHERE wins_key IS NOT NULL;
CREATE INDEX standings_by_day ON standings (day, mode, bot, day_key) WHERE day_key IS NOT NULL;
CREATE INDEX standings_by_week ON standings (week, mode, bot, week_key) WHERE week_key IS NOT NULL;
CREATE INDEX standings_by_month ON standings (month, mode, bot, month_key)
WHERE month_key IS NOT NULL;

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

-- Places on the long ladders, with how many stood at or above each when it was surveyed. A rank is
-- counted from the nearest milestone above it, rather than from the top.
CREATE TABLE milestones (
    mode text COLLATE "C" NOT NULL,
    sort text COLLATE "C" NOT NULL,
    period integer NOT NULL,
    key bytea NOT NULL,
    people integer NOT NULL,
    bots integer NOT NULL,
    PRIMARY KEY (mode, sort, period, key)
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
