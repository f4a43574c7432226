#include "service/commands/departure.h"

#include "service/commands/player_entries.h"
#include "service/commands/set_privacy.h"
#include "service/unit/held_games.h"
#include "store/games/games.h"

enum {
    GAMES_TO_END_AT_ONCE = 50
};

enum error departure_prepare(struct unit *unit, const struct player *player, bool erase_labels)
{
    bool done;
    TRY(player_entries_hold(unit, player->id));
    TRY(unit_flush_games(unit));
    TRY(games_abandon(unit->db, player->id, erase_labels, &done));
    return done ? OK : unit_block(unit);
}

enum error departure_end_games(struct unit *unit, const struct player *player)
{
    unit_reseat(unit, player);
    TRY(player_entries_withdraw(unit, player));
    TRY(decline_challenges(unit, player->id, 0));

    int64_t below_serial = INT64_MAX;
    struct ids ids;
    TRY(games_list_open_of(unit->db, &unit->arena, player->id, false, &below_serial,
                           GAMES_TO_END_AT_ONCE, &ids));
    for (size_t i = 0; i < ids.count; i++)
        unit_want_game(unit, ids.at[i]);

    /* Holding such a game is what ends it. One that cannot end yet stays due. */
    for (size_t i = 0; i < ids.count; i++) {
        const struct game *game;
        enum error error = unit_hold_game(unit, ids.at[i], &game);
        if (error != OK && db_transaction_has_failed(unit->db))
            return error;
        unit_forgive_block(unit, error);
    }
    return OK;
}
