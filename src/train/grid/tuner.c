#include "train/grid/tuner.h"

#include <stdlib.h>
#include <string.h>

#include "base/buffer.h"
#include "base/memory.h"
#include "train/run_files.h"

enum {
    DRAWS = 8,       /* for each new example */
    LAST_DRAWS = 12, /* in the last round, for each example that is kept */
};

static const float top_rate = 0.004F;
static const double kept_share = 0.8; /* of the examples, after each round */

struct tuner *tuner_create(const struct tuning *plan)
{
    struct tuner *tuner = memory_alloc(sizeof *tuner);
    tuner->plan = *plan;
    tuner->rng = (struct rng){(uint64_t)plan->seed};
    tuner->fit = fit_create(&tuner->rng);
    fit_export(tuner->fit, &tuner->weights);
    return tuner;
}

void tuner_destroy(struct tuner *tuner)
{
    examples_finish(&tuner->examples);
    fit_destroy(tuner->fit);
    free(tuner);
}

/* The first weights play badly, so their rounds are short and their games are soon dropped. */
struct round_report tuner_run_round(struct tuner *tuner)
{
    const struct tuning *plan = &tuner->plan;
    struct examples *examples = &tuner->examples;
    tuner->round++;
    struct games games = {
        .weights = &tuner->weights,
        .connect = (int)plan->connect,
        .nodes = (uint64_t)plan->nodes,
        .examples = (size_t)MAX(plan->positions * tuner->round / plan->rounds, 1),
    };
    examples_keep_latest(examples, (size_t)(kept_share * (double)examples->count));
    examples_play(examples, &games, &tuner->rng);

    size_t draws =
        tuner->round < plan->rounds ? DRAWS * games.examples : LAST_DRAWS * examples->count;
    struct losses losses = fit_study(tuner->fit, examples, draws, top_rate, &tuner->rng);
    fit_export(tuner->fit, &tuner->weights);
    return (struct round_report){tuner->round, examples->count, losses};
}

/* A checkpoint is this, the fit's state, and the examples. */
struct heading {
    struct tuning plan;
    int64_t round;
    struct rng rng;
    uint64_t example_count;
};

enum error tuner_save(const struct tuner *tuner, const char *path)
{
    const struct examples *examples = &tuner->examples;
    struct heading heading = {tuner->plan, tuner->round, tuner->rng, examples->count};
    struct buffer bytes = {0};
    buffer_add(&bytes, &heading, sizeof heading);
    buffer_add(&bytes, tuner->fit, fit_size());
    for (size_t i = 0; i < examples->count; i++)
        buffer_add(&bytes, examples->at[i], example_size(examples->at[i]->site_count));
    enum error error = run_files_replace(path, bytes.data, bytes.length);
    buffer_finish(&bytes);
    return error;
}

static enum error unpack(struct tuner *tuner, const char *path, const char *bytes, size_t size)
{
    struct heading heading;
    size_t fixed = sizeof heading + fit_size();
    if (size < fixed)
        return FAIL(ERR_INTERNAL, "%s is damaged; delete it to start again.", path);
    memcpy(&heading, bytes, sizeof heading);
    if (memcmp(&heading.plan, &tuner->plan, sizeof heading.plan) != 0)
        return FAIL(ERR_USAGE, "%s was made with other flags; repeat those, or delete it.", path);
    if (!examples_unpack(&tuner->examples, bytes + fixed, size - fixed) ||
        tuner->examples.count != heading.example_count)
        return FAIL(ERR_INTERNAL, "%s is damaged; delete it to start again.", path);
    tuner->round = heading.round;
    tuner->rng = heading.rng;
    memcpy(tuner->fit, bytes + sizeof heading, fit_size());
    fit_export(tuner->fit, &tuner->weights);
    return OK;
}

enum error tuner_resume(struct tuner *tuner, const char *path)
{
    struct run_file file;
    TRY(run_files_find(path, &file));
    if (!file.exists)
        return OK;
    char *bytes = memory_alloc(file.size + 1);
    enum error error = run_files_read(path, bytes, file.size);
    if (error == OK)
        error = unpack(tuner, path, bytes, file.size);
    free(bytes);
    return error;
}
