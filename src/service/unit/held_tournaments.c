#include "service/unit/held_tournaments.h"

#include "base/text.h"
#include "store/tournaments/damage.h"
#include "store/tournaments/entrants.h"
#include "store/tournaments/pairings.h"
#include "store/tournaments/tournaments.h"

/* Changes that come within this time share one look by the pairer. */
enum {
    CHECK_DELAY_MS = 300
};

struct held_tournament {
    struct tournament tournament;
    int first_version;
    bool needs_writing;
    bool is_unreadable; /* then only its id is known, and it is taken to be running */
};

static enum error lock(struct unit *unit, const struct ids *ids)
{
    struct tournaments locked;
    struct ids unreadable;
    TRY(tournaments_lock(unit->db, &unit->arena, ids, &locked, &unreadable));
    for (size_t i = 0; i < locked.count; i++) {
        struct held_tournament *held = arena_alloc(&unit->arena, sizeof *held);
        held->tournament = locked.at[i];
        held->first_version = locked.at[i].version;
        unit_keep(unit, &tournament_rows, held->tournament.id, held);
    }
    for (size_t i = 0; i < unreadable.count; i++) {
        struct held_tournament *held = arena_alloc(&unit->arena, sizeof *held);
        held->is_unreadable = true;
        held->tournament.stage = STAGE_RUNNING;
        text_copy(held->tournament.id, sizeof held->tournament.id, unreadable.at[i]);
        unit_keep(unit, &tournament_rows, held->tournament.id, held);
    }
    return OK;
}

static enum error check_exists(struct unit *unit, const char *id)
{
    struct tournament tournament;
    enum error error = tournaments_find(unit->db, id, &tournament);
    bool is_unreadable = error == ERR_INTERNAL && !db_transaction_has_failed(unit->db);
    return is_unreadable ? OK : error;
}

static enum error store(struct unit *unit)
{
    const struct tournament **changed =
        arena_alloc(&unit->arena, unit->row_count * sizeof(const struct tournament *));
    size_t count = 0;
    const struct unit_row *row = NULL;
    for (const struct held_tournament *held; (held = unit_next(unit, &tournament_rows, &row));) {
        const struct tournament *tournament = &held->tournament;
        if (held->needs_writing && held->is_unreadable)
            TRY(tournaments_touch(unit->db, tournament->id));
        else if (held->needs_writing)
            changed[count++] = tournament;
        if (tournament->version != held->first_version)
            unit_announce(unit, TOPIC_TOURNAMENT, tournament->id,
                          held->is_unreadable ? 0 : tournament->version);
    }
    return tournaments_update(unit->db, changed, count);
}

const struct row_kind tournament_rows = {
    .lock = lock, .check_exists = check_exists, .store = store};

void unit_want_tournament_of(struct command *command, struct unit *unit)
{
    unit_want(unit, &tournament_rows, command->subject);
}

enum error unit_hold_tournament_row(struct unit *unit, const char *id,
                                    struct tournament **tournament)
{
    void *value;
    TRY(unit_hold(unit, &tournament_rows, id, &value));
    struct held_tournament *held = value;
    *tournament = &held->tournament;
    return OK;
}

enum error unit_hold_tournament(struct unit *unit, const char *id, struct tournament **tournament)
{
    TRY(unit_hold_tournament_row(unit, id, tournament));
    if (CONTAINER_OF(*tournament, struct held_tournament, tournament)->is_unreadable)
        return damage_report(id);
    if ((*tournament)->entrants)
        return OK;
    return entrants_read(unit->db, &unit->arena, BATCH_MAX_COMMANDS, *tournament);
}

enum error unit_hold_own_tournament(struct unit *unit, const struct command *command,
                                    struct tournament **tournament)
{
    TRY(unit_hold_tournament(unit, command->subject, tournament));
    if ((*tournament)->organiser_id != command->player.id)
        return FAIL_BECAUSE(ERR_NOT_ALLOWED, "not_organiser", "Only the organiser can do that.");
    return OK;
}

void unit_plan_tournament_check(struct unit *unit, struct tournament *tournament, int64_t at_ms)
{
    struct held_tournament *held = unit_find(unit, &tournament_rows, tournament->id);
    held->needs_writing = true;
    tournament->check_at_ms = tournament->stage == STAGE_RUNNING ? at_ms : 0;
}

void unit_change_tournament(struct unit *unit, struct tournament *tournament)
{
    int64_t soon_ms = tournament_now_ms(tournament) + CHECK_DELAY_MS;
    int64_t planned_ms = tournament->check_at_ms;
    tournament->version++;
    unit_plan_tournament_check(unit, tournament, planned_ms ? MIN(planned_ms, soon_ms) : soon_ms);
}

enum error unit_hold_tournament_of(struct unit *unit, const struct game *game)
{
    void *value;
    return unit_hold(unit, &tournament_rows, game->tournament, &value);
}

enum error unit_record_tournament_games(struct unit *unit, struct game *const *games, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        struct held_tournament *held = unit_find(unit, &tournament_rows, games[i]->tournament);
        unit_change_tournament(unit, &held->tournament);
    }
    return pairings_record(unit->db, games, count);
}
