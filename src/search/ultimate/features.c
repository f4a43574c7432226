#include "search/ultimate/features.h"

/* From 0, for a board that the side cannot win, to 4, for one that it can win in two places. */
static unsigned stage_of(struct prospects side)
{
    return (side.open != 0) + (side.near != 0) + (side.final != 0) +
           ((side.final & (side.final - 1)) != 0);
}

/*
 * Marks are no features. An empty square is described by its use to each side, so that boards which
 * play alike look alike, and what is learned about one holds for the others.
 */
static int list_board(unsigned own, unsigned other, unsigned first_square, unsigned first_stage,
                      uint16_t *features)
{
    unsigned empty = ULTIMATE_ALL ^ (own | other);
    struct prospects ours = prospects_of(own, empty);
    struct prospects theirs = prospects_of(other, empty);

    int count = 0;
    for (unsigned square = 0; square < 9; square++) {
        unsigned ranks = prospects_rank(ours, square) * 4 + prospects_rank(theirs, square);
        features[count] = (uint16_t)(first_square + square * RANK_PAIRS + ranks);
        count += (int)(empty >> square & 1);
    }
    features[count] = (uint16_t)(first_stage + stage_of(ours) * 5 + stage_of(theirs));
    return count + 1;
}

static int list_large(unsigned own, unsigned other, uint16_t *features)
{
    unsigned empty = ULTIMATE_ALL ^ (own | other);
    struct prospects ours = prospects_of(own & ~other, empty);
    struct prospects theirs = prospects_of(other & ~own, empty);

    for (unsigned board = 0; board < ULTIMATE_BOARDS; board++) {
        unsigned owner = (own >> board & 1) + 2 * (other >> board & 1);
        unsigned ranks = prospects_rank(ours, board) * 4 + prospects_rank(theirs, board);
        unsigned state = owner ? RANK_PAIRS + owner - 1 : ranks;
        features[board] = (uint16_t)(FEATURE_LARGE + board * LARGE_STATES + state);
    }
    return ULTIMATE_BOARDS;
}

int features_of_part(part_t part, uint16_t features[static MAX_PART_FEATURES])
{
    unsigned board = part >> 18 & 15;
    unsigned own = part >> 9 & ULTIMATE_ALL;
    unsigned other = part & ULTIMATE_ALL;

    switch (part >> 22) {
    case PART_BOARD:
        return list_board(own, other, FEATURE_SQUARES + board * 9 * RANK_PAIRS,
                          FEATURE_STAGES + board * STAGE_PAIRS, features);
    case PART_TARGET:
        return list_board(own, other, FEATURE_TARGET_SQUARES,
                          FEATURE_TARGET_STAGES + board * STAGE_PAIRS, features);
    case PART_LARGE:
        return list_large(own, other, features);
    default:
        return 0;
    }
}

int features_of_game(const struct ultimate *game, uint16_t features[static MAX_FEATURES])
{
    int count = 0;
    for (unsigned board = 0; board < ULTIMATE_BOARDS; board++)
        count += features_of_part(part_board(game, game->turn, board), features + count);
    count += features_of_part(part_large(game, game->turn), features + count);
    count += features_of_part(part_target(game), features + count);

    struct node node = node_of(game);
    features[count] = (uint16_t)(FEATURE_TEMPO + features_tempo(&node));
    return count + 1;
}
