#include "game/lifecycle.h"

#include <string.h>

#include "base/text.h"
#include "game/timing.h"

void lifecycle_start(struct game *game, const char *id, const struct terms *terms,
                     struct moment now)
{
    *game = (struct game){
        .terms = *terms,
        .created_at_ms = now.now_ms,
        .status = STATUS_WAITING,
        .version = 1,
        .opening = opening_start(terms->opening),
        .result = {ENDING_NONE, MARK_NONE},
        .offers = {MARK_NONE, MARK_NONE, MARK_NONE},
        .as_of = now,
    };
    text_copy(game->id, sizeof game->id, id);
    position_start(&game->position, terms->mode, terms->first);
    timing_start(game);
}

void lifecycle_set_up(struct game *game, const struct cells *moves)
{
    for (int ply = 0; ply < game->terms.start_ply; ply++)
        position_play_legal(&game->position, moves->at[ply]);
    timing_plan_check(game);
}

void lifecycle_start_rematch(struct game *game, const struct game *old)
{
    struct terms terms = old->terms;
    if (!opening_has_swapped(old->opening, &old->position))
        terms.first = mark_other(terms.first); /* either way, the other player starts */
    lifecycle_start(game, old->rematch, &terms, old->as_of);
    lifecycle_set_up(game, &old->position.moves);

    text_copy(game->previous, sizeof game->previous, old->id);
    memcpy(game->labels, old->labels, sizeof game->labels);
    game->earlier = game_series(old);
    lifecycle_seat(game, MARK_X, &old->players[MARK_X]);
    lifecycle_seat(game, MARK_O, &old->players[MARK_O]);
}

void lifecycle_seat(struct game *game, enum mark mark, const struct player *player)
{
    game->players[mark] = *player;
    if (game->players[mark_other(mark)].id != 0) {
        game->status = STATUS_PLAYING;
        timing_begin_turn(game);
    }
    timing_plan_check(game);
}

void lifecycle_invite(struct game *game, const struct player *invitee)
{
    game->invitee = *invitee;
    timing_plan_check(game);
}

void lifecycle_end(struct game *game, struct outcome result)
{
    timing_charge(game);
    game->status = result.ending == ENDING_NONE ? STATUS_ABORTED : STATUS_FINISHED;
    game->result = result;
    game->ended_at_ms = game->as_of.now_ms;
    game->offers[OFFER_DRAW] = game->offers[OFFER_TAKEBACK] = MARK_NONE;
    game->last_offer = (struct last_offer){0};
}

void lifecycle_abort(struct game *game, enum abort_reason reason, enum mark by)
{
    game->aborted = (struct abort_cause){reason, by};
    lifecycle_end(game, (struct outcome){ENDING_NONE, MARK_NONE});
}

void lifecycle_expire(struct game *game)
{
    bool counts = game->terms.rated && game_both_have_moved(game);
    if (counts || game_is_in_tournament(game) || timing_running(game) != MARK_NONE)
        lifecycle_end(game, (struct outcome){ENDING_TIMEOUT, mark_other(game_turn(game))});
    else if (game->status == STATUS_WAITING)
        lifecycle_abort(game, ABORT_NOBODY_JOINED, MARK_NONE);
    else
        lifecycle_abort(game, ABORT_NO_MOVE, game_turn(game));
}
