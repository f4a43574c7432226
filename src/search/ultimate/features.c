#include "search/ultimate/features.h"

/* From 0, for a board that the side cannot win, to 4, for one that it can win in two places. */
static unsigned stage_of(struct prospects side)
{
    return (side.open != 0) + (side.near != 0) + (side.final != 0) +
           ((side.final & (side.final - 1)) != 0);
}

/* Moves each bit of a set of nine to a hexadecimal digit of its own: first by rows, then singly. */
static uint64_t digits_of(uint64_t set)
{
    return (set * 0x40201 & 0x7007007) * 0x49 & 0x111111111;
}

/* A digit for each square: its rank for us times four, plus its rank for them. */
static uint64_t rank_pairs(struct prospects ours, struct prospects theirs)
{
    return 4 * (digits_of(ours.open) + digits_of(ours.near) + digits_of(ours.final)) +
           digits_of(theirs.open) + digits_of(theirs.near) + digits_of(theirs.final);
}

/*
 * The features are not marks, but what each empty square is worth to each side. So boards which
 * play alike look alike, and what is learned about one holds for the others.
 */
static int list_board(unsigned own, unsigned other, unsigned first_square, unsigned first_stage,
                      uint16_t *features)
{
    unsigned empty = ULTIMATE_ALL ^ (own | other);
    struct prospects ours = prospects_of(own, empty);
    struct prospects theirs = prospects_of(other, empty);

    uint64_t ranks = rank_pairs(ours, theirs);
    int count = 0;
#pragma GCC unroll 9
    for (unsigned square = 0; square < 9; square++, ranks >>= 4) {
        features[count] = (uint16_t)(first_square + square * RANK_PAIRS + (ranks & 15));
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

    uint64_t ranks = rank_pairs(ours, theirs);
    for (unsigned board = 0; board < ULTIMATE_BOARDS; board++, ranks >>= 4) {
        unsigned owner = (own >> board & 1) + 2 * (other >> board & 1);
        unsigned state = owner ? RANK_PAIRS + owner - 1 : ranks & 15;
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
