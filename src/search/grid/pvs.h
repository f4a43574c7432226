/*
 * Principal variation search. It prunes hard, yet its wins and losses are proofs: a side counts as
 * lost only when all its moves lose. If just the likely ones were tried, it scores -SCORE_LIKELY.
 */
#pragma once

#include "search/crew.h"
#include "search/grid/grid_table.h"
#include "search/grid/picker.h"
#include "search/grid/threats.h"

enum {
    SCORE_LIKELY = 10000, /* anything beyond it is proven */
    SCORE_WIN = 20000,    /* less the game's length in plies */
    MAX_DEPTH = 60,
};

/* One thread's memory for searching. */
struct pvs {
    struct table table;
    struct refutations refutations;
    struct history history;
    struct field field;
    struct eval *eval;
    struct pvs *crew[MAX_CREW]; /* made when first needed; they borrow the table */
};

struct pvs_request {
    int depth;        /* in plies, at most MAX_DEPTH */
    int noise;        /* the most by which the evaluation errs */
    uint64_t seed;    /* for that, and to choose between equal moves */
    bool is_blank;    /* whether it ignores what other searches left in the table */
    bool has_history; /* stronger; the levels were rated, and the small network made, without it */
    const struct cell_set
        *only; /* the moves to choose from, or NULL. With it, a loss is no proof. */
};

struct pvs_result {
    cell_t move;
    int score;
};

struct pvs *pvs_create(void);
void pvs_destroy(struct pvs *pvs);

/* Sets the position for the calls below. It must have a legal move. */
void pvs_load(struct pvs *pvs, const struct position *position, struct networks networks);

/* Deepens until it has a proof, the depth that was asked for, or no budget. */
struct pvs_result pvs_search(struct pvs *pvs, const struct pvs_request *request,
                             struct budget *budget);

/* The same on as many threads as the budget allows. `position` is the one that was loaded. */
struct pvs_result pvs_search_together(struct pvs *pvs, const struct position *position,
                                      const struct pvs_request *request, struct budget *budget);

/* The play that the last search expects, from `first` on. */
void pvs_line(struct pvs *pvs, cell_t first, struct cells *line);

static inline bool score_is_proven(int score)
{
    return score > SCORE_LIKELY || score < -SCORE_LIKELY;
}
