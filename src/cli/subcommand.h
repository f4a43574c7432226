/*
 * What a subcommand is. Each is one file that ends in a `struct subcommand`, with a line in
 * commands.h. Its table of flags drives the parsing, the environment variables and the help.
 */
#pragma once

#include <stddef.h>
#include <stdint.h>

#include "base/error.h"

enum flag_type {
    FLAG_TEXT,    /* into a const char *, which is NULL without a value */
    FLAG_INTEGER, /* into an int64_t, from `min` to `max` */
    FLAG_SWITCH,  /* into a bool */
};

/* `--data-dir` is also read from NOUGHTS_DATA_DIR, and so on. The command line wins. */
struct flag {
    const char *name; /* without the dashes */
    enum flag_type type;
    size_t offset;          /* of its field in the command's options */
    const char *value_name; /* as in "--port PORT"; a switch has none */
    const char *help;       /* a phrase, with no full stop */
    const char *preset;     /* the default, as it would be typed, or NULL */
    const char *variable;   /* a further environment variable to read, or NULL */
    int64_t min, max;
};

/* The words of a command line that are not flags. */
struct arguments {
    char **words;
    int count;
};

enum {
    ARGUMENTS_UNLIMITED = INT32_MAX
};

struct subcommand {
    const char *name;
    const char *summary; /* a phrase, with no full stop */
    const char *usage;   /* of its arguments, as in "MODE DEPTH [MOVES]", or NULL */
    const char *details; /* further lines of help, each with its newline, or NULL */
    int min_arguments, max_arguments;

    const struct flag *flags;
    size_t flag_count;
    size_t options_size; /* of the struct that the flags fill */

    /* The program exits 2 on ERR_USAGE and 1 on any other failure, and prints its sentence. */
    enum error (*run)(const void *options, struct arguments arguments);
};
