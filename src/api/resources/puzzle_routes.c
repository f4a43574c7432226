#include "api/resources/puzzle_routes.h"

#include <stdlib.h>

#include "api/request/credentials.h"
#include "api/request/reply.h"
#include "api/request/route.h"
#include "api/views/view_puzzle.h"
#include "base/clock.h"
#include "base/text.h"
#include "puzzle/stock.h"

enum {
    MIN_DAILY_PLIES = 3,
    MAX_DAILY_PLIES = 7,
    CANDIDATES = 64, /* enough that one is near any rating, and few enough that runs differ */
    MAX_RATING = 4000,
};

/* A prime above any count of puzzles, so that steps of this size visit each one before any twice.
 */
static const int64_t daily_step = 1000003;

enum error puzzles_find(const struct request *request, const struct puzzle **puzzle)
{
    *puzzle = stock_find(request->api->stock, request->subject);
    if (!*puzzle)
        return FAIL_BECAUSE(ERR_NOT_FOUND, "puzzle", "No puzzle has the id \"%.40s\".",
                            request->subject);
    return OK;
}

static enum error read_mode(const struct request *request, struct puzzle_list *puzzles)
{
    const char *typed = http_query(request->exchange, "mode");
    struct mode mode;
    TRY(mode_parse(typed ? typed : "ultimate", &mode));
    *puzzles = stock_of_mode(request->api->stock, mode);
    if (puzzles->count == 0)
        return FAIL_BECAUSE(ERR_NOT_FOUND, "puzzles",
                            "That mode has no puzzles; /api/puzzles lists those that do.");
    return OK;
}

static bool suits_everyone(const struct puzzle *puzzle)
{
    return puzzle->plies >= MIN_DAILY_PLIES && puzzle->plies <= MAX_DAILY_PLIES;
}

static const struct puzzle *daily_of(struct puzzle_list puzzles, int day)
{
    int suitable = 0;
    for (int i = 0; i < puzzles.count; i++)
        suitable += suits_everyone(&puzzles.at[i]);
    if (suitable == 0)
        return puzzles.at;

    const struct puzzle *puzzle = puzzles.at;
    for (int64_t skip = day * daily_step % suitable;; puzzle++) {
        if (suits_everyone(puzzle) && skip-- == 0)
            return puzzle;
    }
}

static enum error reply_puzzle(struct request *request, const struct puzzle *puzzle, int today)
{
    bool wants_text;
    struct rated_puzzle rated = {.id = puzzle->id, .rating = puzzle->rating};
    TRY(request_wants_text(request, &wants_text));
    TRY(solvers_read_puzzles(request->db, 0, &rated, 1));

    struct posed_puzzle posed = {puzzle, rated.rating, .origin = request->origin};
    if (puzzle == daily_of(stock_of_mode(request->api->stock, puzzle->mode), today)) {
        char midnight[TIMESTAMP_SIZE];
        clock_format((int64_t)today * DAY_MS, midnight);
        posed.date = arena_printf(&request->arena, "%.10s", midnight);
    }
    if (!wants_text)
        return reply_json(request, HTTP_OK, view_puzzle(&posed));

    struct buffer text = {0};
    view_puzzle_text(&posed, &text);
    return reply_buffer(request, HTTP_OK, TYPE_TEXT, &text);
}

/* GET /api/puzzles */
static enum error puzzles_list(struct request *request)
{
    struct puzzle_list listed = {0};
    if (http_query(request->exchange, "mode"))
        TRY(read_mode(request, &listed));
    return reply_json(request, HTTP_OK, view_stock(request->api->stock, listed));
}

/* GET /api/puzzles/{id} */
static enum error puzzles_get(struct request *request)
{
    const struct puzzle *puzzle;
    int today;
    TRY(puzzles_find(request, &puzzle));
    TRY(solvers_today(request->db, &today));
    return reply_puzzle(request, puzzle, today);
}

/* GET /api/puzzles/daily */
static enum error puzzles_get_daily(struct request *request)
{
    struct puzzle_list puzzles;
    int today;
    TRY(read_mode(request, &puzzles));
    TRY(solvers_today(request->db, &today));
    return reply_puzzle(request, daily_of(puzzles, today), today);
}

/* The puzzles in a random order, less the one with the id `except`, which may be NULL. */
static int shuffle(struct puzzle_list puzzles, const char *except, struct rated_puzzle *shuffled)
{
    struct rng rng = {secret_number()};
    int count = 0;
    for (const struct puzzle *puzzle = puzzles.at; puzzle < puzzles.at + puzzles.count; puzzle++) {
        if (except && puzzles.count > 1 && text_equal(puzzle->id, except))
            continue;
        uint32_t place = rng_below(&rng, (uint32_t)count + 1);
        shuffled[count++] = shuffled[place];
        shuffled[place] = (struct rated_puzzle){puzzle->id, .rating = puzzle->rating};
    }
    return count;
}

/*
 * Draws puzzles at random until it has enough that the player has not tried, and takes the one
 * nearest to the target. With a target of 0, or once all have been tried, it takes any.
 */
static enum error choose(struct request *request, struct puzzle_list puzzles, int64_t player_id,
                         int target, const struct puzzle **chosen)
{
    struct rated_puzzle *drawn =
        arena_alloc(&request->arena, (size_t)puzzles.count * sizeof *drawn);
    int count = shuffle(puzzles, http_query(request->exchange, "except"), drawn);

    const struct rated_puzzle *nearest = NULL;
    for (int i = 0, untried = 0; target != 0 && i < count && untried < CANDIDATES; i++) {
        if (i % CANDIDATES == 0)
            TRY(solvers_read_puzzles(request->db, player_id, &drawn[i],
                                     (size_t)MIN(CANDIDATES, count - i)));
        if (drawn[i].tried)
            continue;
        untried++;
        if (!nearest || abs(drawn[i].rating - target) < abs(nearest->rating - target))
            nearest = &drawn[i];
    }
    *chosen = stock_find(request->api->stock, (nearest ? nearest : drawn)->id);
    return OK;
}

/* GET /api/puzzles/next */
static enum error puzzles_get_next(struct request *request)
{
    struct puzzle_list puzzles;
    struct player player = {0};
    int target = 0;
    TRY(read_mode(request, &puzzles));
    if (credentials_present(request)) {
        struct solver solver;
        TRY(credentials_player(request, &player));
        TRY(solvers_find(request->db, player.id, &solver));
        target = MAX(solver_target(&solver), 1);
    }
    TRY(request_query_int(request, "rating", 1, MAX_RATING, &target));

    const struct puzzle *puzzle;
    int today;
    TRY(choose(request, puzzles, player.id, target, &puzzle));
    TRY(solvers_today(request->db, &today));
    return reply_puzzle(request, puzzle, today);
}

static const struct route routes[] = {
    {"GET", "/api/puzzles", puzzles_list, .place = ON_LOOP},
    {"GET", "/api/puzzles/daily", puzzles_get_daily, .place = ON_DATABASE},
    {"GET", "/api/puzzles/next", puzzles_get_next, .place = ON_DATABASE},
    {"GET", "/api/puzzles/{id}", puzzles_get, .place = ON_DATABASE},
};

const struct resource resource_puzzles = {routes, COUNT_OF(routes)};
