-- Reviews of games, and the queue of those that are not finished: see src/store/reviews/reviews.h.
-- A review names no player and no game.
CREATE TABLE reviews (
    id text COLLATE "C" PRIMARY KEY, -- a hash of the next four columns
    mode text NOT NULL,
    first text NOT NULL,
    moves text NOT NULL, -- cells' numbers, separated by spaces
    opening_plies integer NOT NULL,
    done integer NOT NULL DEFAULT 0,
    findings text NOT NULL DEFAULT '', -- a line for each position, from the last
    asked_at_ms bigint NOT NULL,

    -- All NULL once it is finished. The times are steady.
    turn_at_ms bigint, -- the order of the queue
    held_until_ms bigint, -- by the server that works on it; 0 until one has begun
    asker_group integer, -- 16 bits of a hash of the address, and of the token
    asker_member integer
);
CREATE INDEX reviews_queue ON reviews (turn_at_ms, id) WHERE turn_at_ms IS NOT NULL;
CREATE INDEX reviews_finished ON reviews (asked_at_ms) WHERE turn_at_ms IS NULL;
