#include "tournament/tournament.h"

#include "base/clock.h"

const char *const system_names[SYSTEM_COUNT] = {"arena", "swiss", "round_robin"};
const char *const stage_names[STAGE_COUNT] = {"waiting", "running", "paused", "finished"};
const char *const entry_names[ENTRY_COUNT] = {"in", "left", "removed"};
const char *const result_names[RESULT_COUNT] = {"open", "x", "o", "draw", "void"};

enum {
    MIN_DEFAULT_SWISS_ROUNDS = 3
};

int tournament_find_entrant(const struct tournament *tournament, int64_t player_id)
{
    for (int i = 0; i < tournament->entrant_count; i++) {
        if (tournament->entrants[i].player_id == player_id)
            return i;
    }
    return NO_ENTRANT;
}

int tournament_field_size(const struct tournament *tournament)
{
    int size = 0;
    for (int i = 0; i < tournament->entrant_count; i++)
        size += tournament->entrants[i].in_field;
    return size;
}

int tournament_rounds(const struct tournament *tournament)
{
    const struct tournament_settings *settings = &tournament->settings;
    if (settings->system == SYSTEM_ARENA)
        return 0;
    if (settings->system == SYSTEM_SWISS && settings->rounds > 0)
        return settings->rounds;

    int size = MAX(2, tournament_field_size(tournament));
    int to_meet_everyone = size % 2 == 0 ? size - 1 : size;
    if (settings->system == SYSTEM_ROUND_ROBIN)
        return to_meet_everyone;

    /* Each round halves the number of players who have won every game. */
    int rounds = MIN_DEFAULT_SWISS_ROUNDS;
    while (1 << rounds < size)
        rounds++;
    return MIN(rounds, to_meet_everyone);
}

int64_t tournament_now_ms(const struct tournament *tournament)
{
    return uptime_steady_ms(tournament->as_of);
}

int64_t tournament_down_ms(const struct tournament *tournament)
{
    return tournament->as_of.down_ms - tournament->as_of.pause_ms;
}

int64_t tournament_run_ms(const struct tournament *tournament)
{
    if (tournament->stage != STAGE_RUNNING)
        return tournament->run_ms;
    int64_t passed_ms = tournament_now_ms(tournament) - tournament->resumed_at_ms;
    int64_t down_ms = tournament_down_ms(tournament) - tournament->resumed_down_ms;
    return tournament->run_ms + MAX(0, passed_ms - down_ms);
}

int64_t tournament_left_ms(const struct tournament *tournament)
{
    if (tournament->stage == STAGE_FINISHED)
        return 0;
    int64_t length_ms = (int64_t)tournament->settings.minutes * MINUTE_MS;
    return MAX(0, length_ms - tournament_run_ms(tournament));
}

bool tournament_shows(const struct entrant *entrant)
{
    return entrant->in_field && entrant->entry != ENTRY_REMOVED;
}

enum result tournament_result(const struct pairing *pairing)
{
    return pairing->corrected != RESULT_OPEN ? pairing->corrected : pairing->played;
}

bool tournament_is_bye(const struct pairing *pairing)
{
    return pairing->sides[MARK_O] == NO_ENTRANT;
}

enum result tournament_swap_result(enum result result)
{
    if (result == RESULT_X_WINS)
        return RESULT_O_WINS;
    return result == RESULT_O_WINS ? RESULT_X_WINS : result;
}

enum result tournament_result_of_game(const struct game *game)
{
    if (game->status == STATUS_ABORTED)
        return RESULT_VOID;
    if (game->result.winner == MARK_NONE)
        return RESULT_DRAW;
    enum result result = game->result.winner == MARK_X ? RESULT_X_WINS : RESULT_O_WINS;
    bool swapped = opening_has_swapped(game->opening, &game->position);
    return swapped ? tournament_swap_result(result) : result;
}
