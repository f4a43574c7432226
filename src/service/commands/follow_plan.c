#include "service/commands/follow_plan.h"

#include "base/text.h"
#include "game/action.h"
#include "service/unit/held_games.h"
#include "service/unit/held_players.h"
#include "service/unit/held_tournaments.h"
#include "store/tournaments/pairings.h"
#include "store/tournaments/tournaments.h"
#include "tournament/entries.h"

/* An arena's players become free one by one. Those who do so within this time are paired together.
 */
enum {
    SHORTEST_WAIT_MS = 500
};

enum error follow_plan_prepare(struct follow_plan_command *follow, struct db *db,
                               struct arena *arena, const char *tournament_id)
{
    struct tournament tournament;
    TRY(tournaments_find_whole(db, arena, tournament_id, &tournament));
    text_copy(follow->command.subject, sizeof follow->command.subject, tournament.id);
    follow->plan = schedule_next(&tournament, arena);
    follow->version = tournament.version;
    follow->round = tournament.round;
    follow->pairing_count = tournament.pairing_count;
    return OK;
}

/* Someone who joined or finished a game just now can wait for the next plan. */
static bool pairs_still_fit(const struct follow_plan_command *follow,
                            const struct tournament *tournament)
{
    if (tournament->round != follow->round || tournament->pairing_count != follow->pairing_count)
        return false;
    for (int i = 0; i < follow->plan.pairs.count; i++) {
        for (enum mark mark = MARK_X; mark <= MARK_O; mark++) {
            int side = follow->plan.pairs.at[i].sides[mark];
            if (side != NO_ENTRANT && tournament->entrants[side].entry != ENTRY_IN)
                return false;
        }
    }
    return true;
}

/* Holds every player first, so that no game is made unless all can be. */
static enum error hold_players(struct unit *unit, const struct tournament *tournament,
                               struct pairs pairs, struct player (*seats)[2])
{
    for (int i = 0; i < 2 * pairs.count; i++) {
        int side = pairs.at[i / 2].sides[i % 2];
        if (side != NO_ENTRANT)
            unit_want_player(unit, tournament->entrants[side].player_id);
    }
    for (int i = 0; i < 2 * pairs.count; i++) {
        int side = pairs.at[i / 2].sides[i % 2];
        if (side == NO_ENTRANT)
            continue;
        struct player *player;
        TRY(unit_hold_player(unit, tournament->entrants[side].player_id, &player));
        seats[i / 2][i % 2] = *player;
    }
    return OK;
}

static enum error start_game(struct unit *unit, const struct tournament *tournament,
                             const struct player seats[static 2], struct pairing *pairing)
{
    struct game game;
    TRY(unit_start_game(unit, &tournament->settings.terms, seats, &game));
    const char *names[] = {tournament->entrants[pairing->sides[MARK_X]].name,
                           tournament->entrants[pairing->sides[MARK_O]].name};
    action_enter_in_tournament(&game, tournament->id, names);
    text_copy(pairing->game, sizeof pairing->game, game.id);
    return unit_put_game(unit, &game, NULL);
}

static enum error start_games(struct unit *unit, struct tournament *tournament,
                              const struct plan *plan)
{
    size_t count = (size_t)plan->pairs.count;
    struct player(*seats)[2] = arena_alloc(&unit->arena, count * sizeof *seats);
    TRY(hold_players(unit, tournament, plan->pairs, seats));

    struct pairing *pairings = arena_alloc(&unit->arena, count * sizeof *pairings);
    for (size_t i = 0; i < count; i++) {
        const int *sides = plan->pairs.at[i].sides;
        pairings[i] = (struct pairing){.round = plan->round, .sides = {sides[0], sides[1]}};
        if (tournament_is_bye(&pairings[i]))
            pairings[i].played = RESULT_X_WINS;
        else
            TRY(start_game(unit, tournament, seats[i], &pairings[i]));
    }
    TRY(pairings_insert(unit->db, tournament, pairings, plan->pairs.count));
    tournament->pairing_count += plan->pairs.count;
    tournament->round = plan->round;
    unit_change_tournament(unit, tournament);
    return OK;
}

static enum error apply(struct command *command, struct unit *unit)
{
    const struct follow_plan_command *follow =
        CONTAINER_OF(command, struct follow_plan_command, command);
    const struct plan *plan = &follow->plan;
    struct tournament *tournament;
    TRY(unit_hold_tournament(unit, command->subject, &tournament));
    if (tournament->stage != STAGE_RUNNING)
        return OK;
    if (plan->kind == PLAN_PAIR)
        return pairs_still_fit(follow, tournament) ? start_games(unit, tournament, plan) : OK;
    if (tournament->version != follow->version)
        return OK;

    if (plan->kind == PLAN_FINISH) {
        TRY(entries_set_stage(tournament, STAGE_FINISHED));
        unit_change_tournament(unit, tournament);
    } else {
        int64_t at_ms = MAX(plan->until_ms, tournament_now_ms(tournament) + SHORTEST_WAIT_MS);
        unit_plan_tournament_check(unit, tournament, at_ms == INT64_MAX ? 0 : at_ms);
    }
    return OK;
}

const struct command_type command_follow_plan = {
    .size = sizeof(struct follow_plan_command),
    .declare = unit_want_tournament_of,
    .apply = apply,
};
