#include "service/commands/organise.h"

#include "game/action.h"
#include "service/unit/held_games.h"
#include "service/unit/held_players.h"
#include "service/unit/held_tournaments.h"
#include "store/tournaments/pairings.h"
#include "store/tournaments/tournaments.h"
#include "tournament/entries.h"

static enum error create(struct command *command, struct unit *unit)
{
    struct create_tournament_command *order =
        CONTAINER_OF(command, struct create_tournament_command, command);
    TRY(unit_hold_caller(unit, command));
    TRY(unit_admit_caller(unit, command));
    command->changed = true;
    TRY(tournaments_create(unit->db, &order->settings, command->player.id, command->subject));
    return tournaments_find(unit->db, command->subject, &order->made);
}

const struct command_type command_create_tournament = {
    .size = sizeof(struct create_tournament_command),
    .apply = create,
};

static enum error abort_open_games(struct unit *unit, const struct tournament *tournament)
{
    struct ids ids;
    TRY(pairings_list_games(unit->db, &unit->arena, tournament->id, NO_ENTRANT, true, MAX_ENTRANTS,
                            &ids));
    const struct game **games;
    TRY(unit_hold_games(unit, &ids, &games));
    for (size_t i = 0; i < ids.count; i++) {
        if (!games[i] || !game_is_open(games[i]))
            continue;
        struct game game = *games[i];
        action_call_off(&game);
        TRY(unit_put_game(unit, &game, NULL));
    }
    return OK;
}

static enum error set_stage(struct command *command, struct unit *unit)
{
    enum stage stage = CONTAINER_OF(command, struct set_stage_command, command)->stage;
    struct tournament *tournament;
    TRY(unit_hold_own_tournament(unit, command, &tournament));
    if (stage == tournament->stage)
        return OK;

    if (stage == STAGE_FINISHED)
        TRY(abort_open_games(unit, tournament));
    TRY(entries_set_stage(tournament, stage));
    unit_change_tournament(unit, tournament);
    command->changed = true;
    return OK;
}

const struct command_type command_set_stage = {
    .size = sizeof(struct set_stage_command),
    .declare = unit_want_tournament_of,
    .apply = set_stage,
};

static enum error correct(struct command *command, struct unit *unit)
{
    const struct correct_result_command *correction =
        CONTAINER_OF(command, struct correct_result_command, command);
    struct tournament *tournament;
    TRY(unit_hold_own_tournament(unit, command, &tournament));
    TRY(pairings_correct(unit->db, tournament->id, correction->game_id, correction->result));
    unit_change_tournament(unit, tournament);
    command->changed = true;
    return OK;
}

const struct command_type command_correct_result = {
    .size = sizeof(struct correct_result_command),
    .declare = unit_want_tournament_of,
    .apply = correct,
};
