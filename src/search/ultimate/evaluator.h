/* Runs the network along a line of play, redoing for each move only the parts that it changed. */
#pragma once

#include "base/macros.h"
#include "search/ultimate/network.h"

enum {
    CACHE_BITS = 13,
    MAX_ESTIMATE = 12 * SCORE_UNIT,
};

/* One thread's. It borrows its network. */
struct evaluator {
    const struct network *network;
    struct kernels kernels;
    part_t parts[1 << CACHE_BITS]; /* which part each of `shares` belongs to */
    struct sums shares[1 << CACHE_BITS];
    struct sums tempos[TEMPOS];
};

void evaluator_init(struct evaluator *evaluator, const struct network *network,
                    const struct kernels *kernels);

/* The sums of the nine boards and the large one, as `side` sees them. */
void evaluator_sum(struct evaluator *evaluator, const struct ultimate *game, unsigned side,
                   struct sums *sums);

/* Puts a part's share in the cache. */
void evaluator_fill(struct evaluator *evaluator, part_t part, unsigned slot);

static inline unsigned evaluator_slot(part_t part)
{
    return part * 0x9e3779b1U >> (32 - CACHE_BITS);
}

/* The result lasts until another part takes its slot. */
static inline const struct sums *evaluator_share(struct evaluator *evaluator, part_t part)
{
    unsigned slot = evaluator_slot(part);
    if (evaluator->parts[slot] != part)
        evaluator_fill(evaluator, part, slot);
    return &evaluator->shares[slot];
}

static inline void evaluator_replace(struct evaluator *evaluator, struct sums *to,
                                     const struct sums *from, part_t gone, part_t come)
{
    struct sums kept;
    const struct sums *old = evaluator_share(evaluator, gone);
    if (evaluator_slot(gone) == evaluator_slot(come)) {
        kept = *old;
        old = &kept;
    }
    evaluator->kernels.replace(to, from, old, evaluator_share(evaluator, come));
}

/* From `side`'s sums before a move in `board` to its sums after it. */
static inline void evaluator_step(struct evaluator *evaluator, const struct ultimate *before,
                                  const struct ultimate *after, unsigned board, unsigned side,
                                  const struct sums *from, struct sums *to)
{
    evaluator_replace(evaluator, to, from, part_board(before, side, board),
                      part_board(after, side, board));
    if (before->closed != after->closed)
        evaluator_replace(evaluator, to, to, part_large(before, side), part_large(after, side));
}

/* The mover's score, from the mover's sums. */
static inline int evaluator_score(struct evaluator *evaluator, const struct node *node,
                                  const struct sums *sums)
{
    const struct sums *target = evaluator_share(evaluator, part_target(&node->game));
    const struct sums *tempo = &evaluator->tempos[features_tempo(node)];
    int score = evaluator->kernels.score(evaluator->network, sums, target, tempo);
    return MIN(MAX(score, -MAX_ESTIMATE), MAX_ESTIMATE);
}
