/* noughts tune: makes the weights of the grid engine's evaluation. */
#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "base/clock.h"
#include "cli/subcommand_list.h"
#include "train/grid/tuner.h"

#define PLAN_FLAG(field, flag_help, flag_preset, least, most)                                      \
    {                                                                                              \
        .name = #field, .type = FLAG_INTEGER, .offset = offsetof(struct tuning, field),            \
        .value_name = "N", .help = (flag_help), .preset = (flag_preset), .min = (least),           \
        .max = (most),                                                                             \
    }

static const struct flag flags[] = {
    PLAN_FLAG(connect, "The marks in a row that win", "5", 4, 5),
    PLAN_FLAG(seed, "The seed of every random choice", "1", 0, UINT32_MAX),
    PLAN_FLAG(rounds, "Rounds of self-play and study", "12", 1, 1000),
    PLAN_FLAG(positions, "Positions that the last round adds", "120000", 1, 1000000),
    PLAN_FLAG(nodes, "Nodes to search for a move", "1500", 100, 100000000),
};

static enum error save(const char *path, const struct grid_weights *weights)
{
    FILE *file = fopen(path, "wb");
    bool whole = file && fwrite(weights, sizeof *weights, 1, file) == 1;
    if (!file || fclose(file) != 0 || !whole)
        return FAIL(ERR_INTERNAL, "Could not write %s: %s.", path, strerror(errno));
    return OK;
}

static enum error run(const void *options, struct arguments arguments)
{
    const struct tuning *plan = options;
    struct tuner *tuner = tuner_create(plan);
    enum error error = OK;
    while (error == OK && tuner->round < plan->rounds) {
        int64_t started_ms = clock_now_ms();
        struct losses losses = tuner_run_round(tuner);
        printf("Round %" PRId64 " of %" PRId64
               ": %zu positions, errors %.4f in scores and %.3f in moves, %.1f s\n",
               tuner->round, plan->rounds, tuner->examples.count, losses.score, losses.move,
               (double)(clock_now_ms() - started_ms) / SECOND_MS);
        fflush(stdout);
        error = save(arguments.words[0], &tuner->weights);
    }
    tuner_destroy(tuner);
    return error;
}

const struct subcommand cmd_tune = {
    .name = "tune",
    .summary = "Train the evaluation of grids by self-play",
    .usage = "FILE",
    .details =
        "FILE gets the weights after every round. To play with them, copy it to\n"
        "src/search/grid/weights/ as 4.bin or 5.bin, by its --connect, and rebuild.\n",
    .min_arguments = 1,
    .max_arguments = 1,
    .flags = flags,
    .flag_count = COUNT_OF(flags),
    .options_size = sizeof(struct tuning),
    .run = run,
};
