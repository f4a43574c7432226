#include "api/resources/position_routes.h"

#include "api/json/json_write.h"
#include "api/request/reply.h"
#include "api/request/route.h"
#include "api/request/runner.h"
#include "api/views/view_analysis.h"
#include "api/views/view_position.h"
#include "api/views/view_text.h"
#include "base/clock.h"

enum {
    DEFAULT_ANALYSIS_MS = 200,
    MAX_ANALYSIS_MS = 5000,
    MAX_DEEP_MS = 30000, /* half of the minute that proxies commonly wait for an answer */

    /* Other analyses are due at 0, so every one of them goes first, and cuts a deep one short. */
    DEEP_DUE_MS = 1,
};

struct question {
    struct position position;
    int time_ms;
    int lines; /* or 0 */
    int is_deep;
    int used_ms; /* of `time_ms` */
};

/* GET /api/modes */
static enum error positions_get_modes(struct request *request)
{
    cJSON *view = cJSON_CreateObject();
    cJSON *modes = json_add(view, "modes", cJSON_CreateArray());
    struct mode mode;
    for (int i = 0; mode_featured(i, &mode); i++)
        cJSON_AddItemToArray(modes, view_mode(mode));
    return reply_json(request, HTTP_OK, view);
}

enum error positions_read_hints(struct request *request, struct record_hints *hints)
{
    const char *mode = http_query(request->exchange, "mode");
    const char *first = http_query(request->exchange, "first");
    const char *notation = http_query(request->exchange, "notation");
    struct reading *asked = arena_alloc(&request->arena, sizeof *asked);
    *hints = (struct record_hints){.mode = mode ? &asked->mode : NULL,
                                   .first = MARK_NONE,
                                   .notation = notation ? &asked->notation : NULL};
    if (mode)
        TRY(mode_parse(mode, &asked->mode));
    if (first)
        TRY(mark_parse("first", first, &hints->first));
    return notation ? notation_parse(notation, &asked->notation) : OK;
}

enum error positions_read(struct request *request, struct position *position)
{
    struct record_hints hints;
    TRY(positions_read_hints(request, &hints));
    const char *moves = http_query(request->exchange, "moves");
    return record_read_line(moves ? moves : "", hints, position);
}

static enum error positions_reply(struct request *request, const struct position *position)
{
    bool wants_text;
    TRY(request_wants_text(request, &wants_text));
    if (!wants_text)
        return reply_json(request, HTTP_OK, view_position(position));

    struct buffer text = {0};
    view_position_text(position, &text);
    return reply_buffer(request, HTTP_OK, TYPE_TEXT, &text);
}

/* GET /api/position */
static enum error positions_get(struct request *request)
{
    struct position position;
    TRY(positions_read(request, &position));
    return positions_reply(request, &position);
}

static enum error analyse(struct request *request)
{
    struct question *question = request->state;
    int64_t started_ms = clock_now_ms();
    struct search_limits limits = {.time_ms = question->time_ms, .stop = &request->search.stop};
    const struct position *position = &question->position;
    struct analysis analysis;
    struct variations variations;
    if (question->lines)
        variations_find(request->searcher, position, &limits, question->lines, &analysis,
                        &variations);
    else
        search_analyse(request->searcher, position, &limits, &analysis);
    question->used_ms = (int)MIN(clock_now_ms() - started_ms, question->time_ms);

    cJSON *view = view_analysis(position, &analysis);
    if (question->lines)
        view_add_variations(view, position->mode, &variations);
    if (question->is_deep)
        json_add_bool(view, "interrupted", request->search.stop);
    return reply_json(request, HTTP_OK, view);
}

/* In the rate limit's units. */
static double cost_of(int time_ms)
{
    return (double)MAX(time_ms, DEFAULT_ANALYSIS_MS) / DEFAULT_ANALYSIS_MS;
}

/* A class's searches cut each other short. At full price they would leave nothing for reviews. */
static void refund_unused_time(void *context)
{
    struct request *request = context;
    const struct question *question = request->state;
    request_refund(request, LIMIT_ANALYSIS,
                   cost_of(question->time_ms) - cost_of(question->used_ms));
}

/* GET /api/analysis */
static enum error positions_analyse(struct request *request)
{
    struct question *question = request->state = arena_alloc(&request->arena, sizeof *question);
    question->time_ms = DEFAULT_ANALYSIS_MS;
    static const char *const truths[] = {"false", "true"};
    TRY(request_query_choice(request, "deep", truths, COUNT_OF(truths), &question->is_deep));
    int most_ms = question->is_deep ? MAX_DEEP_MS : MAX_ANALYSIS_MS;
    TRY(request_query_int(request, "ms", 1, most_ms, &question->time_ms));
    TRY(request_query_int(request, "lines", 1, MAX_VARIATIONS, &question->lines));
    TRY(positions_read(request, &question->position));
    if (question->position.outcome.ending != ENDING_NONE)
        return FAIL(ERR_GAME_OVER, "The game is over in this position, so no move is best.");

    TRY(request_spend(request, LIMIT_ANALYSIS, cost_of(question->time_ms)));
    runner_on_finish(request, refund_unused_time, request);
    if (question->is_deep)
        request->search.due_ms = DEEP_DUE_MS;
    return request_continue(request, ON_ANALYSIS, analyse);
}

static const struct route routes[] = {
    {"GET", "/api/modes", positions_get_modes, .place = ON_LOOP},
    {"GET", "/api/position", positions_get, .place = ON_LOOP},
    {"GET", "/api/analysis", positions_analyse, .place = ON_LOOP},
};

const struct resource resource_positions = {routes, COUNT_OF(routes)};
