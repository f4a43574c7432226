-- A rating's deviation grows with each whole day that its player is away. The stored deviation is
-- as of rated_at_ms, and readers add the rest.

ALTER TABLE standings
    ADD rated_at_ms bigint, -- NULL under 'all' and for the site's own bots
    ADD provisional_at_ms bigint; -- when an established rating will have become provisional

UPDATE standings s SET (rated_at_ms, provisional_at_ms) = (
    SELECT at_ms, CASE WHEN NOT provisional THEN at_ms + 86400000
        * ceil((110.5 ^ 2 - deviation ^ 2) / (173.7178 * volatility) ^ 2)::bigint END
    FROM rating_points p WHERE (p.player_id, p.mode) = (s.player_id, s.mode)
    ORDER BY number DESC LIMIT 1)
WHERE rating IS NOT NULL;

CREATE INDEX standings_by_expiry ON standings (provisional, provisional_at_ms)
WHERE provisional_at_ms IS NOT NULL;

CREATE OR REPLACE VIEW rungs (
    sort, period, key, wins, draws, losses, mode, bot, player_id, rating, deviation,
    volatility, rated_at_ms
) AS
SELECT 'rating', 0, rating_key, wins, draws, losses,
    mode, bot, player_id, rating, deviation, volatility, rated_at_ms
FROM standings
UNION ALL
SELECT 'all', 0, wins_key, wins, draws, losses,
    mode, bot, player_id, rating, deviation, volatility, rated_at_ms
FROM standings
UNION ALL
SELECT 'day', day, day_key, day_wins, day_draws, day_losses,
    mode, bot, player_id, rating, deviation, volatility, rated_at_ms
FROM standings
UNION ALL
SELECT 'week', week, week_key, week_wins, week_draws, week_losses,
    mode, bot, player_id, rating, deviation, volatility, rated_at_ms
FROM standings
UNION ALL
SELECT 'month', month, month_key, month_wins, month_draws, month_losses,
    mode, bot, player_id, rating, deviation, volatility, rated_at_ms
FROM standings;
