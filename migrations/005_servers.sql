-- What it takes to tell when every player could have moved: see src/game/uptime.h.

-- Each running server, and the time up to which it has dealt with every move that it received.
-- heartbeat.beat_at_ms is now the earliest of these.
CREATE TABLE servers (
    id bigint PRIMARY KEY,
    backend integer NOT NULL, -- the process id of its writer's connection
    beat_at_ms bigint NOT NULL
);

ALTER TABLE heartbeat
    ADD pause_ms bigint NOT NULL DEFAULT 0, -- clocks stand still this long after beat_at_ms
    ADD set_back_ms bigint NOT NULL DEFAULT 0; -- how far the database's clock has jumped back in all

-- A time that never goes back, for deadlines. Dates use now_ms().
CREATE FUNCTION steady_ms() RETURNS bigint LANGUAGE sql VOLATILE
RETURN (SELECT now_ms() + set_back_ms FROM heartbeat WHERE only_row);

CREATE INDEX games_timed ON games (serial) WHERE status = 'playing' AND per_move_s + initial_s > 0;
