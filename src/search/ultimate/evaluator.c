#include "search/ultimate/evaluator.h"

#include <string.h>

void evaluator_init(struct evaluator *evaluator, const struct network *network,
                    const struct kernels *kernels)
{
    evaluator->network = network;
    evaluator->kernels = *kernels;

    /* A zeroed slot seems to hold part 0. That is only looked up in one slot, so fill it. */
    memset(evaluator->parts, 0, sizeof evaluator->parts);
    evaluator_fill(evaluator, 0, evaluator_slot(0));

    for (int tempo = 0; tempo < TEMPOS; tempo++) {
        uint16_t feature = (uint16_t)(FEATURE_TEMPO + tempo);
        evaluator->kernels.gather(network, &feature, 1, &evaluator->tempos[tempo]);
    }
}

void evaluator_fill(struct evaluator *evaluator, part_t part, unsigned slot)
{
    uint16_t features[MAX_PART_FEATURES];
    int count = features_of_part(part, features);
    evaluator->kernels.gather(evaluator->network, features, count, &evaluator->shares[slot]);
    evaluator->parts[slot] = part;
}

void evaluator_sum(struct evaluator *evaluator, const struct ultimate *game, unsigned side,
                   struct sums *sums)
{
    *sums = *evaluator_share(evaluator, part_large(game, side));
    for (unsigned board = 0; board < ULTIMATE_BOARDS; board++)
        evaluator_replace(evaluator, sums, sums, 0, part_board(game, side, board));
}
