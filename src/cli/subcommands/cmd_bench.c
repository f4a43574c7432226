/* noughts bench: the speed of a mode's rules and of its search, on one thread. */
#include <stdio.h>

#include "base/clock.h"
#include "cli/game_arguments.h"
#include "cli/subcommand_list.h"
#include "search/search.h"

enum {
    PART_US = 1500 * 1000, /* for each of the two measures */
    PLAYOUT_BATCH = 256,   /* between readings of the clock */
    SEARCH_MS = 250,       /* for each position */
    OPENING_PLIES = 2,     /* too few to end any game */
};

struct bench_options {
    bool json;
};

struct speeds {
    double playouts_per_second;
    double x_share;
    double nodes_per_second;
};

static double per_second(uint64_t count, int64_t started_us)
{
    return (double)count * 1e6 / (double)(clock_now_us() - started_us);
}

static void measure_playouts(const struct position *start, struct speeds *speeds)
{
    struct rng rng = {1};
    uint64_t playouts = 0;
    uint64_t x_wins = 0;
    int64_t started_us = clock_now_us();
    do {
        for (int i = 0; i < PLAYOUT_BATCH; i++)
            x_wins += position_play_out(start, &rng) == MARK_X;
        playouts += PLAYOUT_BATCH;
    } while (clock_now_us() - started_us < PART_US);
    speeds->playouts_per_second = per_second(playouts, started_us);
    speeds->x_share = (double)x_wins / (double)playouts;
}

/* Each position gets a new searcher, or a small game would be looked up and not searched. */
static void measure_search(const struct position *start, struct speeds *speeds)
{
    struct rng rng = {1};
    uint64_t nodes = 0;
    int64_t started_us = clock_now_us();
    do {
        struct position position = *start;
        for (int i = 0; i < OPENING_PLIES; i++)
            position_play_random(&position, &rng);
        struct analysis analysis;
        struct searcher *searcher = searcher_create();
        search_analyse(searcher, &position, &(struct search_limits){.time_ms = SEARCH_MS},
                       &analysis);
        searcher_destroy(searcher);
        nodes += analysis.nodes;
    } while (clock_now_us() - started_us < PART_US);
    speeds->nodes_per_second = per_second(nodes, started_us);
}

static enum error run(const void *given, struct arguments arguments)
{
    const struct bench_options *options = given;
    struct position start;
    TRY(game_arguments_position(arguments, 1, "x", &start));

    struct speeds speeds;
    measure_playouts(&start, &speeds);
    measure_search(&start, &speeds);

    if (options->json)
        printf("{\"playouts_per_second\":%.0f,\"x_share\":%.4f,\"nodes_per_second\":%.0f}\n",
               speeds.playouts_per_second, speeds.x_share, speeds.nodes_per_second);
    else
        printf(
            "%.0f random playouts a second, %.1f%% of them won by X\n"
            "%.0f search nodes a second\n",
            speeds.playouts_per_second, 100 * speeds.x_share, speeds.nodes_per_second);
    return OK;
}

static const struct flag flags[] = {
    {
        .name = "json",
        .type = FLAG_SWITCH,
        .offset = offsetof(struct bench_options, json),
        .help = "print the figures as JSON",
    },
};

const struct subcommand cmd_bench = {
    .name = "bench",
    .summary = "Measure the speed of a mode's rules and search",
    .usage = "MODE",
    .min_arguments = 1,
    .max_arguments = 1,
    .flags = flags,
    .flag_count = COUNT_OF(flags),
    .options_size = sizeof(struct bench_options),
    .run = run,
};
