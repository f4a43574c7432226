/* noughts train: makes the weights of Ultimate's network. */
#include <inttypes.h>
#include <stdio.h>

#include "base/clock.h"
#include "cli/subcommand_list.h"
#include "train/ultimate/trainer.h"

struct options {
    struct plan plan;
    int64_t threads;
};

#define COUNT_FLAG(flag_name, field, flag_help, flag_preset, least, most)                          \
    {                                                                                              \
        .name = (flag_name), .type = FLAG_INTEGER, .offset = offsetof(struct options, field),      \
        .value_name = "N", .help = (flag_help), .preset = (flag_preset), .min = (least),           \
        .max = (most),                                                                             \
    }

static const struct flag flags[] = {
    COUNT_FLAG("seed", plan.seed, "The seed of every random choice", "1", 0, UINT32_MAX),
    COUNT_FLAG("rounds", plan.rounds, "Rounds of self-play and study", "100", 1, 1000),
    COUNT_FLAG("games", plan.games, "Games in a round", "1500", 1, 50000),
    COUNT_FLAG("nodes", plan.nodes, "Nodes to search for a move", "3000", 10, 100000000),
    COUNT_FLAG("batches", plan.batches, "Batches to study in an average round", "1500", 1, 1000000),
    COUNT_FLAG("threads", threads, "Threads for self-play", "2", 1, 256),
};

static enum error run(const void *any_options, struct arguments arguments)
{
    const struct options *options = any_options;
    const char *folder = arguments.words[0];
    struct trainer *trainer;
    TRY(trainer_open(folder, &options->plan, &trainer));

    enum error error = OK;
    while (trainer_progress(trainer).round < options->plan.rounds) {
        int64_t started_ms = clock_now_ms();
        error = trainer_run_round(trainer, (int)options->threads);
        if (error != OK)
            break;
        struct progress progress = trainer_progress(trainer);
        printf("Round %" PRId64 " of %" PRId64 ": %" PRIu64 " positions, error %.4f, %.1f s\n",
               progress.round, options->plan.rounds, progress.positions, progress.error,
               (double)(clock_now_ms() - started_ms) / SECOND_MS);
        fflush(stdout);
    }
    if (error == OK)
        printf("The weights are in %s/weights.bin\n", folder);
    trainer_close(trainer);
    return error;
}

const struct subcommand cmd_train = {
    .name = "train",
    .summary = "Train Ultimate's network by self-play",
    .usage = "FOLDER",
    .details =
        "Every round is saved in FOLDER. To resume a run that was stopped, repeat its command.\n"
        "To play with the result, copy FOLDER/weights.bin to src/search/ultimate/ and rebuild.\n",
    .min_arguments = 1,
    .max_arguments = 1,
    .flags = flags,
    .flag_count = COUNT_OF(flags),
    .options_size = sizeof(struct options),
    .run = run,
};
