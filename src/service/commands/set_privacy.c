#include "service/commands/set_privacy.h"

#include "game/action.h"
#include "service/unit/held_games.h"
#include "service/unit/held_players.h"
#include "store/games/challenges.h"
#include "store/players/players.h"
#include "store/players/privacy.h"

enum {
    CHALLENGES_IN_A_STEP = 50
};

/* Declines the challenges to its caller that are left over after a step. */
struct decline_command {
    struct command command;
    int64_t challenger_id;
};

static enum error decline_more(struct command *command, struct unit *unit)
{
    const struct decline_command *step = CONTAINER_OF(command, struct decline_command, command);
    return decline_challenges(unit, command->player.id, step->challenger_id);
}

static const struct command_type command_decline_more = {
    .size = sizeof(struct decline_command),
    .apply = decline_more,
};

static enum error decline_one(struct unit *unit, const char *id)
{
    const struct game *held;
    TRY(unit_hold_game(unit, id, &held));
    if (held->status != STATUS_WAITING)
        return OK;
    struct game game = *held;
    TRY(action_apply(&game, &held->invitee, &(struct action){.kind = ACTION_DECLINE_CHALLENGE}));
    return unit_put_game(unit, &game, NULL);
}

enum error decline_challenges(struct unit *unit, int64_t invitee_id, int64_t challenger_id)
{
    struct ids ids;
    TRY(unit_flush_games(unit));
    TRY(challenges_list(unit->db, &unit->arena, invitee_id, challenger_id, CHALLENGES_IN_A_STEP,
                        &ids));
    for (size_t i = 0; i < ids.count; i++)
        unit_want_game(unit, ids.at[i]);

    /* One that is held or cannot be read is left to lapse, so that it stops nothing. */
    size_t declined = 0;
    for (size_t i = 0; i < ids.count; i++) {
        enum error error = decline_one(unit, ids.at[i]);
        if (error != OK && db_transaction_has_failed(unit->db))
            return error;
        unit_forgive_block(unit, error);
        declined += error == OK;
    }
    if (ids.count == CHALLENGES_IN_A_STEP && declined > 0) {
        struct decline_command next = {
            .command = {.type = &command_decline_more, .caller.player_id = invitee_id},
            .challenger_id = challenger_id,
        };
        unit_follow_up(unit, &next.command);
    }
    return OK;
}

static enum error set_block(struct unit *unit, int64_t player_id, const char *name, bool welcome)
{
    struct player other;
    TRY(players_find_by_name(unit->db, name, &other));
    if (welcome)
        return privacy_unblock(unit->db, player_id, other.id);
    if (other.id == player_id || other.bot_level != 0)
        return FAIL(ERR_NOT_ALLOWED, "You cannot block yourself or one of the site's own bots.");

    /* Otherwise the foreign key would wait for their row, and a deletion could miss this block. */
    struct player *held;
    TRY(unit_hold_player(unit, other.id, &held));
    if (held->deleted)
        return OK;
    TRY(privacy_block(unit->db, player_id, other.id));
    return decline_challenges(unit, player_id, other.id);
}

static enum error apply(struct command *command, struct unit *unit)
{
    const struct privacy_command *wish = CONTAINER_OF(command, struct privacy_command, command);
    TRY(unit_hold_caller(unit, command));
    int64_t player_id = command->player.id;
    if (wish->other)
        return set_block(unit, player_id, wish->other, wish->welcome);
    TRY(privacy_set_takes_challenges(unit->db, player_id, wish->welcome));
    return wish->welcome ? OK : decline_challenges(unit, player_id, 0);
}

const struct command_type command_set_privacy = {
    .size = sizeof(struct privacy_command),
    .apply = apply,
};
