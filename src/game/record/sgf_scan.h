/*
 * For sgf.c: walks the properties of a file's main line, which is the first branch of its first
 * game. That line ends at the first closing bracket, so nesting takes neither a stack nor
 * recursion.
 */
#pragma once

#include <stdbool.h>

#include "base/error.h"

enum {
    SGF_NAME_SIZE = 4,
    SGF_VALUE_SIZE = 128, /* the rest of a longer value is cut off */
    SGF_MAX_DEPTH = 1000,
};

/* One value of a property. A property with several values gives one of these for each. */
struct sgf_property {
    char name[SGF_NAME_SIZE]; /* empty at the end of the main line */
    char value[SGF_VALUE_SIZE];
    int line;
};

struct sgf_scanner {
    const char *next;
    int line;
    int depth;
    char name[SGF_NAME_SIZE]; /* of the latest property */
    bool met_stray_text;
};

/* Where the first game starts, or NULL. */
const char *sgf_scan_find_game(const char *text);

/* `text` must hold a game, and is borrowed. */
void sgf_scan_start(struct sgf_scanner *scanner, const char *text);

enum error sgf_scan_next(struct sgf_scanner *scanner, struct sgf_property *property);

/* What follows the main line. */
struct sgf_rest {
    bool has_branches, has_games, is_cut_short;
};

struct sgf_rest sgf_scan_rest(struct sgf_scanner *scanner);
