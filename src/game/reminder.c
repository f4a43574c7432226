#include "game/reminder.h"

#include "base/text.h"
#include "game/timing.h"

enum {
    CHALLENGE_PLY = -1,

    /*
     * A player whose connection has died counts as online for a while. Only one who is still online
     * after this long is taken to have seen their turn.
     */
    SEEN_AFTER_MS = 2 * MINUTE_MS,
    UNSEEN_RETRY_MS = SECOND_MS,
    RETRY_MS = MINUTE_MS,

    /* The warning comes with a quarter of the turn left, but no more than a day. */
    WARNING_FRACTION = 4,
    LONGEST_WARNING_MS = DAY_MS,
    SHORTEST_WARNING_MS = 10 * MINUTE_MS,
};

bool reminder_start(struct reminder *reminder, const struct game *game)
{
    bool is_challenge = game_is_challenge(game);
    enum mark turn = game_turn(game);
    if (game->terms.opponent == OPPONENT_LOCAL || game->terms.opponent == OPPONENT_BOT ||
        (turn == MARK_NONE && !is_challenge))
        return false;

    int64_t now_ms = uptime_steady_ms(game->as_of);
    *reminder = (struct reminder){
        .version = game->version,
        .player_id = is_challenge ? game->invitee.id : game->players[turn].id,
        .ply = is_challenge ? CHALLENGE_PLY : game->position.moves.count,
        .began_at_ms = now_ms,
        .due_at_ms = now_ms,
    };
    text_copy(reminder->game_id, sizeof reminder->game_id, game->id);
    return true;
}

bool reminder_applies(const struct reminder *reminder, const struct game *game)
{
    struct reminder current;
    return reminder_start(&current, game) && current.player_id == reminder->player_id &&
           current.ply == reminder->ply;
}

/* INT64_MAX where a warning would come too soon after the turn itself to be of use. */
static int64_t warn_at_ms(const struct game *game)
{
    int64_t deadline_ms = timing_deadline_ms(game);
    int64_t warning_ms = (deadline_ms - game->timing.since_at_ms) / WARNING_FRACTION;
    if (game_is_challenge(game) || warning_ms < SHORTEST_WARNING_MS)
        return INT64_MAX;
    return deadline_ms - MIN(warning_ms, (int64_t)LONGEST_WARNING_MS);
}

const char *reminder_advance(struct reminder *reminder, const struct game *game, bool is_online)
{
    int64_t now_ms = uptime_steady_ms(game->as_of);
    const char *news = NULL;
    if (!is_online && reminder->told < TOLD_DEADLINE && now_ms >= warn_at_ms(game)) {
        reminder->told = TOLD_DEADLINE;
        news = "deadline";
    } else if (!is_online && reminder->told == TOLD_NOTHING) {
        reminder->told = TOLD_TURN;
        news = game_is_challenge(game) ? "challenge" : "turn";
    } else if (reminder->told == TOLD_NOTHING && now_ms >= reminder->began_at_ms + SEEN_AFTER_MS) {
        reminder->told = TOLD_TURN;
    }

    /* With nothing left to tell, it is kept until the deadline so that it is not started again. */
    int64_t next_ms = timing_deadline_ms(game);
    if (reminder->told < TOLD_DEADLINE)
        next_ms = MIN(next_ms, warn_at_ms(game));
    reminder->due_at_ms =
        reminder->told == TOLD_NOTHING ? now_ms + UNSEEN_RETRY_MS : MAX(next_ms, now_ms + RETRY_MS);
    return news;
}
