-- What a game's players are told besides its moves. Every move writes every column, and these are
-- nearly always NULL, so each is one column of words separated by spaces.
ALTER TABLE games
    ADD aborted text,     -- why, and by which side if any: 'cancelled x'
    ADD last_offer text,  -- what became of it, and who had made it: 'draw declined o'
    ADD x_reactions text, -- the latest, the count, and when the allowance is back: 'oops 2 1700000'
    ADD o_reactions text;
