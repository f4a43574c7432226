/* noughts analyse: what /api/analysis answers, with no server. */
#include <stdio.h>

#include "api/views/view_analysis.h"
#include "base/clock.h"
#include "cli/game_arguments.h"
#include "cli/subcommand_list.h"

enum {
    DEFAULT_MS = 200
};

struct analyse_options {
    const char *first;
    int64_t ms;
    int64_t nodes;
    int64_t lines;
    int64_t threads;
};

static enum error run(const void *given, struct arguments arguments)
{
    const struct analyse_options *options = given;
    struct position position;
    TRY(game_arguments_position(arguments, 1, options->first, &position));
    if (position.outcome.ending != ENDING_NONE)
        return FAIL(ERR_GAME_OVER, "That game is over; leave out its last move to analyse it.");

    struct search_limits limits = {.time_ms = (int)options->ms,
                                   .nodes = (uint64_t)options->nodes,
                                   .threads = (int)options->threads};
    if (!limits.time_ms && !limits.nodes)
        limits.time_ms = DEFAULT_MS;
    struct analysis analysis;
    struct variations variations;
    struct searcher *searcher = searcher_create();
    if (options->lines)
        variations_find(searcher, &position, &limits, (int)options->lines, &analysis, &variations);
    else
        search_analyse(searcher, &position, &limits, &analysis);
    searcher_destroy(searcher);

    cJSON *view = view_analysis(&position, &analysis);
    if (options->lines)
        view_add_variations(view, position.mode, &variations);
    char *json = cJSON_PrintUnformatted(view);
    puts(json);
    cJSON_free(json);
    cJSON_Delete(view);
    return OK;
}

static const struct flag flags[] = {
    {
        .name = "ms",
        .type = FLAG_INTEGER,
        .offset = offsetof(struct analyse_options, ms),
        .value_name = "N",
        .help = "milliseconds to think; 200 when neither limit is given",
        .min = 1,
        .max = DAY_MS,
    },
    {
        .name = "nodes",
        .type = FLAG_INTEGER,
        .offset = offsetof(struct analyse_options, nodes),
        .value_name = "N",
        .help = "nodes to search; alone, it gives the same answer on every run",
        .min = 1,
        .max = INT64_MAX,
    },
    {
        .name = "lines",
        .type = FLAG_INTEGER,
        .offset = offsetof(struct analyse_options, lines),
        .value_name = "N",
        .help = "also list the N best moves, each with its value",
        .min = 1,
        .max = MAX_VARIATIONS,
    },
    THREADS_FLAG(struct analyse_options),
    FIRST_FLAG(struct analyse_options),
};

const struct subcommand cmd_analyse = {
    .name = "analyse",
    .summary = "Print a position's best move and value as JSON",
    .usage = "MODE [MOVES]",
    .details =
        "MOVES are cells, or one line such as h8i9j7, 4453 or 55 51. For those three the MODE\n"
        "can be left out: it is then gomoku, gravity or ultimate.\n",
    .min_arguments = 1,
    .max_arguments = ARGUMENTS_UNLIMITED,
    .flags = flags,
    .flag_count = COUNT_OF(flags),
    .options_size = sizeof(struct analyse_options),
    .run = run,
};
