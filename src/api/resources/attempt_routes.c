/*
 * Trying a puzzle. The server keeps no try that is under way: each request holds all of it. It is
 * read on the loop, judged on a thread for puzzles, and then stored if the caller is a player.
 */
#include "api/json/json_read.h"
#include "api/request/credentials.h"
#include "api/request/reply.h"
#include "api/request/route.h"
#include "api/resources/game_fields.h"
#include "api/resources/puzzle_routes.h"
#include "api/views/view_puzzle.h"

enum question {
    ASK_VERDICT,
    ASK_HINT,
    ASK_SOLUTION
};

static const struct {
    cJSON *(*json)(const struct puzzle_try *attempt);
    void (*text)(const struct puzzle_try *attempt, const char *origin, struct buffer *text);
} answers[] = {
    [ASK_VERDICT] = {view_attempt, view_attempt_text},
    [ASK_HINT] = {view_hint, view_hint_text},
    [ASK_SOLUTION] = {view_solution, view_solution_text},
};

static enum error answer(struct request *request)
{
    bool wants_text;
    TRY(request_wants_text(request, &wants_text));
    if (!wants_text)
        return reply_json(request, HTTP_OK, answers[request->route->variant].json(request->state));

    struct buffer text = {0};
    answers[request->route->variant].text(request->state, request->origin, &text);
    return reply_buffer(request, HTTP_OK, TYPE_TEXT, &text);
}

/* Returns false while the try goes on, as it does after a slower win. */
static bool has_ended(enum question question, enum try_status status, enum try_end *outcome)
{
    if (question != ASK_VERDICT) {
        *outcome = question == ASK_HINT ? TRY_END_HINTED : TRY_END_REVEALED;
        return true;
    }
    *outcome = status == TRY_SOLVED ? TRY_END_SOLVED : TRY_END_FAILED;
    return status == TRY_SOLVED || status == TRY_FAILED;
}

static enum error store(struct request *request)
{
    struct puzzle_try *attempt = request->state;
    struct rated_puzzle puzzle = {attempt->puzzle->id, .rating = attempt->puzzle->rating};
    struct player player;
    TRY(credentials_player(request, &player));

    enum try_end outcome;
    bool is_first = false;
    if (has_ended((enum question)request->route->variant, attempt->verdict.status, &outcome))
        TRY(solvers_add_try(request->db, player.id, puzzle, outcome, &attempt->progress,
                            &is_first));
    else
        TRY(solvers_find_progress(request->db, player.id, puzzle.id, &attempt->progress));
    attempt->is_rated = is_first && outcome != TRY_END_HINTED;
    return answer(request);
}

static enum error judge(struct request *request)
{
    struct puzzle_try *attempt = request->state;
    if (request->route->variant == ASK_VERDICT)
        TRY(judge_try(attempt->puzzle, &attempt->played, &attempt->verdict));
    else
        TRY(judge_solution(attempt->puzzle, &attempt->played, &attempt->solution));
    return attempt->has_player ? request_continue(request, ON_DATABASE, store) : answer(request);
}

/* A client that adds every `reply` to its moves sends a null after a slower win. */
static enum error refuse_null_reply(const cJSON *moves)
{
    for (const cJSON *move = cJSON_IsArray(moves) ? moves->child : NULL; move; move = move->next)
        if (cJSON_IsNull(move))
            return FAIL(ERR_BAD_REQUEST,
                        "The field \"moves\" holds a null. A move that gets no reply wins more "
                        "slowly, and is taken back: send another in its place.");
    return OK;
}

/* A verdict is on the solver's move. Help is for the solver's turn. */
static enum error read_moves(const struct request *request, struct puzzle_try *attempt)
{
    puzzle_position(attempt->puzzle, &attempt->played);
    attempt->start_ply = attempt->played.moves.count;
    TRY(refuse_null_reply(json_field(request->body, "moves")));
    TRY(game_fields_read_moves(request->body, &attempt->played));

    int count = attempt->played.moves.count - attempt->start_ply;
    if (request->route->variant == ASK_VERDICT && count % 2 == 0)
        return FAIL(ERR_BAD_REQUEST,
                    "The field \"moves\" must have every ply since the puzzle's "
                    "position, and end with your own move. Leave out a slower win, which gets no "
                    "reply.");
    if (request->route->variant != ASK_VERDICT && count % 2 == 1)
        return FAIL(ERR_BAD_REQUEST,
                    "The field \"moves\" must be empty, or end with the site's reply.");
    return OK;
}

/* POST /api/puzzles/{id}/attempts, /hint and /solution */
static enum error attempts_post(struct request *request)
{
    struct puzzle_try *attempt = request->state = arena_alloc(&request->arena, sizeof *attempt);
    bool wants_text;
    TRY(request_wants_text(request, &wants_text)); /* so that a bad format stores nothing */
    TRY(puzzles_find(request, &attempt->puzzle));
    TRY(read_moves(request, attempt));
    attempt->has_player = credentials_present(request);
    return request_continue(request, ON_PUZZLES, judge);
}

/* GET /api/puzzles/{id}/attempts */
static enum error attempts_get(struct request *request)
{
    const struct puzzle *puzzle;
    struct player player;
    struct progress progress;
    TRY(puzzles_find(request, &puzzle));
    TRY(credentials_player(request, &player));
    TRY(solvers_find_progress(request->db, player.id, puzzle->id, &progress));
    return reply_json(request, HTTP_OK, view_progress(&progress));
}

#define QUESTION(path, question)                                                                   \
    {                                                                                              \
        "POST", path, attempts_post, .variant = (question), .fields = "moves", .place = ON_LOOP,   \
                                     .limit = LIMIT_PUZZLES                                        \
    }

static const struct route routes[] = {
    {"GET", "/api/puzzles/{id}/attempts", attempts_get, .place = ON_DATABASE, .needs_token = true},
    QUESTION("/api/puzzles/{id}/attempts", ASK_VERDICT),
    QUESTION("/api/puzzles/{id}/hint", ASK_HINT),
    QUESTION("/api/puzzles/{id}/solution", ASK_SOLUTION),
};

const struct resource resource_attempts = {routes, COUNT_OF(routes)};
