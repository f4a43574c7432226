/* A game's clocks and deadlines. Every open game has one deadline, so none stays open for ever. */
#pragma once

#include "base/clock.h"
#include "game/game.h"

enum {
    STRANGER_PATIENCE_MS = MINUTE_MS,       /* for an unwatched seek, and a stranger's first move */
    CHALLENGE_PATIENCE_MS = 60 * MINUTE_MS, /* for a challenge with a fast clock */
    SLOW_MOVE_MS = 60 * MINUTE_MS,
    ENTRANT_PATIENCE_MS = 30 * SECOND_MS, /* at least, for a first move in a tournament */
    IDLE_PATIENCE_MS = 14 * DAY_MS,
    MAX_LAG_MS = 500, /* the most of a connection's round trip that is forgiven */
    NO_DEADLINE = -1,
    MAX_CLOCK_S = 14 * DAY_MS / SECOND_MS,
};

/* The time that clocks and deadlines go by. During a pause it is the pause's end. */
int64_t timing_present_ms(const struct game *game);

/* The time since the game's deadline began to count. */
int64_t timing_elapsed_ms(const struct game *game);

bool timing_has_clock(const struct time_control *clock);

/* The time that a clock gives for a move. A total is spread over a long game. */
int64_t timing_usual_move_ms(const struct time_control *clock);

/* Whether a clock gives an hour or more a move, so that its players need not stay. */
bool timing_is_slow(const struct time_control *clock);

/* The side whose clock runs, or MARK_NONE. */
enum mark timing_running(const struct game *game);

int64_t timing_left_ms(const struct game *game, enum mark mark);

/* When an open game ends unless somebody moves, in steady time. */
int64_t timing_deadline_ms(const struct game *game);

/* The time left for a first move, in a game that will not wait long for it; or NO_DEADLINE. */
int64_t timing_first_move_ms(const struct game *game);

/* Moves the game on to `now`, and credits any outage. Returns whether a clock gained by that. */
bool timing_advance(struct game *game, struct moment now);

/*
 * Whether the game is open and its deadline has passed. A clock's deadline counts
 * only once no move that was made in time can still be on its way.
 */
bool timing_has_expired(const struct game *game);

/* The same, for an action that the side to move made `delay_ms` ago. */
bool timing_has_expired_for_mover(const struct game *game, int64_t delay_ms);

/* The steps that the rest of this folder takes. */

void timing_start(struct game *game);

/* Takes from the running clock what it has used so far. */
void timing_charge(struct game *game);

/* Charges the side that is about to move, up to `delay_ms` ago, and adds its increment. */
void timing_reward_move(struct game *game, int64_t delay_ms);

/* Takes away the increments of the moves from `ply` on, but never a side's last second. */
void timing_revoke_rewards(struct game *game, int ply);

void timing_begin_turn(struct game *game);

/* Being watched puts off the deadline of a seek. */
void timing_note_watcher(struct game *game);

/* Sets check_at_ms. Call it after any change. */
void timing_plan_check(struct game *game);
