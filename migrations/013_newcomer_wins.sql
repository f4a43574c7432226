-- Wins over newcomers are rationed, since players cost nothing to make.

-- Under 'all'. Each such win puts it off by a fifth of a day, and it may be a day ahead at most.
ALTER TABLE standings ADD newcomer_wins_until_ms bigint;

-- Set on a rated game that did not count for that reason.
ALTER TABLE games ADD over_win_limit boolean NOT NULL DEFAULT false;
