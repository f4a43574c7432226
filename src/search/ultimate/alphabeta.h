/* Ultimate's search: iterative alpha-beta over the network's scores, which also finds proofs. */
#pragma once

#include "search/search.h"
#include "search/ultimate/habits.h"
#include "search/ultimate/network.h"

enum {
    /* Scores from here up are proven wins, the sooner the higher. Their negations are losses. */
    SCORE_PROVEN = 20000,
    SCORE_WIN = SCORE_PROVEN + 2 * ULTIMATE_CELLS,
};

/* All for the side to move. */
struct verdict {
    ultimate_move_t best;
    int score;
    enum proof proven;
    int depth;
    uint64_t nodes;
};

struct candidate {
    ultimate_move_t move;
    int score;
};

/* One thread's tables, of 2 MB and 16 << `table_bits` bytes. It borrows the network. */
struct alphabeta *alphabeta_create(const struct network *network, int table_bits,
                                   enum alphabeta_style style);
void alphabeta_destroy(struct alphabeta *search);

/* For the searches that follow. */
void alphabeta_set_style(struct alphabeta *search, enum alphabeta_style style);

/* Forgets earlier searches, whose results it would otherwise reuse. */
void alphabeta_clear(struct alphabeta *search);

/* The game must not be over. */
struct verdict alphabeta_run(struct alphabeta *search, const struct ultimate *game,
                             const struct search_limits *limits);

/*
 * Scores every legal move, as near to `depth` moves deep as the limits allow, and returns their
 * count. A move that wins at once is listed alone.
 */
int alphabeta_weigh(struct alphabeta *search, const struct ultimate *game, int depth,
                    const struct search_limits *limits,
                    struct candidate candidates[static ULTIMATE_CELLS]);

/* The move that earlier searches found best in a game that is not over, if they kept one. */
bool alphabeta_recall(const struct alphabeta *search, const struct ultimate *game,
                      ultimate_move_t *move);
