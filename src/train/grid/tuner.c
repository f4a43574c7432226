#include "train/grid/tuner.h"

#include <stdlib.h>

#include "base/memory.h"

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
struct losses tuner_run_round(struct tuner *tuner)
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
    return losses;
}
