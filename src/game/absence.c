#include "game/absence.h"

#include "game/lifecycle.h"
#include "game/timing.h"

enum {
    SHORTEST_WAIT_MS = 30 * SECOND_MS,
    WAITS_IN_A_MOVE = 4, /* a slower clock gives a quarter of its usual move, if that is longer */
};

/* It stands still during an outage, when nobody could have come back. */
static int64_t service_time_ms(const struct game *game)
{
    return timing_present_ms(game) - game->as_of.down_ms;
}

bool absence_matters(const struct game *game)
{
    if (game_is_seeking(game))
        return !timing_is_slow(&game->terms.clock);
    return game->status == STATUS_PLAYING && game->terms.opponent != OPPONENT_LOCAL &&
           game->terms.opponent != OPPONENT_BOT;
}

bool absence_is_away(const struct game *game, enum mark side)
{
    return game->seats[side].away_at_ms != 0 && absence_matters(game);
}

bool absence_has_any(const struct game *game)
{
    return absence_is_away(game, MARK_X) || absence_is_away(game, MARK_O);
}

bool absence_set(struct game *game, enum mark side, bool away)
{
    if (!absence_matters(game) || absence_is_away(game, side) == away)
        return false;
    game->seats[side].away_at_ms = away ? service_time_ms(game) : 0;
    return true;
}

int64_t absence_claim_in_ms(const struct game *game, enum mark side)
{
    const struct time_control *clock = &game->terms.clock;
    if (!absence_is_away(game, side) || timing_running(game) == MARK_NONE || timing_is_slow(clock))
        return NO_CLAIM;
    int64_t wait_ms = MAX(SHORTEST_WAIT_MS, timing_usual_move_ms(clock) / WAITS_IN_A_MOVE);
    return MAX(0, game->seats[side].away_at_ms + wait_ms - service_time_ms(game));
}

enum error absence_claim(struct game *game, enum mark side)
{
    enum mark other = mark_other(side);
    int64_t left_ms = absence_claim_in_ms(game, other);
    if (!game_is_open(game))
        return FAIL(ERR_NOT_ALLOWED, "The game is over, so there is nothing to claim.");
    if (!absence_is_away(game, other))
        return FAIL_BECAUSE(ERR_NOT_ALLOWED, "not_gone", "Your opponent has not left the game.");
    if (left_ms == NO_CLAIM)
        return FAIL(ERR_NOT_ALLOWED, "A game can be claimed only while a fast clock runs.");
    if (left_ms > 0)
        return FAIL_BECAUSE(ERR_NOT_ALLOWED, "not_gone",
                            "Your opponent has %d s more to come back.",
                            (int)((left_ms + SECOND_MS - 1) / SECOND_MS));

    lifecycle_end(game, (struct outcome){ENDING_TIMEOUT, side});
    return OK;
}
