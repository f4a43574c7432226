-- Deleting a player erases their labels, and must find those without reading all their games. The
-- CASE keeps the planner from choosing games_of_x or games_of_o for that instead.
CREATE INDEX games_labelled_x ON games ((CASE WHEN x_label IS NOT NULL THEN x_player END))
    WHERE x_label IS NOT NULL;
CREATE INDEX games_labelled_o ON games ((CASE WHEN o_label IS NOT NULL THEN o_player END))
    WHERE o_label IS NOT NULL;
