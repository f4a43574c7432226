/* noughts engine: a bot on standard input and output, for match runners and other programs. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/clock.h"
#include "base/secrets/secret.h"
#include "base/text.h"
#include "cli/game_arguments.h"
#include "cli/protocol/codingame.h"
#include "cli/protocol/gomocup.h"
#include "cli/subcommand_list.h"

enum {
    LINE_SIZE = 1024
};

struct engine_options {
    int64_t ms;
    int64_t nodes;
    int64_t threads;
    int64_t level;
    int64_t seed;
};

/* Sends the reply so far and reads a line, cut to fit. Returns false when either pipe closes. */
static bool exchange(struct buffer *reply, char line[static LINE_SIZE])
{
    fputs(buffer_text(reply), stdout);
    buffer_finish(reply);
    if (fflush(stdout) != 0)
        return false;

    size_t length = 0;
    int byte = getchar();
    for (; byte != EOF && byte != '\n'; byte = getchar())
        if (byte != '\r' && length < LINE_SIZE - 1)
            line[length++] = (char)byte;
    line[length] = '\0';
    return byte != EOF || length > 0;
}

static enum error speak_gomocup(struct contestant *contestant, struct mode mode)
{
    struct gomocup session;
    gomocup_init(&session, contestant, mode);
    struct buffer reply = {0};
    char line[LINE_SIZE];
    while (!session.ended && exchange(&reply, line))
        gomocup_read(&session, line, &reply);
    return OK;
}

static enum error speak_codingame(struct contestant *contestant, struct mode mode)
{
    struct codingame session;
    codingame_init(&session, contestant, mode);
    struct buffer reply = {0};
    char line[LINE_SIZE];
    while (exchange(&reply, line))
        TRY(codingame_read(&session, line, &reply));
    return OK;
}

static enum error run(const void *given, struct arguments arguments)
{
    const struct engine_options *options = given;
    struct mode mode;
    TRY(game_arguments_mode(arguments.words[0], &mode));

    struct contestant contestant = {
        .searcher = searcher_create(),
        .level = (int)options->level,
        .limits = {.time_ms = (int)options->ms,
                   .nodes = (uint64_t)options->nodes,
                   .threads = (int)options->threads},
        .rng = {options->seed ? (uint64_t)options->seed : secret_number()},
    };
    enum error error = text_equal(mode_family(mode), "grid") ? speak_gomocup(&contestant, mode)
                                                             : speak_codingame(&contestant, mode);
    searcher_destroy(contestant.searcher);
    return error;
}

static const struct flag flags[] = {
    {
        .name = "ms",
        .type = FLAG_INTEGER,
        .offset = offsetof(struct engine_options, ms),
        .value_name = "N",
        .help = "milliseconds a move; without a limit, what the protocol allows",
        .min = 1,
        .max = DAY_MS,
    },
    {
        .name = "nodes",
        .type = FLAG_INTEGER,
        .offset = offsetof(struct engine_options, nodes),
        .value_name = "N",
        .help = "nodes a move",
        .min = 1,
        .max = INT64_MAX,
    },
    THREADS_FLAG(struct engine_options),
    {
        .name = "level",
        .type = FLAG_INTEGER,
        .offset = offsetof(struct engine_options, level),
        .value_name = "N",
        .help = "the bot's strength, 1 to 6",
        .preset = "6",
        .min = MIN_LEVEL,
        .max = MAX_LEVEL,
    },
    {
        .name = "seed",
        .type = FLAG_INTEGER,
        .offset = offsetof(struct engine_options, seed),
        .value_name = "N",
        .help = "with --nodes and no --ms, makes the games repeatable; 0 picks one",
        .preset = "0",
        .max = INT64_MAX,
    },
};

const struct subcommand cmd_engine = {
    .name = "engine",
    .summary = "Play on standard input and output",
    .usage = "MODE",
    .details = "Grids speak Gomocup's protocol, and the other modes CodinGame's.\n",
    .min_arguments = 1,
    .max_arguments = 1,
    .flags = flags,
    .flag_count = COUNT_OF(flags),
    .options_size = sizeof(struct engine_options),
    .run = run,
};
