#include "service/commands/delete_player.h"

#include "service/unit/held_games.h"
#include "service/unit/held_players.h"
#include "store/games/games.h"
#include "store/players/accounts.h"

enum {
    GAMES_TO_END_AT_ONCE = 50
};

/* Holding a game of a deleted player is what ends it. One that cannot end yet stays due. */
static enum error end_newest_games(struct unit *unit, int64_t player_id)
{
    int64_t below_serial = INT64_MAX;
    struct ids ids;
    TRY(games_list_open_of(unit->db, &unit->arena, player_id, &below_serial, GAMES_TO_END_AT_ONCE,
                           &ids));
    for (size_t i = 0; i < ids.count; i++)
        unit_want_game(unit, ids.at[i]);

    for (size_t i = 0; i < ids.count; i++) {
        const struct game *game;
        enum error error = unit_hold_game(unit, ids.at[i], &game);
        if (error != OK && db_transaction_has_failed(unit->db))
            return error;
        unit_forgive_block(unit, error);
    }
    return OK;
}

static enum error apply(struct command *command, struct unit *unit)
{
    struct player *player;
    TRY(unit_hold_caller(unit, command));
    TRY(unit_hold_player(unit, command->player.id, &player));

    bool abandoned;
    TRY(unit_flush_games(unit));
    TRY(games_abandon(unit->db, player->id, &abandoned));
    if (!abandoned)
        return unit_block(unit);

    TRY(accounts_delete(unit->db, player));
    command->changed = true;
    unit_reseat(unit, player);
    return end_newest_games(unit, player->id);
}

const struct command_type command_delete_player = {
    .size = sizeof(struct command),
    .apply = apply,
};
