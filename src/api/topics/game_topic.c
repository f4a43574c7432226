/* A game as a topic, and the route that reads it or waits for it. */
#include "api/live/polls.h"
#include "api/request/credentials.h"
#include "api/request/reply.h"
#include "api/request/route.h"
#include "api/views/view_game.h"
#include "api/views/view_text.h"
#include "game/timing.h"

struct game_query {
    int turn; /* the mark to wait for, or MARK_NONE */
    bool wants_text;

    bool saw_no_swap;  /* the seats had not been exchanged when the wait began */
    bool knows_caller; /* the token has been looked up */
    int64_t caller_id; /* or 0 */
};

static enum error read_game(struct db *db, struct arena *arena, const char *id,
                            struct topic_state *state)
{
    struct game *game = arena_alloc(arena, sizeof *game);
    TRY(games_find(db, id, game));
    *state = topic_state_of_game(game);
    return OK;
}

static enum error read_games(struct db *db, struct arena *arena, const struct ids *ids,
                             struct topic_state *states)
{
    struct games games;
    TRY(games_find_many(db, arena, ids, &games));
    for (size_t i = 0; i < ids->count; i++) {
        for (size_t row = 0; row < games.count && !states[i].value; row++) {
            if (text_equal(games.at[row].id, ids->at[i]))
                states[i] = topic_state_of_game(&games.at[row]);
        }
    }
    return OK;
}

static cJSON *render_game(const struct topic_state *state, const char *origin)
{
    return view_game(state->value, origin);
}

const struct topic_type topic_type_game = {
    .name = "game",
    .naming = TOPIC_NAMED_BY_ID,
    .read = read_game,
    .read_many = read_games,
    .render = render_game,
};

static bool has_turn(const struct game_query *query, const struct game *game)
{
    return (int)game_turn(game) == query->turn || !game_is_open(game);
}

/*
 * After a Swap2 swap a player may be waiting for the mark that they no longer have. If the swap
 * came just before the request, only the caller's token can tell.
 */
static bool needs_caller(const struct request *request, const struct game *game)
{
    const struct game_query *query = request->state;
    return query->turn != MARK_NONE && !has_turn(query, game) && !query->saw_no_swap &&
           !query->knows_caller && opening_has_swapped(game->opening, &game->position) &&
           game->position.moves.count <= game->opening.length + 1 && credentials_present(request);
}

static bool ends_wait(const struct request *request, const struct topic_state *state)
{
    struct game_query *query = request->state;
    const struct game *game = state->value;
    if (!opening_has_swapped(game->opening, &game->position)) {
        query->saw_no_swap = true;
        return has_turn(query, game);
    }
    bool has_other_mark = query->caller_id == game->players[mark_other((enum mark)query->turn)].id;
    return has_turn(query, game) || query->saw_no_swap || has_other_mark ||
           needs_caller(request, game);
}

static enum error start_poll(struct request *request);

/* Anybody may read a game, so a token that is not known is no failure. */
static enum error find_caller(struct request *request)
{
    struct game_query *query = request->state;
    struct player player;
    enum error error = credentials_player(request, &player);
    if (error != OK && error != ERR_UNAUTHORIZED)
        return error;
    query->knows_caller = true;
    query->caller_id = error == OK ? player.id : 0;
    return request_continue(request, ON_LOOP, start_poll);
}

static enum error reply_game(struct request *request, struct snapshot *snapshot, bool is_long)
{
    const struct game_query *query = request->state;
    const struct game *game = snapshot->state->value;
    if (needs_caller(request, game))
        return request_continue(request, ON_DATABASE, find_caller);

    if (query->wants_text) {
        struct buffer body = {0};
        view_game_text(game, request->origin, &body);
        TRY(reply_buffer(request, HTTP_OK, TYPE_TEXT, &body));
    } else {
        TRY(polls_reply_json(request, snapshot));
    }

    /* A running clock or countdown makes every reply differ. */
    if (timing_running(game) == MARK_NONE && timing_first_move_ms(game) == NO_DEADLINE)
        reply_tag(request, !is_long);
    return OK;
}

static enum error start_poll(struct request *request)
{
    const struct game_query *query = request->state;
    struct poll_options options = {query->turn == MARK_NONE ? NULL : ends_wait, reply_game};
    return polls_start(request, topic_of(TOPIC_GAME, request->subject), options);
}

/* GET /api/games/{id} */
static enum error get_game(struct request *request)
{
    static const char *const marks[] = {[MARK_X] = "x", [MARK_O] = "o"};
    struct game_query *query = request->state = arena_alloc(&request->arena, sizeof *query);
    query->turn = MARK_NONE;
    TRY(request_query_choice(request, "turn", marks, COUNT_OF(marks), &query->turn));
    TRY(request_wants_text(request, &query->wants_text));
    if (!game_id_is_valid(request->subject))
        return games_not_found(request->subject);
    return start_poll(request);
}

static const struct route routes[] = {
    {"GET", "/api/games/{id}", get_game, .place = ON_LOOP},
};

const struct resource resource_game_topic = {routes, COUNT_OF(routes)};
