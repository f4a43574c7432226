/* The numbers in the rules of vanishing, which its solver shares. */
#pragma once

enum {
    VANISHING_MARKS = 6,   /* on the board at once: the last six moves */
    VANISHING_REPEATS = 3, /* the occurrence of a position that draws */
    VANISHING_PLIES = 200, /* the ply that draws */
};
