-- Challenges to one player, and the ways to refuse them.

ALTER TABLE games ADD invitee bigint REFERENCES players;
CREATE INDEX games_of_invitee ON games (invitee, serial)
    WHERE status = 'waiting' AND invitee IS NOT NULL;

ALTER TABLE players ADD takes_challenges boolean NOT NULL DEFAULT true;

CREATE TABLE blocks (
    player_id bigint NOT NULL REFERENCES players,
    blocked_id bigint NOT NULL REFERENCES players,
    PRIMARY KEY (player_id, blocked_id)
);
CREATE INDEX blocks_by_blocked ON blocks (blocked_id);
