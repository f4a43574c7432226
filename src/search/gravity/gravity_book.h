/* Solved positions of the standard board. `noughts book` makes the one that is built in. */
#pragma once

#include "search/gravity/gravity_solver.h"

/*
 * The entries are sorted, and a file holds just them. From the top, one has the key of a position
 * or of its mirror image, whichever is less, then 4 bits for the proof and 4 for the best column.
 */
struct gravity_book {
    const uint64_t *entries;
    size_t count;
};

struct gravity_book gravity_book_built_in(void);
bool gravity_book_covers(struct mode mode);

/* PROOF_NONE if the book lacks the position, which may be of any mode of gravity. */
struct solution gravity_book_find(struct gravity_book book, const struct position *position);

uint64_t gravity_book_entry(const struct position *position, struct solution solution);

/* The count of entries that sort before this one. */
size_t gravity_book_place(struct gravity_book book, uint64_t entry);
