/*
 * Fills in a review, a short step at a time. It works from the last move to the first, so that what
 * is known of a position, a proof above all, counts for the move that led to it.
 *
 * A step is limited by nodes and starts with empty tables. So its result depends on the review
 * alone: not on the load, the thread, or which process took the step before. No I/O.
 */
#pragma once

#include "review/review.h"

/* Does at least one more move of a review that is not finished. */
void reviewer_step(struct review *review);

/* A move tried in place of the game's. */
struct alternative {
    struct finding finding; /* for the side that makes it, with a line that starts with it */
    enum move_verdict verdict;
};

/* Judges a legal move at a ply that is done, by the same measure as the game's own. */
struct alternative reviewer_try(const struct review *review, int ply, cell_t move);
