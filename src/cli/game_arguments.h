/* Modes and move lists as the commands take them. Anything wrong in them is ERR_USAGE. */
#pragma once

#include "cli/subcommand.h"
#include "search/search.h"

/* The flag that fills the `first` of a command's options. */
#define FIRST_FLAG(options)                                                                        \
    {                                                                                              \
        .name = "first", .type = FLAG_TEXT, .offset = offsetof(options, first),                    \
        .value_name = "MARK", .help = "the side that moved first, x or o", .preset = "x"           \
    }

/* The flag that fills their `threads`. */
#define THREADS_FLAG(options)                                                                      \
    {                                                                                              \
        .name = "threads", .type = FLAG_INTEGER, .offset = offsetof(options, threads),             \
        .value_name = "N", .help = "threads to search on, in Ultimate and on grids",               \
        .preset = "1", .min = 1, .max = SEARCH_MAX_THREADS                                         \
    }

enum error game_arguments_mode(const char *text, struct mode *mode);

/*
 * Plays the moves in the arguments from number `from` on, in the mode that the first one names.
 * Where the moves come straight after it, the mode can be left for their notation to tell.
 */
enum error game_arguments_position(struct arguments arguments, int from, const char *first,
                                   struct position *position);
