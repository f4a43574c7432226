/* noughts puzzles: makes the puzzles of one mode, as the stock's files have them. */
#include <inttypes.h>
#include <stdio.h>

#include "cli/subcommand_list.h"
#include "puzzle/maker/maker.h"
#include "puzzle/prover/prover.h"
#include "puzzle/stock.h"

struct options {
    int64_t count;
    int64_t games;
    int64_t seed;
};

#define NUMBER_FLAG(field, flag_help, flag_preset, least, most)                                    \
    {                                                                                              \
        .name = #field, .type = FLAG_INTEGER, .offset = offsetof(struct options, field),           \
        .value_name = "N", .help = (flag_help), .preset = (flag_preset), .min = (least),           \
        .max = (most),                                                                             \
    }

static const struct flag flags[] = {
    NUMBER_FLAG(count, "The puzzles to look for", "100", 1, 100000),
    NUMBER_FLAG(games, "The most games to play", "10000", 1, 100000000),
    NUMBER_FLAG(seed, "The seed of every random choice", "1", 0, UINT32_MAX),
};

static enum error print_puzzle(const struct puzzle *puzzle)
{
    struct buffer line = {0};
    stock_write(puzzle, &line);
    bool is_written = fputs(buffer_text(&line), stdout) != EOF && fflush(stdout) == 0;
    buffer_finish(&line);
    return is_written ? OK : FAIL(ERR_INTERNAL, "Could not write to standard output.");
}

static void print_tally(const struct maker *maker, int64_t games)
{
    fprintf(stderr, "Games: %" PRId64 ". Wins in 1 to %d or more moves:", games, MAKER_LENGTHS);
    for (int moves = 1; moves <= MAKER_LENGTHS; moves++)
        fprintf(stderr, " %d", maker_count(maker, moves));
    fputs(".\n", stderr);
}

static enum error run(const void *memory, struct arguments arguments)
{
    const struct options *options = memory;
    struct mode mode;
    if (mode_parse(arguments.words[0], &mode) != OK || !prover_knows(mode))
        return FAIL(ERR_USAGE, "MODE must be ultimate, gomoku, gravity, renju or qubic, not %s.",
                    arguments.words[0]);

    struct maker *maker = maker_create(mode, (int)options->count, (uint64_t)options->seed);
    enum error error = OK;
    int64_t games = 0;
    for (; error == OK && games < options->games && !maker_is_done(maker); games++) {
        const struct puzzle *puzzle = maker_play(maker);
        error = puzzle ? print_puzzle(puzzle) : OK;
    }
    print_tally(maker, games);
    maker_destroy(maker);
    return error;
}

const struct subcommand cmd_puzzles = {
    .name = "puzzles",
    .summary = "Make puzzles from games between the bots",
    .usage = "MODE",
    .details =
        "It prints a line for each puzzle: id, plies, theme, rating and moves. To serve them,\n"
        "sort them by id into src/puzzle/stock/MODE.tsv, and rebuild.\n",
    .min_arguments = 1,
    .max_arguments = 1,
    .flags = flags,
    .flag_count = COUNT_OF(flags),
    .options_size = sizeof(struct options),
    .run = run,
};
