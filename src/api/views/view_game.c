#include "api/views/view_game.h"

#include <stdio.h>

#include "api/json/json_write.h"
#include "api/request/origin.h"
#include "api/views/view_position.h"
#include "game/absence.h"
#include "game/timing.h"

cJSON *view_player(const struct player *player)
{
    if (player->id == 0)
        return cJSON_CreateNull();

    cJSON *view = cJSON_CreateObject();
    json_add_id(view, "id", player->id);
    json_add_text(view, "name", player->name);
    json_add_bool(view, "guest", player->guest);
    json_add_bool(view, "bot", player->bot);
    if (player->deleted)
        json_add_bool(view, "deleted", true);
    return view;
}

cJSON *view_time_control(const struct time_control *clock)
{
    cJSON *view = cJSON_CreateObject();
    if (clock->per_move_s > 0) {
        json_add_int(view, "per_move", clock->per_move_s);
    } else {
        json_add_int(view, "initial", clock->initial_s);
        json_add_int(view, "increment", clock->increment_s);
    }
    return view;
}

static cJSON *view_clock(const struct game *game)
{
    if (!timing_has_clock(&game->terms.clock))
        return cJSON_CreateNull();

    cJSON *view = view_time_control(&game->terms.clock);
    json_add_bool(view, "slow", timing_is_slow(&game->terms.clock));
    json_add_int(view, "x_ms", timing_left_ms(game, MARK_X));
    json_add_int(view, "o_ms", timing_left_ms(game, MARK_O));
    json_add_text(view, "running", mark_name(timing_running(game)));
    json_add_int(view, "credited_ms", game->timing.credited_ms);
    json_add_int(view, "paused_ms", timing_running(game) != MARK_NONE ? game->as_of.pause_ms : 0);
    return view;
}

static cJSON *view_offers(const struct game *game)
{
    cJSON *view = cJSON_CreateObject();
    for (int offer = 0; offer < OFFER_COUNT; offer++)
        json_add_text(view, offer_names[offer], mark_name(game->offers[offer]));
    return view;
}

static cJSON *view_last_offer(const struct last_offer *last)
{
    if (last->outcome == OFFER_UNANSWERED)
        return cJSON_CreateNull();

    cJSON *view = cJSON_CreateObject();
    json_add_text(view, "offer", offer_names[last->offer]);
    json_add_text(view, "from", mark_name(last->from));
    json_add_text(view, "outcome", offer_outcome_names[last->outcome]);
    return view;
}

static cJSON *view_abort_cause(const struct abort_cause *cause)
{
    if (cause->reason == ABORT_UNKNOWN)
        return cJSON_CreateNull();

    cJSON *view = cJSON_CreateObject();
    json_add_text(view, "reason", abort_reason_names[cause->reason]);
    json_add_text(view, "by", mark_name(cause->by));
    return view;
}

static cJSON *view_reactions(const struct reactions said[static 2])
{
    cJSON *view = cJSON_CreateObject();
    for (enum mark mark = MARK_X; mark <= MARK_O; mark++) {
        if (said[mark].count == 0)
            continue;
        cJSON *side = json_add(view, mark_name(mark), cJSON_CreateObject());
        json_add_text(side, "reaction", reaction_names[said[mark].latest]);
        json_add_int(side, "count", said[mark].count);
    }
    return view;
}

static cJSON *view_series(struct series series)
{
    cJSON *view = cJSON_CreateObject();
    json_add_int(view, "x", series.wins[MARK_X]);
    json_add_int(view, "o", series.wins[MARK_O]);
    json_add_int(view, "draws", series.draws);
    return view;
}

static cJSON *view_ratings(const struct rating_change ratings[static 2])
{
    if (ratings[MARK_X].after == 0)
        return cJSON_CreateNull();

    cJSON *view = cJSON_CreateObject();
    for (enum mark mark = MARK_X; mark <= MARK_O; mark++) {
        cJSON *change = json_add(view, mark_name(mark), cJSON_CreateObject());
        json_add_int(change, "before", ratings[mark].before);
        json_add_int(change, "after", ratings[mark].after);
    }
    return view;
}

/* A negative time becomes null. */
static void add_time_left(cJSON *view, const char *name, int64_t left_ms)
{
    if (left_ms < 0)
        json_add(view, name, cJSON_CreateNull());
    else
        json_add_int(view, name, left_ms);
}

