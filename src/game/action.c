#include "game/action.h"

#include <ctype.h>

#include "base/text.h"
#include "game/absence.h"
#include "game/lifecycle.h"
#include "game/offers.h"
#include "game/timing.h"

/* Resigning before both sides have moved aborts, except in a tournament. */
static void give_up(struct game *game, enum mark side, enum abort_reason reason)
{
    if (game_both_have_moved(game) || game_is_in_tournament(game))
        lifecycle_end(game, (struct outcome){ENDING_RESIGN, mark_other(side)});
    else
        lifecycle_abort(game, reason, side);
}

/* Returns whether the game was open with a deleted or banned player in it. */
static bool resign_for_departed(struct game *game)
{
    for (enum mark mark = MARK_X; mark <= MARK_O; mark++) {
        if (game_is_open(game) && player_has_departed(&game->players[mark])) {
            give_up(game, mark, game->players[mark].deleted ? ABORT_DELETED : ABORT_BANNED);
            return true;
        }
    }
    return false;
}

void action_pass_time(struct game *game, struct moment now)
{
    bool credited = timing_advance(game, now);
    bool expired = timing_has_expired(game);
    if (expired)
        lifecycle_expire(game);
    if (expired || resign_for_departed(game) || credited)
        game->version++;
    timing_plan_check(game);
}

void action_enter_in_tournament(struct game *game, const char *tournament_id,
                                const char *const names[static 2])
{
    text_copy(game->tournament, sizeof game->tournament, tournament_id);
    game_label(game, names);
    timing_plan_check(game);
}

void action_call_off(struct game *game)
{
    lifecycle_abort(game, ABORT_CANCELLED, MARK_NONE);
    game->version++;
    timing_plan_check(game);
}

static int64_t delay_ms(const struct action *action)
{
    return action->waited_ms + MIN(action->lag_ms, MAX_LAG_MS);
}

bool action_comes_too_late(struct game *game, const struct player *player,
                           const struct action *action)
{
    enum mark running = timing_running(game);
    if (running == MARK_NONE || game_side_of(game, player->id) != running ||
        !timing_has_expired_for_mover(game, delay_ms(action)))
        return false;
    lifecycle_expire(game);
    game->version++;
    timing_plan_check(game);
    return true;
}

enum error action_check_join(const struct game *game, const struct player *player)
{
    if (game_side_of(game, player->id) != MARK_NONE)
        return OK;
    if (game->invitee.id != 0 && game->invitee.id != player->id)
        return FAIL_BECAUSE(ERR_NOT_ALLOWED, "invited", "This is a challenge to another player.");
    if (game->players[MARK_X].id != 0 && game->players[MARK_O].id != 0)
        return FAIL(ERR_GAME_FULL, "Both seats are taken, but you can watch.");
    if (game->status != STATUS_WAITING)
        return game_check_playing(game);

    if (absence_has_any(game))
        return FAIL_BECAUSE(ERR_NOT_ALLOWED, "host_left", "The player who was waiting has left.");

    bool host_is_bot = game->players[MARK_X].bot || game->players[MARK_O].bot;
    if (game_is_seeking(game) && player->bot && !host_is_bot)
        return FAIL(ERR_NOT_ALLOWED, "A bot cannot join a person who is waiting in the lobby.");
    return OK;
}

static enum mark free_seat(const struct game *game)
{
    return game->players[MARK_X].id == 0 ? MARK_X : MARK_O;
}

static enum error join(struct game *game, const struct player *player, bool *changed)
{
    TRY(action_check_join(game, player));
    if (game_side_of(game, player->id) == MARK_NONE) {
        lifecycle_seat(game, free_seat(game), player);
        *changed = true;
    }
    return OK;
}

static enum error decline_challenge(struct game *game, const struct player *player, bool *changed)
{
    if (game->invitee.id == 0 || game->invitee.id != player->id)
        return FAIL(ERR_NOT_ALLOWED, "This game is not a challenge to you.");
    if (game_side_of(game, player->id) != MARK_NONE)
        return FAIL(ERR_TOO_LATE, "You have already accepted this challenge.");
    if (game->aborted.reason == ABORT_DECLINED)
        return OK;
    if (game->status != STATUS_WAITING)
        return game_check_playing(game);

    lifecycle_abort(game, ABORT_DECLINED, free_seat(game));
    *changed = true;
    return OK;
}

/* Whether this player has already made this move at this ply. */
static bool is_repeat(const struct game *game, const struct player *player,
                      const struct action *action)
{
    const struct position *position = &game->position;
    if (action->ply == ANY_PLY || action->ply < game->terms.start_ply ||
        action->ply >= position->moves.count ||
        game->players[opening_seat_of_ply(game->opening, position, action->ply)].id != player->id)
        return false;

    /* What a move's text means can depend on the position, as a bare column does. */
    struct position then = *position;
    position_rewind(&then, action->ply);
    cell_t cell;
    return position_parse_move(&then, action->move, &cell) == OK &&
           cell == position->moves.at[action->ply];
}

static enum error check_turn(const struct game *game, enum mark side, const struct action *action)
{
    TRY(game_check_playing(game));

