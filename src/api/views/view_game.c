#include "api/views/view_game.h"

#include <stdio.h>

#include "api/json/json_text.h"
#include "api/request/origin.h"
#include "api/views/view_position.h"
#include "base/text.h"
#include "game/absence.h"
#include "game/timing.h"

static void put_player(struct buffer *out, const char *name, const struct player *player,
                       cJSON *more)
{
    if (player->id == 0) {
        json_put_null(out, name);
        return;
    }
    char id[TEXT_INTEGER_SIZE];
    json_open_object(out, name);
    json_put_text(out, "id", text_of_integer(id, player->id));
    json_put_text(out, "name", player->name);
    json_put_bool(out, "guest", player->guest);
    json_put_bool(out, "bot", player->bot);
    if (player->deleted)
        json_put_bool(out, "deleted", true);
    json_put_members(out, more);
    json_close_object(out);
}

cJSON *view_player_with(const struct player *player, cJSON *more)
{
    struct buffer out = {0};
    put_player(&out, NULL, player, more);
    return json_finish(&out);
}

cJSON *view_player(const struct player *player)
{
    return view_player_with(player, NULL);
}

static void put_time_control(struct buffer *out, const struct time_control *clock)
{
    if (clock->per_move_s > 0) {
        json_put_int(out, "per_move", clock->per_move_s);
    } else {
        json_put_int(out, "initial", clock->initial_s);
        json_put_int(out, "increment", clock->increment_s);
    }
}

cJSON *view_time_control(const struct time_control *clock)
{
    struct buffer out = {0};
    json_open_object(&out, NULL);
    put_time_control(&out, clock);
    json_close_object(&out);
    return json_finish(&out);
}

/* Opens an object if `exists`, and otherwise writes null. */
static bool open_or_null(struct buffer *out, const char *name, bool exists)
{
    if (exists)
        json_open_object(out, name);
    else
        json_put_null(out, name);
    return exists;
}

static void put_int_or_null(struct buffer *out, const char *name, int64_t value, bool exists)
{
    if (exists)
        json_put_int(out, name, value);
    else
        json_put_null(out, name);
}

/* A negative time becomes null. */
static void put_time_left(struct buffer *out, const char *name, int64_t left_ms)
{
    put_int_or_null(out, name, left_ms, left_ms >= 0);
}

static void put_clock(struct buffer *out, const struct game *game)
{
    if (!open_or_null(out, "clock", timing_has_clock(&game->terms.clock)))
        return;
    put_time_control(out, &game->terms.clock);
    json_put_bool(out, "slow", timing_is_slow(&game->terms.clock));
    json_put_int(out, "x_ms", timing_left_ms(game, MARK_X));
    json_put_int(out, "o_ms", timing_left_ms(game, MARK_O));
    json_put_text(out, "running", mark_name(timing_running(game)));
    json_put_int(out, "credited_ms", game->timing.credited_ms);
    json_put_int(out, "paused_ms", timing_running(game) != MARK_NONE ? game->as_of.pause_ms : 0);
    json_close_object(out);
}

static void put_offers(struct buffer *out, const struct game *game)
{
    json_open_object(out, "offers");
    for (int offer = 0; offer < OFFER_COUNT; offer++)
        json_put_text(out, offer_names[offer], mark_name(game->offers[offer]));
    json_close_object(out);
}

static void put_last_offer(struct buffer *out, const struct last_offer *last)
{
    if (!open_or_null(out, "last_offer", last->outcome != OFFER_UNANSWERED))
        return;
    json_put_text(out, "offer", offer_names[last->offer]);
    json_put_text(out, "from", mark_name(last->from));
    json_put_text(out, "outcome", offer_outcome_names[last->outcome]);
    json_close_object(out);
}

static void put_abort_cause(struct buffer *out, const struct abort_cause *cause)
{
    if (!open_or_null(out, "aborted", cause->reason != ABORT_UNKNOWN))
        return;
    json_put_text(out, "reason", abort_reason_names[cause->reason]);
    json_put_text(out, "by", mark_name(cause->by));
    json_close_object(out);
}

static void put_reactions(struct buffer *out, const struct reactions said[static 2])
{
    json_open_object(out, "reactions");
    for (enum mark mark = MARK_X; mark <= MARK_O; mark++) {
        if (said[mark].count == 0)
            continue;
        json_open_object(out, mark_name(mark));
        json_put_text(out, "reaction", reaction_names[said[mark].latest]);
        json_put_int(out, "count", said[mark].count);
        json_close_object(out);
    }
    json_close_object(out);
}

static void put_series(struct buffer *out, struct series series)
{
    json_open_object(out, "series");
    json_put_int(out, "x", series.wins[MARK_X]);
    json_put_int(out, "o", series.wins[MARK_O]);
    json_put_int(out, "draws", series.draws);
    json_close_object(out);
}

