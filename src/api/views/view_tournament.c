#include "api/views/view_tournament.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "api/json/json_write.h"
#include "api/request/origin.h"
#include "api/views/view_game.h"
#include "tournament/scoring.h"

enum {
    MAX_ENDED_GAMES_SHOWN = 500
};

static int games_of(const struct score *score)
{
    return score->wins + score->draws + score->losses;
}

static void add_positive(cJSON *view, const char *name, int value)
{
    json_add(view, name, value > 0 ? cJSON_CreateNumber(value) : cJSON_CreateNull());
}

static cJSON *view_settings(const struct tournament *tournament, const char *origin)
{
    const struct tournament_settings *settings = &tournament->settings;
    char url[ORIGIN_SIZE + sizeof "/t/" + TOURNAMENT_ID_SIZE];
    snprintf(url, sizeof url, "%s/t/%s", origin, tournament->id);
    char mode[MODE_NAME_SIZE];
    mode_name(settings->terms.mode, mode);

    cJSON *view = cJSON_CreateObject();
    json_add_text(view, "id", tournament->id);
    json_add_text(view, "url", url);
    json_add_text(view, "code", tournament->code);
    json_add_text(view, "name", settings->name);
    json_add_text(view, "status", stage_names[tournament->stage]);
    json_add_int(view, "version", tournament->version);
    json_add_id(view, "organiser", tournament->organiser_id);
    json_add_text(view, "system", system_names[settings->system]);
    json_add_text(view, "mode", mode);
    json_add(view, "clock", view_time_control(&settings->terms.clock));
    enum opening_rule opening = settings->terms.opening;
    json_add_text(view, "opening", opening == OPENING_NONE ? NULL : opening_rule_names[opening]);
    add_positive(view, "minutes", settings->minutes);
    json_add_bool(view, "both_sides", settings->both_sides);
    json_add_bool(view, "rated", settings->terms.rated);
    json_add_bool(view, "listed", settings->listed);
    json_add_bool(view, "bots", settings->bots);
    json_add_bool(view, "made_up_names", settings->made_up_names);
    json_add_int(view, "round", tournament->round);
    bool is_timed = settings->system == SYSTEM_ARENA;
    json_add(view, "left_ms",
             is_timed ? cJSON_CreateNumber((double)tournament_left_ms(tournament))
                      : cJSON_CreateNull());
    json_add_time(view, "created_at", tournament->created_at_ms);
    return view;
}

cJSON *view_tournament_summary(const struct tournament *tournament, const char *origin)
{
    cJSON *view = view_settings(tournament, origin);
    json_add_int(view, "entrants", tournament->entrant_count);
    return view;
}

static cJSON *view_score(const struct entrant *entrant, const struct score *score)
{
    const char *presence = score->away ? "away" : "present";
    cJSON *view = cJSON_CreateObject();
    json_add_int(view, "rank", score->rank);
    json_add_id(view, "player_id", entrant->player_id);
    json_add_text(view, "name", entrant->name);
    json_add(view, "points", cJSON_CreateNumber(score->half_points / 2.0));
    json_add_int(view, "games", games_of(score));
    json_add_int(view, "wins", score->wins);
    json_add_int(view, "draws", score->draws);
    json_add_int(view, "losses", score->losses);
    json_add_int(view, "byes", score->byes);
    json_add(view, "tie_break", cJSON_CreateNumber(score->tie_break / 4.0));
    json_add_text(view, "presence", entrant->entry == ENTRY_IN ? presence : "left");
    json_add_bool(view, "bot", entrant->bot);
    return view;
}

/* It is shown by the sides that the players ended with, as the game itself is. */
static cJSON *view_pairing(const struct tournament *tournament, const struct pairing *pairing)
{
    static const enum status statuses[RESULT_COUNT] = {
        [RESULT_OPEN] = STATUS_PLAYING,    [RESULT_X_WINS] = STATUS_FINISHED,
        [RESULT_O_WINS] = STATUS_FINISHED, [RESULT_DRAW] = STATUS_FINISHED,
        [RESULT_VOID] = STATUS_ABORTED,
    };
    enum result result = tournament_result(pairing);
    if (pairing->swapped)
        result = tournament_swap_result(result);
    bool has_winner = result == RESULT_X_WINS || result == RESULT_O_WINS;

    cJSON *view = cJSON_CreateObject();
    json_add_text(view, "id", pairing->game);
    json_add_int(view, "round", pairing->round);
    for (enum mark mark = MARK_X; mark <= MARK_O; mark++) {
        int side = pairing->sides[pairing->swapped ? mark_other(mark) : mark];
        json_add_id(view, mark_name(mark), tournament->entrants[side].player_id);
    }
    json_add_text(view, "status", status_names[statuses[result]]);
    json_add_text(view, "winner", has_winner ? result_names[result] : NULL);
    json_add_bool(view, "corrected", pairing->corrected != RESULT_OPEN);
    return view;
}

