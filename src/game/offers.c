#include "game/offers.h"

#include "base/text.h"
#include "game/lifecycle.h"
#include "game/timing.h"

/* Whether nobody is across the board to ask. */
static bool is_solo(const struct game *game)
{
    return game->terms.opponent == OPPONENT_LOCAL || game->terms.opponent == OPPONENT_BOT;
}

/* Notes an offer, and returns whether the other side had made the same one. */
static bool propose(struct game *game, enum mark side, enum offer offer, bool *changed)
{
    enum mark before = game->offers[offer];
    *changed = before != side;
    game->offers[offer] = side;
    if (*changed)
        game->last_offer = (struct last_offer){0};
    return before == mark_other(side);
}

static enum error offer_draw(struct game *game, enum mark side, bool *changed)
{
    TRY(game_check_playing(game));
    if (propose(game, side, OFFER_DRAW, changed) || game->terms.opponent == OPPONENT_LOCAL)
        lifecycle_end(game, (struct outcome){ENDING_AGREEMENT, MARK_NONE});
    return OK;
}

/* The number of moves before a side's last one, or a negative number if it has made none. */
static int ply_of_last_move(const struct game *game, enum mark side)
{
    return game->position.moves.count - (position_turn(&game->position) == side ? 2 : 1);
}

static void take_back(struct game *game, enum mark side)
{
    int ply = ply_of_last_move(game, side);
    timing_charge(game);
    timing_revoke_rewards(game, ply);
    position_rewind(&game->position, ply);
    timing_begin_turn(game);
    game->offers[OFFER_DRAW] = game->offers[OFFER_TAKEBACK] = MARK_NONE;
}

static enum error offer_takeback(struct game *game, enum mark side, bool *changed)
{
    TRY(game_check_playing(game));
    if (game->terms.opponent == OPPONENT_BOT && game->terms.rated)
        return FAIL(ERR_NOT_ALLOWED, "A rated game against a bot has no takebacks.");

    bool accepting = game->offers[OFFER_TAKEBACK] == mark_other(side);
    enum mark owner = accepting || game->terms.opponent == OPPONENT_LOCAL ? mark_other(side) : side;
    int fixed_plies = MAX(game->opening.length, game->terms.start_ply);
    if (ply_of_last_move(game, owner) < fixed_plies)
        return FAIL(ERR_NOT_ALLOWED, "You have no move to take back.");

    if (propose(game, side, OFFER_TAKEBACK, changed) || is_solo(game))
        take_back(game, owner);
    if (accepting)
        game->last_offer = (struct last_offer){OFFER_ACCEPTED, OFFER_TAKEBACK, owner};
    return OK;
}

static enum error offer_rematch(struct game *game, enum mark side, const char *new_id,
                                bool *changed)
{
    if (game->rematch[0])
        return OK;
    if (game->players[mark_other(side)].id == 0)
        return FAIL(ERR_NOT_STARTED, "Nobody joined this game, so there is nobody to play again.");
    if (game->players[mark_other(side)].deleted)
        return FAIL(ERR_NOT_ALLOWED, "Your opponent has deleted their account.");
    if (game->players[mark_other(side)].banned)
        return FAIL(ERR_NOT_ALLOWED, "Your opponent has been banned.");
    if (game_is_open(game) && (!is_solo(game) || game->terms.rated))
        return FAIL(ERR_NOT_ALLOWED, "Finish or resign this game before a rematch.");

    if (propose(game, side, OFFER_REMATCH, changed) || is_solo(game)) {
        if (game_is_open(game))
            lifecycle_abort(game, ABORT_RESTARTED, side);
        game->offers[OFFER_REMATCH] = MARK_NONE;
        text_copy(game->rematch, sizeof game->rematch, new_id);
    }
    return OK;
}

enum error offers_make(struct game *game, enum mark side, enum offer offer, const char *new_id,
                       bool *changed)
{
    if (offer == OFFER_DRAW)
        return offer_draw(game, side, changed);
    if (game_is_in_tournament(game))
        return FAIL(ERR_NOT_ALLOWED, "A tournament's game has no %s.", offer_names[offer]);
    if (offer == OFFER_TAKEBACK)
        return offer_takeback(game, side, changed);
    return offer_rematch(game, side, new_id, changed);
}

static void drop(struct game *game, enum mark side, enum offer offer)
{
    enum mark from = game->offers[offer];
    if (from == MARK_NONE)
        return;
    game->offers[offer] = MARK_NONE;
    game->last_offer =
        (struct last_offer){from == side ? OFFER_WITHDRAWN : OFFER_DECLINED, offer, from};
}

enum error offers_drop(struct game *game, enum mark side, enum offer offer, bool *changed)
{
    if (offer != OFFER_REMATCH)
        TRY(game_check_playing(game));
    if (game->offers[offer] == MARK_NONE)
        return FAIL(ERR_NO_OFFER, "Nobody has offered a %s.", offer_names[offer]);
    drop(game, side, offer);
    *changed = true;
    return OK;
}

enum error offers_check_made(const struct game *game, enum mark side, enum offer offer)
{
    if (game->offers[offer] != side)
        return FAIL(ERR_NO_OFFER, "Your opponent has no offer of a %s open.", offer_names[offer]);
    return OK;
}

void offers_follow_move(struct game *game, enum mark mover, bool offers_draw)
{
    game->last_offer = (struct last_offer){0};
    drop(game, mover, OFFER_TAKEBACK);
    if (!offers_draw || game->offers[OFFER_DRAW] != mover)
        drop(game, mover, OFFER_DRAW);
    if (offers_draw)
        game->offers[OFFER_DRAW] = mover;
}