    int ply = game->position.moves.count;
    if (action->ply != ANY_PLY && action->ply != ply)
        return FAIL(ERR_STALE_PLY, "The move was for ply %d, but the game is at ply %d.",
                    action->ply, ply);
    if (action->moves_hash != 0 && action->moves_hash != game_moves_hash(game))
        return FAIL(ERR_STALE_PLY, "The move was for a position that has since changed.");
    if (side != game_turn(game))
        return FAIL(ERR_NOT_YOUR_TURN, "It is %c's turn.", toupper(*mark_name(game_turn(game))));
    return OK;
}

static enum error move(struct game *game, const struct player *player, enum mark side,
                       const struct action *action, bool *changed)
{
    cell_t cell;
    TRY(position_parse_move(&game->position, action->move, &cell));
    if (is_repeat(game, player, action))
        return OK;
    if (game_choice_count(game) > 0)
        return FAIL(ERR_CHOICE_DUE, "%c must first choose a side.",
                    toupper(*mark_name(game_turn(game))));
    TRY(check_turn(game, side, action));

    struct position after = game->position;
    TRY(position_play(&after, cell));

    timing_reward_move(game, delay_ms(action));
    game->position = after;
    timing_begin_turn(game);
    offers_follow_move(game, side, action->offers_draw);
    if (after.outcome.ending != ENDING_NONE)
        lifecycle_end(game, after.outcome);
    *changed = true;
    return OK;
}

static enum error choose(struct game *game, enum mark side, const struct action *action,
                         bool *changed)
{
    TRY(game_check_playing(game));
    if (game_choice_count(game) == 0)
        return FAIL(ERR_NOT_ALLOWED, "There is no side to choose now.");
    TRY(check_turn(game, side, action));
    if ((int)action->choice >= game_choice_count(game))
        return FAIL(ERR_NOT_ALLOWED, "Five marks are placed, so choose x or o.");

    timing_reward_move(game, delay_ms(action));
    game_choose(game, action->choice);
    timing_begin_turn(game);
    game->offers[OFFER_DRAW] = MARK_NONE;
    game->last_offer = (struct last_offer){0}; /* its side may be the other player's now */
    *changed = true;
    return OK;
}

static enum error leave(struct game *game, enum mark side, bool resigning, bool *changed)
{
    if (!game_is_open(game))
        return game_check_playing(game);
    if (!resigning && game_is_in_tournament(game))
        return FAIL(ERR_NOT_ALLOWED, "A tournament's game cannot be aborted, but you can resign.");
    if (!resigning && !game_can_abort(game))
        return FAIL(ERR_TOO_LATE, "Both sides have moved, so you can resign but not abort.");

    if (resigning)
        give_up(game, side, ABORT_CANCELLED);
    else
        lifecycle_abort(game, ABORT_CANCELLED, side);
    *changed = true;
    return OK;
}

static enum error label(struct game *game, const struct action *action, bool *changed)
{
    if (game->terms.opponent != OPPONENT_LOCAL)
        return FAIL(ERR_NOT_ALLOWED, "Only the sides of a local game can be given labels.");
    *changed = game_label(game, action->labels);
    return OK;
}

static enum error react(struct game *game, enum mark side, enum reaction reaction, bool *changed)
{
    if (game->players[mark_other(side)].id == 0)
        return FAIL(ERR_NOT_STARTED, "Nobody has joined this game, so there is nobody to tell.");
    TRY(reactions_add(&game->reactions[side], reaction, uptime_steady_ms(game->as_of)));
    *changed = true;
    return OK;
}

static enum error apply_for_player(struct game *game, const struct player *player,
                                   const struct action *action, bool *changed)
{
    if (action->kind == ACTION_JOIN)
        return join(game, player, changed);
    if (action->kind == ACTION_DECLINE_CHALLENGE)
        return decline_challenge(game, player, changed);

    enum mark side = game_side_of(game, player->id);
    if (side == MARK_NONE)
        return FAIL(ERR_NOT_A_PLAYER, "You have no seat in this game.");

    switch (action->kind) {
    case ACTION_MOVE:
        return move(game, player, side, action, changed);
    case ACTION_CHOOSE:
        return choose(game, side, action, changed);
    case ACTION_OFFER:
        if (action->only_accepts)
            TRY(offers_check_made(game, mark_other(side), action->offer));
        return offers_make(game, side, action->offer, action->rematch_id, changed);
    case ACTION_DECLINE:
        return offers_drop(game, side, action->offer, changed);
    case ACTION_REACT:
        return react(game, side, action->reaction, changed);
    case ACTION_CLAIM:
        *changed = true;
        return absence_claim(game, side);
    case ACTION_LABEL:
        return label(game, action, changed);
    default:
        return leave(game, side, action->kind == ACTION_RESIGN, changed);
    }
}

enum error action_apply(struct game *game, const struct player *player, const struct action *action)
{
    bool changed = false;
    if (action->kind == ACTION_WATCH)
        timing_note_watcher(game);
    else
        TRY(apply_for_player(game, player, action, &changed));

    /* Whoever acts is there. */
    enum mark side = game_side_of(game, player->id);
    if (side != MARK_NONE && absence_set(game, side, false))
        changed = true;
    if (changed)
        game->version++;
    timing_plan_check(game);
    return OK;
}
