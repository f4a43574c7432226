#include "api/resources/position_routes.h"

#include "api/json/json_write.h"
#include "api/request/reply.h"
#include "api/request/route.h"
#include "api/views/view_analysis.h"
#include "api/views/view_position.h"
#include "api/views/view_text.h"

enum {
    DEFAULT_ANALYSIS_MS = 200,
    MAX_ANALYSIS_MS = 5000
};

struct question {
    struct position position;
    int time_ms;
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
    const struct question *question = request->state;
    struct search_limits limits = {.time_ms = question->time_ms, .stop = &request->search.stop};
    struct analysis analysis;
    search_analyse(request->searcher, &question->position, &limits, &analysis);
    return reply_json(request, HTTP_OK, view_analysis(&question->position, &analysis));
}

/* GET /api/analysis */
static enum error positions_analyse(struct request *request)
{
    struct question *question = request->state = arena_alloc(&request->arena, sizeof *question);
    question->time_ms = DEFAULT_ANALYSIS_MS;
    TRY(request_query_int(request, "ms", 1, MAX_ANALYSIS_MS, &question->time_ms));
    TRY(positions_read(request, &question->position));
    if (question->position.outcome.ending != ENDING_NONE)
        return FAIL(ERR_GAME_OVER, "The game is over in this position, so no move is best.");

    double cost = (double)MAX(question->time_ms, DEFAULT_ANALYSIS_MS) / DEFAULT_ANALYSIS_MS;
    TRY(request_spend(request, LIMIT_ANALYSIS, cost));
    return request_continue(request, ON_ANALYSIS, analyse);
}

static const struct route routes[] = {
    {"GET", "/api/modes", positions_get_modes, .place = ON_LOOP},
    {"GET", "/api/position", positions_get, .place = ON_LOOP},
    {"GET", "/api/analysis", positions_analyse, .place = ON_LOOP},
};

const struct resource resource_positions = {routes, COUNT_OF(routes)};
