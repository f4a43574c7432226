/* Solves the positions of Connect Four's book, in stages. Nothing in it is random or timed. */
#pragma once

#include "search/gravity/gravity_book.h"

enum {
    BOOK_MAX_PLIES = 6,
    /* Past BOOK_MAX_PLIES, a win that a new solver finds in this many nodes needs no entry. */
    BOOK_EASY_NODES = 3000,
};

struct book_maker;

struct book_maker *book_maker_create(int table_mb);
void book_maker_destroy(struct book_maker *maker);

/* The book so far, until the next call that adds to it. */
struct gravity_book book_maker_book(const struct book_maker *maker);
uint64_t book_maker_nodes(const struct book_maker *maker);

/* Adds a winning move for the mover, who must have one, against every defence until it is easy. */
void book_maker_add_win(struct book_maker *maker, const struct position *position);

/* Adds every position that many plies after this one. */
void book_maker_add_all(struct book_maker *maker, const struct position *position, int plies);
