#include "service/commands/delete_player.h"

#include "service/commands/departure.h"
#include "service/unit/held_players.h"
#include "store/players/accounts.h"
#include "store/players/idle_guests.h"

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

static enum error forget(struct command *command, struct unit *unit)
{
    bool is_idle;
    TRY(unit_hold_caller(unit, command));
    TRY(idle_guests_check(unit->db, command->player.id, &is_idle));
    return is_idle ? apply(command, unit) : OK;
}

const struct command_type command_forget_guest = {
    .size = sizeof(struct command),
    .apply = forget,
    .never_waits = true,
};
