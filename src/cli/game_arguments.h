/* Modes and move lists as the commands take them. Anything wrong in them is ERR_USAGE. */
#pragma once

#include "cli/subcommand.h"
#include "rules/position.h"

/* The flag that fills the `first` of a command's options. */
#define FIRST_FLAG(options)                                                                        \
    {                                                                                              \
        .name = "first", .type = FLAG_TEXT, .offset = offsetof(options, first),                    \
        .value_name = "MARK", .help = "the side that moved first, x or o", .preset = "x"           \
    }

enum error game_arguments_mode(const char *text, struct mode *mode);

/*
 * Plays the moves in the arguments from number `from` on, in the mode that the first one names.
 * Where the moves come straight after it, the mode can be left for their notation to tell.
 */
enum error game_arguments_position(struct arguments arguments, int from, const char *first,
                                   struct position *position);
