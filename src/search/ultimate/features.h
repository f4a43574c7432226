/*
 * What the network is told about a position, always from one side's view.
 *
 * A position is made of parts: the nine boards, the large board, and two parts that describe the
 * move to be made. A part is packed into one number, which alone decides its features. So the sum
 * of a part's weights can be cached, and a move changes few parts.
 */
#pragma once

#include "search/ultimate/node.h"

enum {
    RANK_PAIRS = 4 * 4,  /* what a square is worth to each side: see prospects_rank */
    STAGE_PAIRS = 5 * 5, /* how far each side has come on a board */
    LARGE_STATES = RANK_PAIRS + 3,
    FREE_CHOICES = 5 * 5,
    TEMPOS = RANK_PAIRS * 3 * 3 + FREE_CHOICES + 1,

    FEATURE_SQUARES = 0,
    FEATURE_STAGES = FEATURE_SQUARES + ULTIMATE_CELLS * RANK_PAIRS,
    FEATURE_LARGE = FEATURE_STAGES + ULTIMATE_BOARDS * STAGE_PAIRS,
    FEATURE_TARGET_SQUARES = FEATURE_LARGE + ULTIMATE_BOARDS * LARGE_STATES,
    FEATURE_TARGET_STAGES = FEATURE_TARGET_SQUARES + 9 * RANK_PAIRS,
    FEATURE_TEMPO = FEATURE_TARGET_STAGES + ULTIMATE_BOARDS * STAGE_PAIRS,
    FEATURES = FEATURE_TEMPO + TEMPOS,

    MAX_PART_FEATURES = 10,
    MAX_FEATURES = (ULTIMATE_BOARDS + 3) * MAX_PART_FEATURES,
};

/* From the top: a kind, a board, and two sets of nine. Part 0 has no features. */
typedef uint32_t part_t;

enum part_kind {
    PART_NONE,
    PART_BOARD,
    PART_LARGE,
    PART_TARGET,
};

static inline part_t part_pack(enum part_kind kind, unsigned board, unsigned own, unsigned other)
{
    return (part_t)kind << 22 | board << 18 | own << 9 | other;
}

static inline part_t part_board(const struct ultimate *game, unsigned side, unsigned board)
{
    if (game->closed >> board & 1)
        return 0;
    return part_pack(PART_BOARD, board, game->marks[side][board], game->marks[!side][board]);
}

/* A drawn board is in both sets. */
static inline part_t part_large(const struct ultimate *game, unsigned side)
{
    return part_pack(PART_LARGE, 0, game->closed ^ game->won[!side],
                     game->closed ^ game->won[side]);
}

/* The board that the mover is sent to. */
static inline part_t part_target(const struct ultimate *game)
{
    if (game->target == ULTIMATE_ANY)
        return 0;
    return part_pack(PART_TARGET, game->target, game->marks[game->turn][game->target],
                     game->marks[!game->turn][game->target]);
}

/* From 0, if `side` can win no board with one move, to 4, if one such board wins the game. */
static inline unsigned best_catch(const struct node *node, unsigned side)
{
    unsigned boards = node->winnable[side];
    struct prospects large = node->large[side];
    return (boards != 0) + ((boards & large.open) != 0) + ((boards & large.near) != 0) +
           ((boards & large.final) != 0);
}

/* One number under TEMPOS for what the mover can take now, and what it must give in return. */
static inline unsigned features_tempo(const struct node *node)
{
    const struct ultimate *game = &node->game;
    unsigned side = game->turn;
    unsigned board = game->target;
    if (board == ULTIMATE_ANY)
        return best_catch(node, side) * 5 + best_catch(node, !side);

    unsigned legal = ultimate_empty_squares(game, board);
    unsigned deciding = node_deciding_boards(node, !side) & ~(1U << board);
    if (deciding && !(legal & ~(deciding | game->closed)))
        return FREE_CHOICES;

    unsigned quiet = legal & ~(game->closed | node->winnable[!side]);
    unsigned taking = legal & ultimate_completions(game->marks[side][board]);
    unsigned stakes =
        prospects_rank(node->large[side], board) * 4 + prospects_rank(node->large[!side], board);
    unsigned gain = (taking != 0) + ((taking & quiet) != 0);
    unsigned room = (quiet != 0) + ((quiet & (quiet - 1)) != 0);
    return FREE_CHOICES + 1 + (stakes * 3 + gain) * 3 + room;
}

/* Each lists features and returns their count. */
int features_of_part(part_t part, uint16_t features[static MAX_PART_FEATURES]);
int features_of_game(const struct ultimate *game, uint16_t features[static MAX_FEATURES]);
