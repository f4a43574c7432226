#include "service/commands/act.h"

#include "base/text.h"
#include "game/lifecycle.h"
#include "service/unit/endings.h"
#include "service/unit/held_games.h"
#include "service/unit/held_players.h"
#include "store/players/privacy.h"

/* Fails if the player on the other side of a game has blocked the caller. */
static enum error check_welcome(struct command *command, struct unit *unit, const struct game *game)
{
    for (enum mark mark = MARK_X; mark <= MARK_O; mark++) {
        const struct player *other = &game->players[mark];
        bool blocked = false;
        if (other->id != 0 && other->id != command->player.id && other->bot_level == 0)
            TRY(privacy_has_blocked(unit->db, other->id, command->player.id, &blocked));
        if (blocked)
            return FAIL_BECAUSE(ERR_NOT_ALLOWED, "unwelcome", "That player is not available.");
    }
    return OK;
}

static enum error prepare_to_join(struct command *command, struct unit *unit,
                                  const struct game *game)
{
    TRY(unit_hold_caller(unit, command));
    TRY(action_check_join(game, &command->player));
    if (game_is_seeking(game))
        TRY(check_welcome(command, unit, game));
    return unit_admit_caller(unit, command);
}

static enum error start_rematch(struct unit *unit, const struct game *old)
{
    struct game game;
    lifecycle_start_rematch(&game, old);
    return unit_put_game(unit, &game, NULL);
}

enum error act_on_game(struct command *command, struct unit *unit, const struct game *held,
                       struct action action)
{
    if (action.kind == ACTION_JOIN)
        TRY(prepare_to_join(command, unit, held));

    char rematch_id[GAME_ID_SIZE] = "";
    if (action.kind == ACTION_OFFER && action.offer == OFFER_REMATCH) {
        if (held->offers[OFFER_REMATCH] == MARK_NONE)
            TRY(check_welcome(command, unit, held));
        secret_text(rematch_id, sizeof rematch_id);
    }
    action.rematch_id = rematch_id;

    struct game game = *held;
    action.waited_ms = clock_now_ms() - command_arrival_ms(command);
    if (action_comes_too_late(&game, &command->player, &action))
        TRY(unit_put_game(unit, &game, NULL));
    TRY(action_apply(&game, &command->player, &action));
    command->changed = game.version != held->version;

    /* This holds both players, after which putting the old game back cannot block. */
    if (rematch_id[0] && text_equal(game.rematch, rematch_id))
        TRY(start_rematch(unit, &game));
    return unit_put_game(unit, &game, &command->game);
}

static void declare_game(struct command *command, struct unit *unit)
{
    unit_want_game(unit, command->subject);
}

static void declare_action(struct command *command, struct unit *unit)
{
    declare_game(command, unit);
    if (CONTAINER_OF(command, struct act_command, command)->action.kind == ACTION_JOIN)
        unit_want_player(unit, command->player.id);
}

/* Tries the action on a copy, so that all the endings of a batch lock their players together. */
static void foresee_ending(struct command *command, struct unit *unit)
{
    const struct game *stored = unit_peek_game(unit, command->subject);
    if (!stored || stored->status != STATUS_PLAYING || !stored->terms.rated)
        return;
    struct game game = *stored;
    const struct action *action = &CONTAINER_OF(command, struct act_command, command)->action;
    if (action_apply(&game, &command->player, action) == OK)
        endings_want(unit, &game);
}

static enum error act(struct command *command, struct unit *unit)
{
    const struct game *game;
    TRY(unit_hold_game(unit, command->subject, &game));
    return act_on_game(command, unit, game,
                       CONTAINER_OF(command, struct act_command, command)->action);
}

const struct command_type command_act = {
    .size = sizeof(struct act_command),
    .declare = declare_action,
    .foresee = foresee_ending,
    .apply = act,
};

bool act_is_move(const struct command *command)
{
    if (command->type != &command_act)
        return false;
    enum action_kind kind = CONTAINER_OF(command, struct act_command, command)->action.kind;
    return kind == ACTION_MOVE || kind == ACTION_CHOOSE;
}

static enum error check(struct command *command, struct unit *unit)
{
    return unit_hold_game(unit, command->subject, &command->game);
}

const struct command_type command_check_game = {
    .size = sizeof(struct command),
    .declare = declare_game,
    .apply = check,
    .never_waits = true,
};
