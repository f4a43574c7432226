-- Puzzles. They ship in the program, so a row names one only by its id.

-- A puzzle that has had a rated try. The others still have the rating that they shipped with.
CREATE TABLE puzzle_ratings (
    puzzle text COLLATE "C" PRIMARY KEY,
    rating double precision NOT NULL,
    deviation double precision NOT NULL,
    volatility double precision NOT NULL
);

-- A player who has tried a puzzle: see src/game/ratings/solver.h.
CREATE TABLE solvers (
    player_id bigint PRIMARY KEY REFERENCES players,
    rating double precision NOT NULL,
    deviation double precision NOT NULL,
    volatility double precision NOT NULL,
    rated_at_ms bigint NOT NULL,
    tried integer NOT NULL,
    solved integer NOT NULL,
    streak integer NOT NULL,
    best_streak integer NOT NULL,
    days integer NOT NULL,
    last_day integer NOT NULL
);

-- How a player's first try of a puzzle ended. Later tries are not stored.
CREATE TABLE first_tries (
    player_id bigint NOT NULL REFERENCES solvers ON DELETE CASCADE,
    puzzle text COLLATE "C" NOT NULL,
    outcome text NOT NULL CHECK (outcome IN ('solved', 'failed', 'hinted', 'revealed')),
    rating_change integer NOT NULL,
    at_ms bigint NOT NULL,
    PRIMARY KEY (player_id, puzzle)
);
