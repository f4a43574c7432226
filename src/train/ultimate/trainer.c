#include "train/ultimate/trainer.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/arena.h"
#include "base/memory.h"
#include "train/run_files.h"
#include "train/ultimate/learner.h"
#include "train/ultimate/selfplay.h"

static const double first_rate = 0.002;
static const double last_rate = 0.00002;

/* The checkpoint, which is replaced after each round. Samples beyond those that it counts are
 * ignored. */
struct checkpoint {
    struct plan plan;
    struct progress progress;
    struct learner learner;
};

struct trainer {
    struct checkpoint saved;
    struct network network;
    struct samples samples;
    struct arena paths;
    const char *checkpoint_path;
    const char *samples_path;
    const char *weights_path;
};

static enum error start_or_resume(struct trainer *trainer, const struct plan *plan)
{
    struct checkpoint *saved = &trainer->saved;
    struct run_file file;
    TRY(run_files_find(trainer->checkpoint_path, &file));
    if (!file.exists) {
        saved->plan = *plan;
        learner_init(&saved->learner, (uint64_t)plan->seed);
        return OK;
    }
    if (file.size != sizeof *saved)
        return FAIL(ERR_INTERNAL, "%s is not a checkpoint of this network; train in a new folder.",
                    trainer->checkpoint_path);

    TRY(run_files_read(trainer->checkpoint_path, saved, sizeof *saved));
    if (memcmp(&saved->plan, plan, sizeof *plan) != 0)
        return FAIL(ERR_USAGE, "%s was made with other flags; repeat those, or use a new folder.",
                    trainer->checkpoint_path);

    size_t count = saved->progress.positions;
    return run_files_read(trainer->samples_path, samples_extend(&trainer->samples, count),
                          count * sizeof(struct sample));
}

enum error trainer_open(const char *folder, const struct plan *plan, struct trainer **trainer)
{
    TRY(run_files_make_folder(folder));
    struct trainer *opened = memory_alloc_aligned(sizeof *opened);
    opened->checkpoint_path = arena_printf(&opened->paths, "%s/checkpoint.bin", folder);
    opened->samples_path = arena_printf(&opened->paths, "%s/samples.bin", folder);
    opened->weights_path = arena_printf(&opened->paths, "%s/weights.bin", folder);

    enum error error = start_or_resume(opened, plan);
    if (error != OK) {
        trainer_close(opened);
        return error;
    }
    learner_export(&opened->saved.learner, &opened->network);
    *trainer = opened;
    return OK;
}

void trainer_close(struct trainer *trainer)
{
    samples_finish(&trainer->samples);
    arena_finish(&trainer->paths);
    free(trainer);
}

struct progress trainer_progress(const struct trainer *trainer)
{
    return trainer->saved.progress;
}

static enum error save(const struct trainer *trainer, size_t saved_samples)
{
    const struct samples *samples = &trainer->samples;
    TRY(run_files_append(trainer->samples_path, saved_samples * sizeof *samples->at,
                         samples->at + saved_samples,
                         (samples->count - saved_samples) * sizeof *samples->at));
    TRY(run_files_replace(trainer->weights_path, &trainer->network, sizeof trainer->network));
    return run_files_replace(trainer->checkpoint_path, &trainer->saved, sizeof trainer->saved);
}

enum error trainer_run_round(struct trainer *trainer, int threads)
{
    const struct plan *plan = &trainer->saved.plan;
    struct progress *progress = &trainer->saved.progress;
    struct samples *samples = &trainer->samples;
    double done = (double)(progress->round + 1) / (double)plan->rounds;
    struct rng rng = {(uint64_t)plan->seed << 32 | (uint64_t)progress->round};

    /* While the network is poor, long searches are wasted on it. */
    size_t saved_samples = samples->count;
    struct selfplay selfplay = {
        .network = &trainer->network,
        .seed = rng_next(&rng),
        .games = (int)plan->games,
        .nodes = (uint64_t)((double)plan->nodes * fmin(0.2 + 2 * done, 1)),
        .threads = threads,
    };
    selfplay_run(&selfplay, samples);

    /* The oldest samples come from a weaker player, and are dropped. */
    size_t oldest = samples->count * 2 / 5;
    struct lesson lesson = {
        .samples = samples->at + oldest,
        .count = samples->count - oldest,
        .seed = rng_next(&rng),
        .batches = (int)ceil((double)plan->batches * (0.25 + 1.5 * done)),
        .rate = (float)(first_rate + (last_rate - first_rate) * done),
    };
    progress->error = learner_study(&trainer->saved.learner, &lesson);
    learner_export(&trainer->saved.learner, &trainer->network);

    progress->round++;
    progress->positions = samples->count;
    return save(trainer, saved_samples);
}
