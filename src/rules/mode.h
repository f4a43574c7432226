/* A mode is one set of rules on one board. Here are the registry, and modes' and cells' names. */
#pragma once

#include <stdbool.h>

#include "base/error.h"
#include "rules/board.h"

enum {
    MODE_NAME_SIZE = 24,
    MODE_TITLE_SIZE = 48,
    CELL_NAME_SIZE = 8,
    MIN_SIDE = 3,
    MIN_CONNECT = 3,
    MAX_CONNECT = 11,
};

/* How a mode departs from the plain game of its family. */
enum rule {
    RULE_PLAIN,
    RULE_EXACT,       /* grid: only a run of exactly K wins */
    RULE_RENJU,       /* grid: the first mover has forbidden moves */
    RULE_CARO,        /* grid: exactly five wins, unless it is blocked at both ends */
    RULE_MOST_BOARDS, /* ultimate: with no move left, more won boards win */
};

struct mode {
    uint8_t family; /* the place of its rules in the registry, which is never stored */
    uint8_t width;
    uint8_t height;
    uint8_t layers;
    uint8_t connect;
};

/* Reads any spelling of a mode. Fails with ERR_BAD_MODE. */
enum error mode_parse(const char *text, struct mode *mode);

/* The name that replies and the database use: the short one, where there is one. */
void mode_name(struct mode mode, char name[static MODE_NAME_SIZE]);

/* For people: "Ultimate", "Gomoku", "4 in a row on 7×6". */
void mode_title(struct mode mode, char title[static MODE_TITLE_SIZE]);

/* "ultimate", "grid" and so on. */
const char *mode_family(struct mode mode);

enum rule mode_rule(struct mode mode);

/* "exact", "renju", "caro", "most_boards", or NULL for RULE_PLAIN. */
const char *rule_name(enum rule rule);

/* The same family and board under another rule. Fails with ERR_BAD_MODE if there is none. */
enum error mode_with_rule(struct mode mode, enum rule rule, struct mode *changed);

/* Whether it is gomoku under any rule, on a board of any size. */
bool mode_is_five_in_a_row(struct mode mode);

/* The rules, in a few sentences. */
const char *mode_rules_text(struct mode mode);

/* Whether its rules take a size, as in grid-WxH-K. */
bool mode_is_sized(struct mode mode);

bool mode_equal(struct mode a, struct mode b);

/* The modes that have short names, in the order to offer them. Returns false past the last. */
bool mode_featured(int index, struct mode *mode);

static inline int mode_cell_count(struct mode mode)
{
    return mode.width * mode.height * mode.layers;
}

void mode_cell_name(struct mode mode, cell_t cell, char name[static CELL_NAME_SIZE]);

/* Reads "x" or "o", in either case. Fails with ERR_BAD_REQUEST, naming `what`. */
enum error mark_parse(const char *what, const char *text, enum mark *mark);
