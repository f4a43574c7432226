/* The ways to write a game down. docs/records.md describes each. */
#pragma once

#include "rules/mode.h"

enum notation {
    NOTATION_NOUGHTS, /* ours: tags, then cells */
    NOTATION_PSQ,     /* Piskvork's and Gomocup's */
    NOTATION_SGF,
    NOTATION_COMPACT, /* h8i9j7 */
    NOTATION_COLUMNS, /* 4453 */
    NOTATION_BOARDS,  /* 55 51 */
    NOTATION_COUNT
};

extern const char *const notation_names[NOTATION_COUNT];

/* Fails with ERR_BAD_REQUEST. */
enum error notation_parse(const char *text, enum notation *notation);

/* Whether it can describe a game of this mode. */
bool notation_fits(enum notation notation, struct mode mode);

/* The same as a check. It fails with ERR_BAD_REQUEST, and names the notations that do fit. */
enum error notation_check(enum notation notation, struct mode mode);

/* For a file's name, without the dot. */
const char *notation_extension(enum notation notation);
