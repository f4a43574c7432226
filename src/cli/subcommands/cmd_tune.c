/* noughts tune: makes the weights of the grid engine's evaluation. */
#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "base/arena.h"
#include "base/clock.h"
#include "cli/subcommand_list.h"
#include "train/patterns/course.h"

struct options {
    struct tuning plan;
    bool patterns;
};

#define PLAN_FLAG(field, flag_help, flag_preset, least, most)                                      \
    {                                                                                              \
        .name = #field, .type = FLAG_INTEGER, .offset = offsetof(struct options, plan.field),      \
        .value_name = "N", .help = (flag_help), .preset = (flag_preset), .min = (least),           \
        .max = (most),                                                                             \
    }

static const struct flag flags[] = {
    PLAN_FLAG(connect, "The marks in a row that win", "5", 4, 5),
    PLAN_FLAG(seed, "The seed of every random choice", "1", 0, UINT32_MAX),
    PLAN_FLAG(rounds, "Rounds of self-play and study", "12", 1, 1000),
    PLAN_FLAG(positions, "Positions that the last round adds", "120000", 1, 1000000),
    PLAN_FLAG(nodes, "Nodes to search for a move", "1500", 100, 100000000),
    {
        .name = "patterns",
        .type = FLAG_SWITCH,
        .offset = offsetof(struct options, patterns),
        .help = "Train the pattern network, in place of the small one",
    },
};

static enum error save(const char *path, const void *weights, size_t size)
{
    FILE *file = fopen(path, "wb");
    bool whole = file && fwrite(weights, size, 1, file) == 1;
    if (!file || fclose(file) != 0 || !whole)
        return FAIL(ERR_INTERNAL, "Could not write %s: %s.", path, strerror(errno));
    return OK;
}

static void print_round(const struct tuning *plan, struct round_report report, int64_t started_ms)
{
    printf("Round %" PRId64 " of %" PRId64
           ": %zu positions, errors %.4f in scores and %.3f in moves, %.1f s\n",
           report.round, plan->rounds, report.positions, report.losses.score, report.losses.move,
           (double)(clock_now_ms() - started_ms) / SECOND_MS);
    fflush(stdout);
}

static enum error run_small_rounds(struct tuner *tuner, const char *path, const char *checkpoint)
{
    TRY(tuner_resume(tuner, checkpoint));
    while (tuner->round < tuner->plan.rounds) {
        int64_t started_ms = clock_now_ms();
        struct round_report report = tuner_run_round(tuner);
        TRY(save(path, &tuner->weights, sizeof tuner->weights));
        if (tuner->round < tuner->plan.rounds)
            TRY(tuner_save(tuner, checkpoint));
        print_round(&tuner->plan, report, started_ms);
    }
    remove(checkpoint); /* it is large, and a finished run has no use for it */
    return OK;
}

static enum error tune_small(const struct tuning *plan, const char *path, const char *checkpoint)
{
    struct tuner *tuner = tuner_create(plan);
    enum error error = run_small_rounds(tuner, path, checkpoint);
    tuner_destroy(tuner);
    return error;
}

static enum error run_pattern_rounds(struct course *course, const struct tuning *plan,
                                     const char *path)
{
    for (struct round_report report = {0}; report.round < plan->rounds;) {
        int64_t started_ms = clock_now_ms();
        TRY(course_run_round(course, &report));
        TRY(save(path, course_weights(course), sizeof(struct pattern_weights)));
        print_round(plan, report, started_ms);
    }
    return OK;
}

static enum error tune_patterns(const struct tuning *plan, const char *path, const char *folder)
{
    if (plan->connect != PATTERN_CONNECT)
        return FAIL(ERR_USAGE, "The pattern network is for --connect %d only.", PATTERN_CONNECT);
    struct course *course;
    TRY(course_open(folder, plan, &course));
    enum error error = run_pattern_rounds(course, plan, path);
    course_close(course);
    return error;
}

static enum error run(const void *any_options, struct arguments arguments)
{
    const struct options *options = any_options;
    const char *path = arguments.words[0];
    struct arena arena = {0};
    enum error error =
        options->patterns
            ? tune_patterns(&options->plan, path, arena_printf(&arena, "%s.run", path))
            : tune_small(&options->plan, path, arena_printf(&arena, "%s.checkpoint", path));
    arena_finish(&arena);
    return error;
}

const struct subcommand cmd_tune = {
    .name = "tune",
    .summary = "Train the evaluation of grids by self-play",
    .usage = "FILE",
    .details =
        "FILE gets the weights after every round. To play with them, copy it to\n"
        "src/search/grid/weights/ as patterns.bin, or as 4.bin or 5.bin by its --connect,\n"
        "and rebuild. To resume a run that was stopped, repeat its command: it is saved in\n"
        "FILE.checkpoint, or with --patterns in the folder FILE.run.\n",
    .min_arguments = 1,
    .max_arguments = 1,
    .flags = flags,
    .flag_count = COUNT_OF(flags),
    .options_size = sizeof(struct options),
    .run = run,
};
