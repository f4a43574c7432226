#include "service/commands/delete_player.h"

#include "service/commands/departure.h"
#include "service/unit/held_players.h"
#include "store/players/accounts.h"

static enum error apply(struct command *command, struct unit *unit)
{
    struct player *player;
    TRY(unit_hold_caller(unit, command));
    TRY(unit_hold_player(unit, command->player.id, &player));
    TRY(departure_prepare(unit, player, true));

    TRY(accounts_delete(unit->db, player));
    command->changed = true;
    return departure_end_games(unit, player);
}

const struct command_type command_delete_player = {
    .size = sizeof(struct command),
    .apply = apply,
};
