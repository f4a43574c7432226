-- Servers cache players and their tokens, and ask at each transaction who has changed: see
-- src/store/games/present.h. Triggers keep the record, so that a change made in psql counts too.
ALTER TABLE players ADD changed_by xid8; -- the transaction that last updated the row
CREATE INDEX players_by_change ON players (changed_by) WHERE changed_by IS NOT NULL;

CREATE FUNCTION note_player_change() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    NEW.changed_by := pg_current_xact_id();
    RETURN NEW;
END $$;
CREATE TRIGGER note_change BEFORE UPDATE ON players
FOR EACH ROW EXECUTE FUNCTION note_player_change();

-- For a change that cannot be noted in a player's row. Whenever this row is written, which a restore
-- does too, every server forgets all that it has cached.
CREATE TABLE cache_epoch (only_row boolean PRIMARY KEY DEFAULT true CHECK (only_row));
INSERT INTO cache_epoch DEFAULT VALUES;

CREATE FUNCTION begin_cache_epoch() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    UPDATE cache_epoch SET only_row = true WHERE only_row;
    RETURN NULL;
END $$;
CREATE TRIGGER note_removal AFTER DELETE ON players EXECUTE FUNCTION begin_cache_epoch();
CREATE TRIGGER note_truncation AFTER TRUNCATE ON tokens EXECUTE FUNCTION begin_cache_epoch();

-- A server locks a player before their tokens, and psql comes here the other way round. So this
-- never waits for a player, which could deadlock.
CREATE FUNCTION note_token_changes() RETURNS trigger LANGUAGE plpgsql AS $$
DECLARE
    owners bigint[] := ARRAY(SELECT DISTINCT player_id FROM old_tokens);
    noted bigint;
BEGIN
    UPDATE players SET changed_by = pg_current_xact_id() WHERE id = ANY (ARRAY(
        SELECT id FROM players WHERE id = ANY (owners) FOR NO KEY UPDATE SKIP LOCKED));
    GET DIAGNOSTICS noted = ROW_COUNT;
    IF noted < cardinality(owners) THEN
        UPDATE cache_epoch SET only_row = true WHERE only_row;
    END IF;
    RETURN NULL;
END $$;
CREATE TRIGGER note_change AFTER UPDATE ON tokens REFERENCING OLD TABLE AS old_tokens
EXECUTE FUNCTION note_token_changes();
CREATE TRIGGER note_removal AFTER DELETE ON tokens REFERENCING OLD TABLE AS old_tokens
EXECUTE FUNCTION note_token_changes();

-- Most draws change no key of a standing, and with room on the page they then touch no index.
ALTER TABLE standings SET (fillfactor = 70);
