#include "game/timing.h"

/* How soon a bot's turn is offered again, in case the process that took it has died. */
enum {
    BOT_RETRY_MS = 2 * SECOND_MS
};

bool timing_has_clock(const struct time_control *clock)
{
    return clock->per_move_s > 0 || clock->initial_s > 0;
}

enum mark timing_running(const struct game *game)
{
    bool started = timing_has_clock(&game->terms.clock) && game_both_have_moved(game);
    return started ? game_turn(game) : MARK_NONE;
}

int64_t timing_left_ms(const struct game *game, enum mark mark)
{
    int64_t used_ms = MAX(0, game->as_of.now_ms - game->timing.since_at_ms);
    int64_t left_ms = game->timing.left_ms[mark];
    return mark == timing_running(game) ? MAX(0, left_ms - used_ms) : left_ms;
}

static bool awaits_stranger(const struct game *game)
{
    return game->terms.opponent == OPPONENT_ANYONE && !game_both_have_moved(game);
}

static int64_t deadline_ms(const struct game *game)
{
    enum mark running = timing_running(game);
    if (running != MARK_NONE)
        return game->timing.since_at_ms + game->timing.left_ms[running];
    return game->timing.since_at_ms +
           (awaits_stranger(game) ? STRANGER_PATIENCE_MS : IDLE_PATIENCE_MS);
}

bool timing_advance(struct game *game, struct moment now)
{
    game->as_of = now;
    struct timing *timing = &game->timing;
    if (!game_is_open(game) || now.down_ms <= timing->down_ms)
        return false;

    int64_t elapsed_ms = MAX(0, now.now_ms - timing->since_at_ms);
    int64_t credit_ms = MIN(now.down_ms - timing->down_ms, elapsed_ms);
    timing->down_ms = now.down_ms;
    timing->since_at_ms += credit_ms;
    if (timing_running(game) == MARK_NONE)
        return false;
    timing->credited_ms += credit_ms;
    return true;
}

bool timing_expire(struct game *game)
{
    if (!game_is_open(game) || game->as_of.now_ms < deadline_ms(game))
        return false;

    bool counts = game->terms.rated && game_both_have_moved(game);
    if (counts || timing_running(game) != MARK_NONE)
        game_end(game, (struct outcome){ENDING_TIMEOUT, mark_other(game_turn(game))});
    else
        game_abort(game);
    return true;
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
    game->timing.since_at_ms = game->as_of.now_ms;
}

void timing_reward_move(struct game *game)
{
    timing_charge(game);
    enum mark running = timing_running(game);
    if (running != MARK_NONE)
        game->timing.left_ms[running] += (int64_t)game->terms.clock.increment_s * SECOND_MS;
}

void timing_revoke_rewards(struct game *game, int ply)
{
    int64_t increment_ms = (int64_t)game->terms.clock.increment_s * SECOND_MS;
    /* The first two moves come before the clocks start, and earn none. */
    for (int undone = MAX(ply, 2); undone < game->position.moves.count; undone++) {
        int64_t *left_ms = &game->timing.left_ms[position_mover(&game->position, undone)];
        *left_ms = MAX(*left_ms - increment_ms, MIN(*left_ms, SECOND_MS));
    }
}

void timing_begin_turn(struct game *game)
{
    game->timing.since_at_ms = game->as_of.now_ms;
    if (game->terms.clock.per_move_s > 0)
        fill_clocks(game, game->terms.clock.per_move_s);
}

void timing_note_change(struct game *game)
{
    if (timing_running(game) == MARK_NONE && !awaits_stranger(game))
        game->timing.since_at_ms = game->as_of.now_ms;
}

void timing_note_watcher(struct game *game)
{
    if (game_is_seeking(game))
        game->timing.since_at_ms = game->as_of.now_ms;
}

void timing_plan_check(struct game *game)
{
    int64_t *check_at_ms = &game->timing.check_at_ms;
    if (!game_is_open(game)) {
        *check_at_ms = 0;
        return;
    }

    int64_t needed_ms = deadline_ms(game);
    if (game_awaits_bot(game))
        needed_ms = MIN(needed_ms, game->as_of.now_ms + BOT_RETRY_MS);

    /* An early check is harmless, and leaving an indexed column alone keeps a move's update cheap.
     */
    if (*check_at_ms <= game->as_of.now_ms || *check_at_ms > needed_ms)
        *check_at_ms = needed_ms;
}
