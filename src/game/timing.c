#include "game/timing.h"

enum {
    BOT_RETRY_MS = 2 * SECOND_MS, /* in case the process that took a bot's turn has died */
    MOVES_IN_A_LONG_GAME = 40,    /* by one side */
    RECHECK_MS = 100,             /* for a deadline that has passed, but is still in doubt */
    USUAL_DOUBT_MS = HEARTBEAT_INTERVAL_MS + 100, /* any more means that a server is behind */
};

int64_t timing_present_ms(const struct game *game)
{
    return uptime_steady_ms(game->as_of) + game->as_of.pause_ms;
}

int64_t timing_elapsed_ms(const struct game *game)
{
    return MAX(0, timing_present_ms(game) - game->timing.since_at_ms);
}

bool timing_has_clock(const struct time_control *clock)
{
    return clock->per_move_s > 0 || clock->initial_s > 0;
}

int64_t timing_usual_move_ms(const struct time_control *clock)
{
    int seconds = clock->per_move_s + clock->initial_s / MOVES_IN_A_LONG_GAME + clock->increment_s;
    return (int64_t)seconds * SECOND_MS;
}

bool timing_is_slow(const struct time_control *clock)
{
    return timing_usual_move_ms(clock) >= SLOW_MOVE_MS;
}

enum mark timing_running(const struct game *game)
{
    bool started = timing_has_clock(&game->terms.clock) && game_both_have_moved(game);
    return started ? game_turn(game) : MARK_NONE;
}

int64_t timing_left_ms(const struct game *game, enum mark mark)
{
    int64_t left_ms = game->timing.left_ms[mark];
    return mark == timing_running(game) ? MAX(0, left_ms - timing_elapsed_ms(game)) : left_ms;
}

static bool awaits_stranger(const struct game *game)
{
    return game->terms.opponent == OPPONENT_ANYONE && !game_both_have_moved(game);
}

/* How long a game waits while no clock runs. */
static int64_t patience_ms(const struct game *game)
{
    const struct time_control *clock = &game->terms.clock;
    if (game_is_in_tournament(game))
        return MAX(ENTRANT_PATIENCE_MS, timing_usual_move_ms(clock));
    if (timing_is_slow(clock))
        return awaits_stranger(game) && !game_is_seeking(game) ? timing_usual_move_ms(clock)
                                                               : IDLE_PATIENCE_MS;
    if (awaits_stranger(game))
        return STRANGER_PATIENCE_MS;
    return game_is_challenge(game) && timing_has_clock(clock) ? CHALLENGE_PATIENCE_MS
                                                              : IDLE_PATIENCE_MS;
}

int64_t timing_deadline_ms(const struct game *game)
{
    enum mark running = timing_running(game);
    if (running != MARK_NONE)
        return game->timing.since_at_ms + game->timing.left_ms[running];
    return game->timing.since_at_ms + patience_ms(game);
}

int64_t timing_first_move_ms(const struct game *game)
{
    if (game->status != STATUS_PLAYING || game_both_have_moved(game) ||
        patience_ms(game) == IDLE_PATIENCE_MS)
        return NO_DEADLINE;
    return MAX(0, timing_deadline_ms(game) - timing_present_ms(game));
}

bool timing_advance(struct game *game, struct moment now)
{
    game->as_of = now;
    if (!game_is_open(game))
        return false;

    /* The total can fall back, if the outage that a read counted in advance came to less. */
    struct timing *timing = &game->timing;
    int64_t owed_ms = MAX(0, now.down_ms - timing->down_ms);
    int64_t credit_ms = MIN(owed_ms, timing_elapsed_ms(game));
    timing->down_ms = now.down_ms;
    timing->since_at_ms += credit_ms;
    if (timing_running(game) == MARK_NONE)
        return false;
    timing->credited_ms += credit_ms;
    return credit_ms > 0;
}

/* Whether the deadline passed at least `ago_ms` ago. */
static bool has_expired(const struct game *game, int64_t ago_ms)
{
    return game_is_open(game) && timing_present_ms(game) - ago_ms >= timing_deadline_ms(game);
}

bool timing_has_expired(const struct game *game)
{
    return has_expired(game, timing_running(game) != MARK_NONE ? game->as_of.doubt_ms : 0);
}

bool timing_has_expired_for_mover(const struct game *game, int64_t delay_ms)
{
    /* While a server is behind, this may be the second try of a move that was sent in time. */
    return has_expired(game, MAX(delay_ms, game->as_of.doubt_ms - USUAL_DOUBT_MS));
}

static void fill_clocks(struct game *game, int seconds)
{
    game->timing.left_ms[MARK_X] = game->timing.left_ms[MARK_O] = (int64_t)seconds * SECOND_MS;
}

void timing_start(struct game *game)
{
    game->timing.down_ms = game->as_of.down_ms;
    fill_clocks(game, game->terms.clock.initial_s);
    timing_begin_turn(game);
}

void timing_charge(struct game *game)
{
    enum mark running = timing_running(game);
    if (running == MARK_NONE)
        return;
    game->timing.left_ms[running] = timing_left_ms(game, running);
    game->timing.since_at_ms = timing_present_ms(game);
}

void timing_reward_move(struct game *game, int64_t delay_ms)
{
    game->timing.since_at_ms += MIN(delay_ms, timing_elapsed_ms(game));
    timing_charge(game);
    enum mark running = timing_running(game);
    if (running != MARK_NONE)
        game->timing.left_ms[running] += (int64_t)game->terms.clock.increment_s * SECOND_MS;
}

void timing_revoke_rewards(struct game *game, int ply)
{
    int64_t increment_ms = (int64_t)game->terms.clock.increment_s * SECOND_MS;
    /* The first two moves come before the clocks start, and earn none. */
    int first_rewarded = game->terms.start_ply + 2;
    for (int undone = MAX(ply, first_rewarded); undone < game->position.moves.count; undone++) {
        int64_t *left_ms = &game->timing.left_ms[position_mover(&game->position, undone)];
        *left_ms = MAX(*left_ms - increment_ms, MIN(*left_ms, SECOND_MS));
    }
}

void timing_begin_turn(struct game *game)
{
    game->timing.since_at_ms = timing_present_ms(game);
    if (game->terms.clock.per_move_s > 0)
        fill_clocks(game, game->terms.clock.per_move_s);
}

void timing_note_watcher(struct game *game)
{
    if (game_is_seeking(game) && !timing_is_slow(&game->terms.clock))
        game->timing.since_at_ms = timing_present_ms(game);
}

/* A bot uses half its time at most. Soon after that, another server must be able to step in. */
static int64_t bot_retry_ms(const struct game *game)
{
    int64_t left_ms = timing_deadline_ms(game) - timing_present_ms(game);
    return MAX(RECHECK_MS, MIN(BOT_RETRY_MS, left_ms * 3 / 5));
}

void timing_plan_check(struct game *game)
{
    int64_t *check_at_ms = &game->timing.check_at_ms;
    if (!game_is_open(game)) {
        *check_at_ms = 0;
        return;
    }

    int64_t now_ms = uptime_steady_ms(game->as_of);
    int64_t needed_ms = timing_deadline_ms(game);
    if (timing_running(game) != MARK_NONE)
        needed_ms = MAX(needed_ms + MAX_LAG_MS, now_ms + RECHECK_MS);
    if (game_awaits_bot(game))
        needed_ms = MIN(needed_ms, now_ms + bot_retry_ms(game));

    /* An early check does no harm, and not changing an indexed column keeps an update cheap. */
    if (*check_at_ms <= now_ms || *check_at_ms > needed_ms)
        *check_at_ms = needed_ms;
}
