#include "service/commands/player_entries.h"

#include "service/unit/held_games.h"
#include "service/unit/held_tournaments.h"
#include "store/games/games.h"
#include "store/tournaments/entrants.h"
#include "store/tournaments/tournaments.h"
#include "tournament/entries.h"

enum error player_entries_hold(struct unit *unit, int64_t player_id)
{
    struct ids ids;
    TRY(tournaments_list_ids_of(unit->db, &unit->arena, player_id, &ids));
    for (size_t i = 0; i < ids.count; i++)
        unit_want(unit, &tournament_rows, ids.at[i]);
    for (size_t i = 0; i < ids.count; i++) {
        struct tournament *tournament;
        TRY(unit_hold_tournament_row(unit, ids.at[i], &tournament));
    }

    bool has_all;
    TRY(games_lock_entered(unit->db, player_id, &has_all));
    return has_all ? OK : unit_block(unit);
}

/* Keeps the unit's copy of the entrants, if it has one, the same as the stored rows. */
static void note_change(struct unit *unit, struct tournament *tournament,
                        const struct player_entry *entry)
{
    unit_change_tournament(unit, tournament);
    if (!tournament->entrants || !entry->is_readable)
        return;
    int index = tournament_find_entrant(tournament, entry->entrant.player_id);
    tournament->entrants[index] = entry->entrant;
}

static enum error rename_entrants(struct unit *unit, int64_t player_id, const struct name *name)
{
    TRY(entrants_rename_player(unit->db, player_id, name));
    struct player_entries entries;
    TRY(entrants_list_of(unit->db, &unit->arena, player_id, &entries));
    for (size_t i = 0; i < entries.count; i++) {
        struct tournament *tournament;
        TRY(unit_hold_tournament_row(unit, entries.at[i].tournament, &tournament));
        note_change(unit, tournament, &entries.at[i]);
    }
    return OK;
}

enum error player_entries_rename(struct unit *unit, int64_t player_id, const struct name *name)
{
    TRY(rename_entrants(unit, player_id, name));
    return unit_relabel_entered_games(unit, player_id, name->text);
}

static enum error drop_entrants(struct unit *unit, int64_t player_id, enum entry outcome)
{
    struct player_entries entries;
    TRY(entrants_list_of(unit->db, &unit->arena, player_id, &entries));
    struct player_entries dropped = {.at = entries.at};
    for (size_t i = 0; i < entries.count; i++) {
        struct player_entry entry = entries.at[i];
        struct tournament *tournament;
        TRY(unit_hold_tournament_row(unit, entry.tournament, &tournament));
        if (entry.is_readable && tournament->stage != STAGE_FINISHED &&
            entries_drop(tournament, &entry.entrant, outcome)) {
            note_change(unit, tournament, &entry);
            dropped.at[dropped.count++] = entry;
        }
    }
    return entrants_write_drops(unit->db, &dropped);
}

static enum error finish_organised(struct unit *unit, int64_t player_id)
{
    struct ids ids;
    TRY(tournaments_list_ids_of(unit->db, &unit->arena, player_id, &ids));
    for (size_t i = 0; i < ids.count; i++) {
        struct tournament *tournament;
        TRY(unit_hold_tournament_row(unit, ids.at[i], &tournament));
        bool needs_organiser =
            tournament->stage == STAGE_WAITING || tournament->stage == STAGE_PAUSED;
        if (tournament->organiser_id == player_id && needs_organiser) {
            TRY(entries_set_stage(tournament, STAGE_FINISHED));
            unit_change_tournament(unit, tournament);
        }
    }
    return OK;
}

enum error player_entries_withdraw(struct unit *unit, const struct player *player)
{
    struct name name = {.text = NAME_OF_DELETED};
    if (player->deleted) {
        TRY(rename_entrants(unit, player->id, &name)); /* the deletion has erased their labels */
    } else {
        name_invent(NULL, 1, &name);
        TRY(player_entries_rename(unit, player->id, &name));
    }
    TRY(drop_entrants(unit, player->id, player->deleted ? ENTRY_LEFT : ENTRY_REMOVED));
    return finish_organised(unit, player->id);
}