static bool is_ended_game(const struct pairing *pairing)
{
    return !tournament_is_bye(pairing) && pairing->played != RESULT_OPEN;
}

static void add_pairings(cJSON *view, const struct tournament *tournament)
{
    int to_skip = -MAX_ENDED_GAMES_SHOWN;
    for (int i = 0; i < tournament->pairing_count; i++)
        to_skip += is_ended_game(&tournament->pairings[i]);

    cJSON *games = json_add(view, "games", cJSON_CreateArray());
    cJSON *byes = json_add(view, "byes", cJSON_CreateArray());
    for (int i = 0; i < tournament->pairing_count; i++) {
        const struct pairing *pairing = &tournament->pairings[i];
        if (!tournament_is_bye(pairing)) {
            if (!is_ended_game(pairing) || to_skip-- <= 0)
                cJSON_AddItemToArray(games, view_pairing(tournament, pairing));
        } else if (pairing->round == tournament->round) {
            cJSON_AddItemToArray(byes,
                                 json_id(tournament->entrants[pairing->sides[MARK_X]].player_id));
        }
    }
}

cJSON *view_tournament(const struct tournament *tournament, const char *origin)
{
    struct arena memory = {0};
    int count;
    const struct score *scores = scoring_standings(tournament, &memory, &count);

    cJSON *view = view_settings(tournament, origin);
    json_add_int(view, "entrants", count);
    add_positive(view, "rounds", tournament_rounds(tournament));
    cJSON *standings = json_add(view, "standings", cJSON_CreateArray());
    for (int i = 0; i < count; i++)
        cJSON_AddItemToArray(standings,
                             view_score(&tournament->entrants[scores[i].entrant], &scores[i]));
    add_pairings(view, tournament);
    arena_finish(&memory);
    return view;
}

/* The name comes last, so that neither its width nor its direction disturbs the columns. */
void view_tournament_text(const struct tournament *tournament, struct buffer *text)
{
    struct arena memory = {0};
    int count;
    const struct score *scores = scoring_standings(tournament, &memory, &count);
    buffer_printf(text, "%s\nThe tournament is %s. Its code is %s.\n\n", tournament->settings.name,
                  stage_names[tournament->stage], tournament->code);
    buffer_add_text(text, "Rank  Points  Tie-break  Games  Wins  Draws  Losses  Byes  Name\n");
    for (const struct score *score = scores; score < scores + count; score++) {
        buffer_printf(text, "%4d  %6g  %9g  %5d  %4d  %5d  %6d  %4d  %s\n", score->rank,
                      score->half_points / 2.0, score->tie_break / 4.0, games_of(score),
                      score->wins, score->draws, score->losses, score->byes,
                      tournament->entrants[score->entrant].name);
    }
    arena_finish(&memory);
}

/* A spreadsheet runs a cell that starts like a formula, unless an apostrophe comes first. */
static void add_csv_text(struct buffer *text, const char *cell)
{
    buffer_add_text(text, strspn(cell, "=+-@") > 0 ? "\"'" : "\"");
    for (; *cell; cell++) {
        if (*cell == '"')
            buffer_add_char(text, '"');
        buffer_add_char(text, *cell);
    }
    buffer_add_char(text, '"');
}

void view_tournament_csv(const struct tournament *tournament, struct buffer *text)
{
    struct arena memory = {0};
    int count;
    const struct score *scores = scoring_standings(tournament, &memory, &count);
    buffer_add_text(text, "rank,player_id,name,points,games,wins,draws,losses,byes,tie_break\r\n");
    for (const struct score *score = scores; score < scores + count; score++) {
        const struct entrant *entrant = &tournament->entrants[score->entrant];
        buffer_printf(text, "%d,%" PRId64 ",", score->rank, entrant->player_id);
        add_csv_text(text, entrant->name);
        buffer_printf(text, ",%.10g,%d,%d,%d,%d,%d,%.10g\r\n", score->half_points / 2.0,
                      games_of(score), score->wins, score->draws, score->losses, score->byes,
                      score->tie_break / 4.0);
    }
    arena_finish(&memory);
}
