/*
 * Measures a forced win. An engine stops at its first proof, which need not be the shortest, so the
 * length takes a search of its own: the puzzles' prover, or in other modes a try of every move.
 */
#pragma once

#include "search/budget.h"

/* One thread's memory for the positions that follow `start`. */
struct ruler *ruler_create(const struct position *start);
void ruler_destroy(struct ruler *ruler);

/*
 * Whether `winner` can force a win in exactly `plies`. It must be known that no fewer are enough.
 * It is false too if the budget runs out.
 */
bool ruler_fits(struct ruler *ruler, const struct position *position, enum mark winner, int plies,
                struct budget *budget);

/* Adds to `line` the quickest attack and the longest defence of such a win, as the budget allows.
 */
void ruler_trace(struct ruler *ruler, const struct position *position, enum mark winner, int plies,
                 struct budget *budget, struct cells *line);
