#include "service/commands/rename_player.h"

#include "base/clock.h"
#include "base/text.h"
#include "service/unit/held_games.h"
#include "service/unit/held_players.h"
#include "store/games/games.h"
#include "store/players/accounts.h"
#include "store/players/moderation.h"

/* A player may have thousands of open games, so they are refreshed a few at a time. */
enum {
    GAMES_IN_A_STEP = 50,
    STEP_PAUSE_MS = 20
};

/* Gives a new version to each open game, so that its watchers are sent the new name. */
struct refresh_command {
    struct command command;
    char name[NAME_SIZE];
    int64_t below_serial;
};
static const struct command_type command_refresh;

/* Holds the next few games. Those that cannot be read are left out. */
static enum error hold_step(struct unit *unit, int64_t player_id, int64_t *below_serial,
                            struct ids *ids)
{
    TRY(games_list_open_of(unit->db, &unit->arena, player_id, true, below_serial, GAMES_IN_A_STEP,
                           ids));
    const struct game **games;
    TRY(unit_hold_games(unit, ids, &games));
    for (size_t i = 0; i < ids->count; i++) {
        if (!games[i])
            ids->at[i] = NULL;
    }
    return OK;
}

static enum error refresh_step(struct unit *unit, const struct player *player, int64_t below_serial,
                               const struct ids *ids)
{
    for (size_t i = 0; i < ids->count; i++) {
        if (!ids->at[i])
            continue;
        const struct game *held;
        TRY(unit_hold_game(unit, ids->at[i], &held));
        struct game game = *held;
        game.version++;
        TRY(unit_put_game(unit, &game, NULL));
    }
    if (ids->count < GAMES_IN_A_STEP)
        return OK;

    struct refresh_command next = {
        .command = {.type = &command_refresh,
                    .caller.player_id = player->id,
                    .not_before_ms = clock_now_ms() + STEP_PAUSE_MS},
        .below_serial = below_serial,
    };
    text_copy(next.name, sizeof next.name, player->name);
    unit_follow_up(unit, &next.command);
    return OK;
}

static enum error refresh(struct command *command, struct unit *unit)
{
    const struct refresh_command *step = CONTAINER_OF(command, struct refresh_command, command);
    TRY(unit_hold_caller(unit, command));
    if (!text_equal(command->player.name, step->name))
        return OK; /* a later rename has started over */

    int64_t below_serial = step->below_serial;
    struct ids ids;
    TRY(hold_step(unit, command->player.id, &below_serial, &ids));
    return refresh_step(unit, &command->player, below_serial, &ids);
}

static const struct command_type command_refresh = {
    .size = sizeof(struct refresh_command),
    .apply = refresh,
};

enum error rename_held_player(struct unit *unit, struct player *player, const struct name *name)
{
    if (!player->guest && text_equal(player->name, name->text))
        return OK;
    TRY(name_check_unreserved(name));

    int64_t below_serial = INT64_MAX;
    struct ids ids;
    TRY(unit_flush_games(unit));
    TRY(hold_step(unit, player->id, &below_serial, &ids));

    TRY(accounts_rename(unit->db, player, name));
    unit_reseat(unit, player);
    unit_announce_inbox(unit, player->id);
    return refresh_step(unit, player, below_serial, &ids);
}

static enum error apply(struct command *command, struct unit *unit)
{
    struct player *player;
    TRY(unit_hold_caller(unit, command));
    TRY(unit_hold_player(unit, command->player.id, &player));
    TRY(moderation_check_name_unlocked(unit->db, player->id));

    const struct name *name = &CONTAINER_OF(command, struct rename_player_command, command)->name;
    TRY(rename_held_player(unit, player, name));
    command->player = *player;
    return OK;
}

const struct command_type command_rename_player = {
    .size = sizeof(struct rename_player_command),
    .apply = apply,
};
