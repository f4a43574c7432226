#include "tournament/entries.h"

/* Those who were removed, or left before the start, give up their place but keep their row. */
enum {
    MAX_ENTRANTS_EVER = 2 * MAX_ENTRANTS
};

static enum error fail_finished(void)
{
    return FAIL_BECAUSE(ERR_GAME_OVER, "tournament", "The tournament has finished.");
}

static enum error check_room(const struct tournament *tournament)
{
    bool is_round_robin = tournament->settings.system == SYSTEM_ROUND_ROBIN;
    if (is_round_robin && tournament->stage != STAGE_WAITING)
        return FAIL_BECAUSE(ERR_NOT_ALLOWED, "round_robin_begun",
                            "A round robin takes no new entrants once it has started.");

    int limit = is_round_robin ? MAX_ROUND_ROBIN_ENTRANTS : MAX_ENTRANTS;
    int shown = 0;
    for (int i = 0; i < tournament->entrant_count; i++)
        shown += tournament_shows(&tournament->entrants[i]);
    if (shown >= limit || tournament->entrant_count >= MAX_ENTRANTS_EVER)
        return FAIL_WITH(ERR_GAME_FULL,
                         PARAMS(param_cause("tournament"), param_number("max", limit)),
                         "The tournament is full: it takes %d entrants.", limit);
    return OK;
}

enum error entries_check_join(const struct tournament *tournament, const struct player *player)
{
    if (tournament->stage == STAGE_FINISHED)
        return fail_finished();
    if (player->bot && !tournament->settings.bots)
        return FAIL_BECAUSE(ERR_NOT_ALLOWED, "no_bots", "The organiser has not allowed bots.");

    int index = tournament_find_entrant(tournament, player->id);
    const struct entrant *entrant = index == NO_ENTRANT ? NULL : &tournament->entrants[index];
    if (entrant && entrant->entry == ENTRY_REMOVED)
        return FAIL_BECAUSE(ERR_NOT_ALLOWED, "removed", "You were removed from this tournament.");
    return entrant && entrant->in_field ? OK : check_room(tournament);
}

struct entrant *entries_join(struct tournament *tournament, const struct player *player)
{
    int index = tournament_find_entrant(tournament, player->id);
    if (index == NO_ENTRANT) {
        index = tournament->entrant_count++;
        tournament->entrants[index] = (struct entrant){.player_id = player->id, .bot = player->bot};
    }
    struct entrant *entrant = &tournament->entrants[index];
    entrant->entry = ENTRY_IN;
    entrant->in_field = true;
    entrant->joined_at_ms = tournament_now_ms(tournament);
    return entrant;
}

bool entries_drop(const struct tournament *tournament, struct entrant *entrant, enum entry entry)
{
    if (entrant->entry == entry || entrant->entry == ENTRY_REMOVED)
        return false;
    entrant->entry = entry;
    if (tournament->stage == STAGE_WAITING)
        entrant->in_field = false;
    return true;
}

enum error entries_set_stage(struct tournament *tournament, enum stage stage)
{
    if (stage == tournament->stage)
        return OK;
    if (tournament->stage == STAGE_FINISHED)
        return fail_finished();

    if (tournament->stage == STAGE_WAITING && stage == STAGE_PAUSED)
        return FAIL_BECAUSE(ERR_NOT_STARTED, "tournament", "The tournament has not started.");
    if (tournament->stage == STAGE_WAITING && stage == STAGE_RUNNING &&
        tournament->settings.system != SYSTEM_ARENA && tournament_field_size(tournament) < 2)
        return FAIL_BECAUSE(ERR_NOT_ALLOWED, "too_few", "It takes at least two entrants to start.");

    tournament->run_ms = tournament_run_ms(tournament);
    tournament->resumed_at_ms = tournament_now_ms(tournament);
    tournament->resumed_down_ms = tournament_down_ms(tournament);
    tournament->stage = stage;
    return OK;
}
