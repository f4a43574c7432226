/* Games of five in a row that the engine plays against itself, in the form that is stored. */
#pragma once

#include <stddef.h>

#include "search/grid/pvs.h"

/* A game is a run of these. Each is a position, and the move that leads to the next. */
struct ply {
    uint8_t rule;   /* an `enum rule` */
    uint8_t side;   /* the board's width and height */
    uint8_t number; /* of marks on the board, so 0 starts a game */
    bool is_lesson; /* false in the opening, and where a search would never evaluate */
    cell_t played;
    cell_t best;    /* or NO_CELL, if all moves lose */
    float searched; /* the mover's expected score, from 0 to 1, or -1 in the opening */
};

_Static_assert(sizeof(struct ply) == 12, "a run that is resumed reads plies from its folder");

/* It owns its items. A zeroed list is empty. */
struct plies {
    struct ply *at;
    size_t count;
};

struct session {
    struct networks networks;
    uint64_t seed;
    uint64_t nodes; /* for each move */
    size_t lessons; /* to play until there are this many more */
};

/* Adds whole games, under every rule and on boards of several sizes. */
void bouts_play(struct plies *plies, const struct session *session);

struct mode bouts_mode(const struct ply *ply);

/* Whether plies that were read from a file look like games, with a lesson among them. */
bool bouts_are_sound(const struct ply *plies, size_t count);
