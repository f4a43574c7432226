-- The Swap2 opening. After a swap, x_player and the other columns of a side follow the marks.
ALTER TABLE games
    ADD opening text NOT NULL DEFAULT 'none',
    ADD opening_length smallint NOT NULL DEFAULT 0, -- 3 marks, or 5 after "more"; 0 with no opening
    ADD opening_choice mark; -- the side that the last chooser took
