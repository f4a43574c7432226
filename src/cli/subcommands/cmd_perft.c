/* noughts perft: counts move sequences, to compare the rules with another program's. */
#include <inttypes.h>
#include <stdio.h>

#include "base/text.h"
#include "cli/game_arguments.h"
#include "cli/subcommand_list.h"

struct perft_options {
    const char *first;
};

static enum error run(const void *given, struct arguments arguments)
{
    const struct perft_options *options = given;
    struct position position;
    TRY(game_arguments_position(arguments, 2, options->first, &position));

    int64_t depth;
    if (!text_to_integer(arguments.words[1], 0, MAX_CELLS, &depth))
        return FAIL(ERR_USAGE, "Give the depth as a whole number from 0 to %d, not \"%s\".",
                    MAX_CELLS, arguments.words[1]);

    printf("%" PRIu64 "\n", position_perft(&position, (int)depth));
    return OK;
}

static const struct flag flags[] = {FIRST_FLAG(struct perft_options)};

const struct subcommand cmd_perft = {
    .name = "perft",
    .summary = "Count the move sequences of an exact length",
    .usage = "MODE DEPTH [MOVES]",
    .min_arguments = 2,
    .max_arguments = ARGUMENTS_UNLIMITED,
    .flags = flags,
    .flag_count = COUNT_OF(flags),
    .options_size = sizeof(struct perft_options),
    .run = run,
};
