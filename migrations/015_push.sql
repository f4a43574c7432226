-- Web Push.

-- One row, made by the first server that needs it. Every subscription is tied to this key.
CREATE TABLE push_key (
    only_row boolean PRIMARY KEY DEFAULT true CHECK (only_row),
    private_key text NOT NULL
);

-- A browser that wants notifications. It gets none once its session has ended.
CREATE TABLE push_subscriptions (
    endpoint text COLLATE "C" PRIMARY KEY,
    token_hash bytea NOT NULL REFERENCES tokens ON DELETE CASCADE,
    player_id bigint NOT NULL,
    p256dh text NOT NULL,
    auth text NOT NULL,
    site text NOT NULL, -- the origin at which it subscribed
    created_at_ms bigint NOT NULL
);
CREATE INDEX push_subscriptions_by_token ON push_subscriptions (token_hash);
CREATE INDEX push_subscriptions_by_player ON push_subscriptions (player_id);

-- A game that waits for a subscriber, and what they have been told: see src/game/reminder.h.
-- It has no foreign key, because checking one would lock the game's row against a move.
CREATE TABLE reminders (
    game_id text COLLATE "C" PRIMARY KEY,
    version integer NOT NULL, -- the game's, so that a late note cannot replace a newer one
    player_id bigint NOT NULL,
    ply integer NOT NULL,
    told smallint NOT NULL,
    began_at_ms bigint NOT NULL, -- both in steady time
    due_at_ms bigint NOT NULL
);
CREATE INDEX reminders_by_due ON reminders (due_at_ms);
