/* Every subcommand, in the order of the help. X(name) stands for the struct `cmd_name`. */
#pragma once

#include "cli/subcommand.h"

/* clang-format off */
#define COMMANDS(X) \
    X(serve) \
    X(migrate) \
    X(backup) \
    X(restore) \
    X(player) \
    X(analyse) \
    X(engine) \
    X(connect) \
    X(bench) \
    X(perft) \
    X(train) \
    X(tune) \
    X(book) \
    X(puzzles) \
    X(help)
/* clang-format on */

#define X(name) extern const struct subcommand cmd_##name;
COMMANDS(X)
#undef X

/* The command at `index`, or NULL after the last. */
const struct subcommand *commands_at(size_t index);

enum error commands_find(const char *name, const struct subcommand **command);
