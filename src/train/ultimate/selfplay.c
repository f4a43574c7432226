#include "train/ultimate/selfplay.h"

#include <math.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/threads/pool.h"
#include "search/ultimate/alphabeta.h"

enum {
    TABLE_BITS = 14,
    MAX_RANDOM_OPENING = 8,
    SLIP_ODDS = 16, /* one move in so many is random, so that poor positions are learned too */
};

/* How much of a position's worth comes from what followed it, rather than from its own search. */
static const float hindsight = 0.6F;

struct record {
    int count;
    struct sample samples[ULTIMATE_CELLS];
};

struct shift {
    const struct selfplay *selfplay;
    struct record *records;
    atomic_int next_game;
};

/* From the last move back, blends each search's score with the worth of the position after it. */
static void add_hindsight(struct record *record, const bool *followed)
{
    for (int i = record->count - 2; i >= 0; i--) {
        float *expected = &record->samples[i].expected;
        if (followed[i])
            *expected += hindsight * (1 - record->samples[i + 1].expected - *expected);
    }
}

static void play_game(struct alphabeta *search, uint64_t nodes, struct rng rng,
                      struct record *record)
{
    alphabeta_clear(search);
    struct ultimate game = ultimate_start(MARK_X);
    bool followed[ULTIMATE_CELLS]; /* the search's move was played, and its score was no proof */
    int opening = 1 + (int)rng_below(&rng, MAX_RANDOM_OPENING);

    while (!ultimate_is_over(&game)) {
        bool is_opening = record->count < opening;
        struct search_limits limits = {.nodes = is_opening ? nodes / 2 + 1 : nodes};
        struct verdict verdict = alphabeta_run(search, &game, &limits);
        if (verdict.proven == PROOF_WIN && verdict.nodes == 1)
            break; /* the network is never asked about a win in one */

        /* Random moves keep a decided game going, as the search meets many such positions. */
        bool slips = is_opening || rng_below(&rng, verdict.proven ? 3 : SLIP_ODDS) == 0;
        ultimate_move_t move = slips ? ultimate_random_move(&game, &rng) : verdict.best;
        followed[record->count] = move == verdict.best && !verdict.proven;
        float expected = 1 / (1 + expf(-(float)verdict.score / SCORE_UNIT));
        record->samples[record->count++] = (struct sample){game, expected};
        ultimate_play(&game, move);
    }
    add_hindsight(record, followed);
}

static void *play_games(void *argument)
{
    struct shift *shift = argument;
    const struct selfplay *selfplay = shift->selfplay;
    struct alphabeta *search = alphabeta_create(selfplay->network, TABLE_BITS, ALPHABETA_PLAIN);
    for (int game; (game = atomic_fetch_add(&shift->next_game, 1)) < selfplay->games;) {
        struct rng rng = {selfplay->seed + (uint64_t)game};
        play_game(search, selfplay->nodes, rng, &shift->records[game]);
    }
    alphabeta_destroy(search);
    return NULL;
}

void selfplay_run(const struct selfplay *selfplay, struct samples *samples)
{
    struct record *records = memory_alloc((size_t)selfplay->games * sizeof *records);
    struct shift shift = {.selfplay = selfplay, .records = records};

    pthread_t *threads = memory_alloc((size_t)selfplay->threads * sizeof *threads);
    for (int i = 0; i < selfplay->threads; i++)
        threads[i] = pool_start_thread("selfplay", play_games, &shift);
    for (int i = 0; i < selfplay->threads; i++)
        pthread_join(threads[i], NULL);
    free(threads);

    for (int game = 0; game < selfplay->games; game++) {
        size_t count = (size_t)records[game].count;
        memcpy(samples_extend(samples, count), records[game].samples, count * sizeof *samples->at);
    }
    free(records);
}