static void put_ratings(struct buffer *out, const struct rating_change ratings[static 2])
{
    if (!open_or_null(out, "ratings", ratings[MARK_X].after != 0))
        return;
    for (enum mark mark = MARK_X; mark <= MARK_O; mark++) {
        json_open_object(out, mark_name(mark));
        json_put_int(out, "before", ratings[mark].before);
        json_put_int(out, "after", ratings[mark].after);
        json_close_object(out);
    }
    json_close_object(out);
}

static void put_seat(struct buffer *out, const struct game *game, enum mark mark)
{
    if (!open_or_null(out, mark_name(mark), game->players[mark].id != 0))
        return;
    put_int_or_null(out, "rating", game->ratings[mark].before, game->ratings[mark].before != 0);
    json_put_bool(out, "provisional", game->seats[mark].provisional);
    json_put_bool(out, "away", absence_is_away(game, mark));
    put_time_left(out, "claim_in_ms", absence_claim_in_ms(game, mark));
    json_close_object(out);
}

static void put_sides(struct buffer *out, const struct game *game)
{
    json_open_object(out, "players");
    put_player(out, "x", &game->players[MARK_X], NULL);
    put_player(out, "o", &game->players[MARK_O], NULL);
    json_close_object(out);

    json_open_object(out, "seats");
    put_seat(out, game, MARK_X);
    put_seat(out, game, MARK_O);
    json_close_object(out);

    json_open_object(out, "labels");
    json_put_text(out, "x", game->labels[MARK_X]);
    json_put_text(out, "o", game->labels[MARK_O]);
    json_close_object(out);
}

static void put_opening(struct buffer *out, const struct game *game)
{
    enum opening_rule rule = game->terms.opening;
    int placing = opening_marks_to_place(game->opening, &game->position);
    json_put_text(out, "opening", rule == OPENING_NONE ? NULL : opening_rule_names[rule]);
    if (rule != OPENING_NONE)
        json_put_int(out, "opening_length", game->opening.length);
    json_put_int(out, "placing", game_is_open(game) ? placing : 0);
    json_open_array(out, "choices");
    for (int i = 0; i < game_choice_count(game); i++)
        json_put_text(out, NULL, choice_names[i]);
    json_close_array(out);
    json_put_bool(out, "swapped", opening_has_swapped(game->opening, &game->position));
}

cJSON *view_game_with(const struct game *game, const char *origin, cJSON *more)
{
    const struct terms *terms = &game->terms;
    char url[ORIGIN_SIZE + sizeof "/g/" + GAME_ID_SIZE];
    snprintf(url, sizeof url, "%s/g/%s", origin, game->id);
    char created_at[TIMESTAMP_SIZE];
    clock_format(game->created_at_ms, created_at);

    struct buffer text = {0};
    struct buffer *out = &text;
    json_open_object(out, NULL);
    json_put_text(out, "id", game->id);
    json_put_text(out, "url", url);
    json_put_text(out, "status", status_names[game->status]);
    json_put_int(out, "version", game->version);
    json_put_text(out, "opponent", opponent_names[terms->opponent]);
    json_put_bool(out, "rated", terms->rated && !game->over_win_limit);
    json_put_text(out, "unrated_reason", game->over_win_limit ? "newcomer_wins" : NULL);
    put_int_or_null(out, "level", terms->level, terms->level != 0);
    put_sides(out, game);
    put_player(out, "invitee", &game->invitee, NULL);
    view_put_position(out, &game->position,
                      (struct play){game_turn(game), game_choice_count(game) > 0, game->result});
    put_opening(out, game);
    if (terms->start_ply > 0)
        json_put_int(out, "start_ply", terms->start_ply);
    json_put_bool(out, "can_abort", game_can_abort(game));
    put_abort_cause(out, &game->aborted);
    put_clock(out, game);
    put_time_left(out, "first_move_ms", timing_first_move_ms(game));
    put_offers(out, game);
    put_last_offer(out, &game->last_offer);
    put_reactions(out, game->reactions);
    json_put_text(out, "rematch", game->rematch);
    json_put_text(out, "previous", game->previous);
    json_put_text(out, "tournament", game->tournament);
    put_series(out, game_series(game));
    put_ratings(out, game->ratings);
    json_put_text(out, "created_at", created_at);
    json_put_members(out, more);
    json_close_object(out);
    return json_finish(out);
}

cJSON *view_game(const struct game *game, const char *origin)
{
    return view_game_with(game, origin, NULL);
}

cJSON *view_games(const struct game *games, size_t count, const char *origin)
{
    cJSON *view = cJSON_CreateArray();
    for (size_t i = 0; i < count; i++)
        cJSON_AddItemToArray(view, view_game(&games[i], origin));
    return view;
}
