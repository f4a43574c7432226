-- Players, their tokens, and games. Columns that end in _at_ms count milliseconds from 1970.

CREATE TYPE mark AS ENUM ('x', 'o');
CREATE TYPE opponent AS ENUM ('link', 'local', 'anyone', 'bot');
CREATE TYPE game_status AS ENUM ('waiting', 'playing', 'finished', 'aborted');

-- A domain, so that the move lists of many games can travel in one array.
CREATE DOMAIN cell_list AS smallint[];

CREATE TABLE players (
    id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    name text NOT NULL,
    name_key text COLLATE "C" NOT NULL UNIQUE, -- the name under NFKC_Casefold
    guest boolean NOT NULL,
    bot boolean NOT NULL,
    bot_level smallint UNIQUE, -- set for the site's own bots
    created_at timestamptz NOT NULL DEFAULT now()
);

INSERT INTO players (name, name_key, guest, bot, bot_level)
SELECT 'Bot level ' || level, 'bot level ' || level, false, true, level
FROM generate_series(1, 6) AS level;

CREATE TABLE tokens (
    hash bytea PRIMARY KEY,
    player_id bigint NOT NULL REFERENCES players,
    created_at timestamptz NOT NULL DEFAULT now()
);
CREATE INDEX tokens_by_player ON tokens (player_id);

-- A move changes no indexed column, and pages keep room, so most updates touch no index.
CREATE TABLE games (
    id text COLLATE "C" PRIMARY KEY,
    serial bigint GENERATED ALWAYS AS IDENTITY, -- the order in which games were made

    -- Fixed when the game is made.
    mode text COLLATE "C" NOT NULL,
    first mark NOT NULL,
    opponent opponent NOT NULL,
    rated boolean NOT NULL,
    level smallint NOT NULL, -- 0 without a bot
    per_move_s integer NOT NULL, -- all three are 0 without a clock
    initial_s integer NOT NULL,
    increment_s integer NOT NULL,
    previous text,
    earlier_x_wins integer NOT NULL, -- the series before this game
    earlier_o_wins integer NOT NULL,
    earlier_draws integer NOT NULL,
    created_at_ms bigint NOT NULL,

    status game_status NOT NULL,
    version integer NOT NULL,
    x_player bigint REFERENCES players,
    o_player bigint REFERENCES players,
    x_label text,
    o_label text,
    moves cell_list NOT NULL, -- (layer * height + row) * width + column, with a1 as 0
    winner mark,
    ending text,
    ended_at_ms bigint,
    draw_offer mark,
    takeback_offer mark,
    rematch_offer mark,
    rematch text,
    x_rating_before smallint,
    x_rating_after smallint,
    o_rating_before smallint,
    o_rating_after smallint,

    x_left_ms bigint NOT NULL, -- as of since_at_ms
    o_left_ms bigint NOT NULL,
    credited_ms bigint NOT NULL,
    since_at_ms bigint NOT NULL, -- the game's deadline counts from here
    down_ms bigint NOT NULL, -- heartbeat.down_ms, as far as it has been credited
    check_at_ms bigint -- no later than its deadline or its bot's turn; NULL once it is over
) WITH (fillfactor = 70);

CREATE INDEX games_to_check ON games (check_at_ms) WHERE check_at_ms IS NOT NULL;
CREATE INDEX games_seeking ON games (serial) WHERE status = 'waiting' AND opponent = 'anyone';
CREATE INDEX games_of_x ON games (x_player, (ended_at_ms IS NULL), serial);
CREATE INDEX games_of_o ON games (o_player, (ended_at_ms IS NULL), serial);

CREATE FUNCTION now_ms() RETURNS bigint LANGUAGE sql VOLATILE
RETURN (date_part('epoch', clock_timestamp()) * 1000)::bigint;

-- One row, which every server touches. A gap between touches is an outage.
CREATE TABLE heartbeat (
    only_row boolean PRIMARY KEY DEFAULT true CHECK (only_row),
    beat_at_ms bigint NOT NULL,
    down_ms bigint NOT NULL -- all the outages so far, added up
);
INSERT INTO heartbeat (beat_at_ms, down_ms) VALUES (now_ms(), 0);