static cJSON *view_seat(const struct game *game, enum mark mark)
{
    if (game->players[mark].id == 0)
        return cJSON_CreateNull();

    cJSON *view = cJSON_CreateObject();
    if (game->ratings[mark].before == 0)
        json_add(view, "rating", cJSON_CreateNull());
    else
        json_add_int(view, "rating", game->ratings[mark].before);
    json_add_bool(view, "provisional", game->seats[mark].provisional);
    json_add_bool(view, "away", absence_is_away(game, mark));
    add_time_left(view, "claim_in_ms", absence_claim_in_ms(game, mark));
    return view;
}

static void add_sides(cJSON *view, const struct game *game)
{
    cJSON *players = json_add(view, "players", cJSON_CreateObject());
    cJSON *seats = json_add(view, "seats", cJSON_CreateObject());
    cJSON *labels = json_add(view, "labels", cJSON_CreateObject());
    for (enum mark mark = MARK_X; mark <= MARK_O; mark++) {
        json_add(players, mark_name(mark), view_player(&game->players[mark]));
        json_add(seats, mark_name(mark), view_seat(game, mark));
        json_add_text(labels, mark_name(mark), game->labels[mark]);
    }
}

/* It comes after the position's fields, since no move is legal while a choice is due. */
static void add_opening(cJSON *view, const struct game *game)
{
    enum opening_rule rule = game->terms.opening;
    int placing = opening_marks_to_place(game->opening, &game->position);
    json_add_text(view, "opening", rule == OPENING_NONE ? NULL : opening_rule_names[rule]);
    if (rule != OPENING_NONE)
        json_add_int(view, "opening_length", game->opening.length);
    json_add_int(view, "placing", game_is_open(game) ? placing : 0);
    json_add(view, "choices", cJSON_CreateStringArray(choice_names, game_choice_count(game)));
    json_add_bool(view, "swapped", opening_has_swapped(game->opening, &game->position));
    if (game_choice_count(game) > 0)
        cJSON_ReplaceItemInObjectCaseSensitive(view, "legal", cJSON_CreateArray());
}

cJSON *view_game(const struct game *game, const char *origin)
{
    const struct terms *terms = &game->terms;
    char url[ORIGIN_SIZE + sizeof "/g/" + GAME_ID_SIZE];
    snprintf(url, sizeof url, "%s/g/%s", origin, game->id);

    cJSON *view = cJSON_CreateObject();
    json_add_text(view, "id", game->id);
    json_add_text(view, "url", url);
    json_add_text(view, "status", status_names[game->status]);
    json_add_int(view, "version", game->version);
    json_add_text(view, "opponent", opponent_names[terms->opponent]);
    json_add_bool(view, "rated", terms->rated && !game->over_win_limit);
    json_add_text(view, "unrated_reason", game->over_win_limit ? "newcomer_wins" : NULL);
    json_add(view, "level", terms->level ? cJSON_CreateNumber(terms->level) : cJSON_CreateNull());
    add_sides(view, game);
    json_add(view, "invitee", view_player(&game->invitee));
    view_add_position(view, &game->position, game_turn(game), game->result);
    add_opening(view, game);
    if (terms->start_ply > 0)
        json_add_int(view, "start_ply", terms->start_ply);
    json_add_bool(view, "can_abort", game_can_abort(game));
    json_add(view, "aborted", view_abort_cause(&game->aborted));
    json_add(view, "clock", view_clock(game));
    add_time_left(view, "first_move_ms", timing_first_move_ms(game));
    json_add(view, "offers", view_offers(game));
    json_add(view, "last_offer", view_last_offer(&game->last_offer));
    json_add(view, "reactions", view_reactions(game->reactions));
    json_add_text(view, "rematch", game->rematch);
    json_add_text(view, "previous", game->previous);
    json_add_text(view, "tournament", game->tournament);
    json_add(view, "series", view_series(game_series(game)));
    json_add(view, "ratings", view_ratings(game->ratings));
    json_add_time(view, "created_at", game->created_at_ms);
    return view;
}

cJSON *view_games(const struct game *games, size_t count, const char *origin)
{
    cJSON *view = cJSON_CreateArray();
    for (size_t i = 0; i < count; i++)
        cJSON_AddItemToArray(view, view_game(&games[i], origin));
    return view;
}
