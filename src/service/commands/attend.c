#include "service/commands/attend.h"

#include "game/absence.h"
#include "service/unit/held_games.h"

static void declare(struct command *command, struct unit *unit)
{
    unit_want_game(unit, command->subject);
}

static enum error apply(struct command *command, struct unit *unit)
{
    const struct attend_command *attend = CONTAINER_OF(command, struct attend_command, command);
    const struct game *held;
    TRY(unit_hold_game(unit, command->subject, &held));

    struct game game = *held;
    enum mark side = game_side_of(&game, command->player.id);
    if (side == MARK_NONE || (attend->only_if_seeking && !game_is_seeking(&game)) ||
        !absence_set(&game, side, attend->away))
        return OK;
    game.version++;
    command->changed = true;
    return unit_put_game(unit, &game, &command->game);
}

const struct command_type command_attend = {
    .size = sizeof(struct attend_command),
    .declare = declare,
    .apply = apply,
};
