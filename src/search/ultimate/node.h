/* A position as the search sees it: the game, and facts about it that each move updates. */
#pragma once

#include "rules/ultimate.h"

/* How near a side is to a line, on any board. Each set is a subset of the one before it. */
struct prospects {
    uint16_t open;  /* empty squares on a line that the side can still make */
    uint16_t near;  /* those where it has one of the line's squares, or two */
    uint16_t final; /* those that finish the line */
};

struct node {
    struct ultimate game;
    uint16_t winnable[2];      /* open boards that each side could win with one move */
    struct prospects large[2]; /* on the board of boards */
    uint64_t boards_hash;
};

/* `own` and `empty` are sets of nine. Every other square blocks. */
static inline struct prospects prospects_of(unsigned own, unsigned empty)
{
    uint16_t near = 0;
    for (int i = 0; i < ULTIMATE_LINES; i++) {
        bool started =
            ((ultimate_lines[i] & ~(own | empty)) == 0) & ((ultimate_lines[i] & own) != 0);
        near |= started ? ultimate_lines[i] : 0;
    }
    return (struct prospects){
        .open = (uint16_t)(ultimate_completions(own | empty) & empty),
        .near = (uint16_t)(near & empty),
        .final = (uint16_t)(ultimate_completions(own) & empty),
    };
}

enum {
    RANK_USELESS,
    RANK_OPEN,
    RANK_NEAR,
    RANK_FINAL,
};

/* What a square is worth to the side: one of the ranks above. */
static inline unsigned prospects_rank(struct prospects prospects, unsigned square)
{
    return (prospects.open >> square & 1) + (prospects.near >> square & 1) +
           (prospects.final >> square & 1);
}

/* One board's share of a hash. The marks of a closed board no longer matter, and are left out. */
static inline uint64_t node_board_hash(const struct ultimate *game, unsigned board)
{
    uint64_t bits = game->marks[MARK_X][board] | (unsigned)game->marks[MARK_O][board] << 9;
    if (game->closed >> board & 1)
        bits = 4U << 18 | (game->won[MARK_X] >> board & 1) | (game->won[MARK_O] >> board & 1) << 1;
    bits = (bits << 4 | (board + 1)) * 0xbf58476d1ce4e5b9U;
    bits = (bits ^ bits >> 31) * 0x94d049bb133111ebU;
    return bits ^ bits >> 29;
}

static inline uint64_t node_hash(const struct node *node)
{
    const struct ultimate *game = &node->game;
    unsigned rest = 32U * game->counts_boards + 2U * game->target + game->turn;
    return node->boards_hash ^ rest * 0x9e3779b97f4a7c15U;
}

static inline void node_update_winnable(struct node *node, unsigned board)
{
    const struct ultimate *game = &node->game;
    unsigned empty = ultimate_empty_squares(game, board);
    for (int side = MARK_X; side <= MARK_O; side++) {
        unsigned winnable = (ultimate_completions(game->marks[side][board]) & empty) != 0;
        unsigned others = node->winnable[side] & ~(1U << board);
        node->winnable[side] = (uint16_t)((others | winnable << board) & ~game->closed);
    }
}

static inline void node_update_large(struct node *node)
{
    for (int side = MARK_X; side <= MARK_O; side++)
        node->large[side] = prospects_of(node->game.won[side], ULTIMATE_ALL ^ node->game.closed);
}

static inline struct node node_of(const struct ultimate *game)
{
    struct node node = {.game = *game};
    for (unsigned board = 0; board < ULTIMATE_BOARDS; board++) {
        node_update_winnable(&node, board);
        node.boards_hash ^= node_board_hash(game, board);
    }
    node_update_large(&node);
    return node;
}

/* Makes `child`, except its hash: most children are only evaluated, and never need one. */
static inline void node_play(struct node *child, const struct node *parent, ultimate_move_t move)
{
    *child = *parent;
    ultimate_play(&child->game, move);
    node_update_winnable(child, ultimate_board_of(move));
    if (child->game.closed != parent->game.closed)
        node_update_large(child);
}

static inline void node_rehash(struct node *child, const struct node *parent, ultimate_move_t move)
{
    unsigned board = ultimate_board_of(move);
    child->boards_hash = parent->boards_hash ^ node_board_hash(&parent->game, board) ^
                         node_board_hash(&child->game, board);
}

/* The boards in which one move would win `side` the game. */
static inline unsigned node_deciding_boards(const struct node *node, unsigned side)
{
    return node->winnable[side] & node->large[side].final;
}

/* The most boards by which `side` could still lead at the end. It is negative if it must trail. */
static inline int node_best_lead(const struct node *node, unsigned side)
{
    const struct ultimate *game = &node->game;
    int lead = ultimate_lead(game, side);
    for (unsigned open = ULTIMATE_ALL ^ game->closed; open; open &= open - 1)
        lead += ultimate_has_line(ULTIMATE_ALL ^ game->marks[!side][__builtin_ctz(open)]);
    return lead;
}

/* The best result that `side` can still hope for: 1 for a win, 0 for a draw and -1 for a loss. */
static inline int node_best_result(const struct node *node, unsigned side)
{
    if (node->large[side].open)
        return 1;
    if (!node->game.counts_boards)
        return 0;
    int lead = node_best_lead(node, side);
    return (lead > 0) - (lead < 0);
}
