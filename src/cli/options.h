/* Fills a command's options from its defaults, the environment and the command line. */
#pragma once

#include <stdbool.h>

#include "cli/subcommand.h"

enum {
    OPTIONS_VARIABLE_SIZE = 64
};

/* Whether `--help` or `-h` stands among the words, before any `--`. */
bool options_ask_for_help(struct arguments words);

/*
 * Reads the words after the command's name into `options`, which is zeroed, and leaves in `words`
 * those that are not flags. Text is borrowed from the words and the environment.
 */
enum error options_parse(const struct subcommand *command, void *options, struct arguments *words);

/* The environment variable that stands for a flag. */
void options_variable(const struct flag *flag, char variable[static OPTIONS_VARIABLE_SIZE]);
