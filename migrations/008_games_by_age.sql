-- For the list of public games. The condition is always true. It keeps the planner from choosing
-- this index for a statement that does not repeat it, such as one about a single player's games.
CREATE INDEX games_by_age ON games ((ended_at_ms IS NULL), serial) WHERE serial > 0;
