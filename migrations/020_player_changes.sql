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

CREATE FUNCTION note_token_change() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    IF TG_OP = 'TRUNCATE' THEN
        UPDATE players SET changed_by = pg_current_xact_id();
    ELSE
        UPDATE players SET changed_by = pg_current_xact_id() WHERE id = OLD.player_id;
    END IF;
    RETURN NULL;
END $$;
CREATE TRIGGER note_change AFTER UPDATE OR DELETE ON tokens
FOR EACH ROW EXECUTE FUNCTION note_token_change();
CREATE TRIGGER note_truncation AFTER TRUNCATE ON tokens EXECUTE FUNCTION note_token_change();

-- Most draws change no key of a standing, and with room on the page they then touch no index.
ALTER TABLE standings SET (fillfactor = 70);
