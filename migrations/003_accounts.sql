-- Passwords, transfers to another browser, and deleted players.

-- A deleted player's row stays, under an anonymous name, for the sake of their opponents' games.
-- Its name_key is NULL, so no name finds it.
ALTER TABLE players
    ALTER name_key DROP NOT NULL,
    ADD password_hash text;

CREATE TABLE transfers (
    hash bytea PRIMARY KEY,
    token_hash bytea NOT NULL REFERENCES tokens ON DELETE CASCADE, -- it ends with its maker
    expires_at_ms bigint NOT NULL
);
CREATE INDEX transfers_by_token ON transfers (token_hash);
CREATE INDEX transfers_by_expiry ON transfers (expires_at_ms);

-- How much a name's password has been guessed at lately. The name need not be anybody's.
CREATE TABLE guesses (
    subject bytea PRIMARY KEY, -- a hash of the name, or of the name and an address
    forgiven_at_ms bigint NOT NULL -- each guess puts this off
);
CREATE INDEX guesses_by_expiry ON guesses (forgiven_at_ms);
