#include "train/ultimate/trainer.h"

#include <errno.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/arena.h"
#include "base/memory.h"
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
    const char *scratch_path;
};

static enum error cannot(const char *verb, const char *path)
{
    return FAIL(ERR_INTERNAL, "Could not %s %s: %s.", verb, path, strerror(errno));
}

/* Reads the first `size` bytes of a file. */
static enum error read_file(const char *path, void *bytes, size_t size)
{
    FILE *file = fopen(path, "rb");
    if (!file)
        return cannot("read", path);
    bool whole = fread(bytes, 1, size, file) == size;
    fclose(file);
    return whole ? OK : FAIL(ERR_INTERNAL, "%s is cut short; train in a new folder.", path);
}

/* Keeps the file's first `offset` bytes, and puts these after them. */
static enum error write_file(const char *path, size_t offset, const void *bytes, size_t size)
{
    FILE *file = fopen(path, "ab");
    if (!file)
        return cannot("write", path);
    bool whole = ftruncate(fileno(file), (off_t)offset) == 0 &&
                 fwrite(bytes, 1, size, file) == size && fflush(file) == 0 &&
                 fsync(fileno(file)) == 0;
    enum error error = whole ? OK : cannot("write", path);
    fclose(file);
    return error;
}

static enum error replace_file(const struct trainer *trainer, const char *path, const void *bytes,
                               size_t size)
{
    TRY(write_file(trainer->scratch_path, 0, bytes, size));
    return rename(trainer->scratch_path, path) == 0 ? OK : cannot("write", path);
}

static enum error start_or_resume(struct trainer *trainer, const struct plan *plan)
{
    struct checkpoint *saved = &trainer->saved;
    struct stat status;
    if (stat(trainer->checkpoint_path, &status) != 0) {
        saved->plan = *plan;
        learner_init(&saved->learner, (uint64_t)plan->seed);
        return errno == ENOENT ? OK : cannot("read", trainer->checkpoint_path);
    }
    if (status.st_size != sizeof *saved)
        return FAIL(ERR_INTERNAL, "%s is not a checkpoint of this network; train in a new folder.",
                    trainer->checkpoint_path);

    TRY(read_file(trainer->checkpoint_path, saved, sizeof *saved));
    if (memcmp(&saved->plan, plan, sizeof *plan) != 0)
        return FAIL(ERR_USAGE, "%s was made with other flags; repeat those, or use a new folder.",
                    trainer->checkpoint_path);

    size_t count = saved->progress.positions;
    return read_file(trainer->samples_path, samples_extend(&trainer->samples, count),
                     count * sizeof(struct sample));
}

enum error trainer_open(const char *folder, const struct plan *plan, struct trainer **trainer)
{
    if (mkdir(folder, 0777) != 0 && errno != EEXIST)
        return cannot("make", folder);

    struct trainer *opened = memory_alloc_aligned(sizeof *opened);
    opened->checkpoint_path = arena_printf(&opened->paths, "%s/checkpoint.bin", folder);
    opened->samples_path = arena_printf(&opened->paths, "%s/samples.bin", folder);
    opened->weights_path = arena_printf(&opened->paths, "%s/weights.bin", folder);
    opened->scratch_path = arena_printf(&opened->paths, "%s/unfinished.bin", folder);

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
    TRY(write_file(trainer->samples_path, saved_samples * sizeof *samples->at,
                   samples->at + saved_samples,
                   (samples->count - saved_samples) * sizeof *samples->at));
    TRY(replace_file(trainer, trainer->weights_path, &trainer->network, sizeof trainer->network));
    return replace_file(trainer, trainer->checkpoint_path, &trainer->saved, sizeof trainer->saved);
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
