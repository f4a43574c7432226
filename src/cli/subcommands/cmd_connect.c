/* noughts connect: plays another author's engine on a site. */
#include <curl/curl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/arena.h"
#include "base/clock.h"
#include "base/text.h"
#include "cli/connect/bot_agent.h"
#include "cli/connect/stop.h"
#include "cli/game_arguments.h"
#include "cli/subcommand_list.h"
#include "game/timing.h"

#define LETTERS_AND_DIGITS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789"

struct connect_options {
    const char *site;
    const char *token;
    const char *protocol;
    int64_t games;
    int64_t ms;
    bool seek;
    const char *clock;
    bool swap2;
    bool unrated;
    const char *tournament;
};

static bool is_plain_word(const char *text)
{
    return *text && text[strspn(text, LETTERS_AND_DIGITS)] == '\0';
}

static enum error read_account(const struct connect_options *options, struct arena *arena,
                               struct bot_setup *bot)
{
    const char *site = options->site;
    if (!site || !(text_starts_with(site, "http://") || text_starts_with(site, "https://")))
        return FAIL(ERR_USAGE, "Give --site the site's address, as in https://play.example.org.");
    if (!options->token || !is_plain_word(options->token))
        return FAIL(ERR_USAGE,
                    "Give --token or NOUGHTS_TOKEN the bot's token, from "
                    "POST /api/players with {\"bot\": true}.");
    int length = (int)strlen(site);
    bot->site = arena_printf(arena, "%.*s", length - (site[length - 1] == '/'), site);
    bot->token = arena_printf(arena, "%s", options->token);
    unsetenv("NOUGHTS_TOKEN"); /* the engine has no need of it */
    return OK;
}

static enum error read_engine(const struct connect_options *options, struct arguments arguments,
                              struct arena *arena, struct engine_setup *engine)
{
    TRY(game_arguments_mode(arguments.words[0], &engine->mode));
    bool is_grid = text_equal(mode_family(engine->mode), "grid");
    engine->dialect = is_grid ? &dialect_gomocup : &dialect_codingame;
    if (options->protocol && text_equal(options->protocol, dialect_codingame.name))
        engine->dialect = &dialect_codingame;
    else if (options->protocol && !text_equal(options->protocol, engine->dialect->name))
        return FAIL(ERR_USAGE, "Give --protocol codingame, or for a grid, gomocup.");

    const char **command = arena_alloc(arena, (size_t)arguments.count * sizeof(char *));
    for (int i = 1; i < arguments.count; i++)
        command[i - 1] = arguments.words[i];
    engine->command = command;
    return OK;
}

/* Turns "180+2", "10/move" or "none" into the API's clock. */
static enum error read_clock(const char *text, struct arena *arena, const char **json)
{
    size_t length = strcspn(text, "+/");
    const char *rest = text + length;
    int64_t seconds;
    int64_t increment;
    bool has_seconds =
        text_to_integer(arena_printf(arena, "%.*s", (int)length, text), 1, MAX_CLOCK_S, &seconds);
    if (text_equal(text, "none"))
        *json = "";
    else if (has_seconds && text_equal(rest, "/move"))
        *json = arena_printf(arena, ", \"clock\": {\"per_move\": %d}", (int)seconds);
    else if (has_seconds && *rest == '+' && text_to_integer(rest + 1, 0, MAX_CLOCK_S, &increment))
        *json = arena_printf(arena, ", \"clock\": {\"initial\": %d, \"increment\": %d}",
                             (int)seconds, (int)increment);
    else
        return FAIL(ERR_USAGE, "Give --clock in seconds, as in 180+2 or 10/move, or none.");
    return OK;
}

static enum error read_wishes(const struct connect_options *options, struct mode mode,
                              struct arena *arena, struct bot_wishes *wishes)
{
    wishes->games = (int)options->games;
    if (options->tournament) {
        const char *slash = strrchr(options->tournament, '/');
        wishes->tournament = slash ? slash + 1 : options->tournament;
        if (!is_plain_word(wishes->tournament))
            return FAIL(ERR_USAGE, "Give --tournament the tournament's code or its link.");
    }
    if (!options->seek && (options->clock || options->swap2 || options->unrated))
        return FAIL(ERR_USAGE, "--clock, --swap2 and --unrated describe a seek; add --seek.");
    if (!options->seek)
        return OK;

    const char *clock;
    char name[MODE_NAME_SIZE];
    TRY(read_clock(options->clock ? options->clock : "180+2", arena, &clock));
    mode_name(mode, name);
    wishes->seek =
        arena_printf(arena, "{\"opponent\": \"anyone\", \"mode\": \"%s\", \"rated\": %s%s%s}", name,
                     options->unrated ? "false" : "true", clock,
                     options->swap2 ? ", \"opening\": \"swap2\"" : "");
    return OK;
}

static enum error play(struct bot_setup *bot, const struct bot_wishes *wishes)
{
    if (outside_engine_try(&bot->engine) != OK) {
        if (stop_wait(bot->engine.stop_fd, 0))
            return OK;
        return FAIL(ERR_INTERNAL, "The engine did not make a trial move in the %s protocol. %s",
                    bot->engine.dialect->name, error_detail());
    }
    if (curl_global_init(CURL_GLOBAL_DEFAULT) != CURLE_OK)
        return FAIL(ERR_INTERNAL, "libcurl could not start.");
    enum error error = bot_agent_run(bot, wishes);
    curl_global_cleanup();
    return error;
}

static enum error set_up_and_play(const struct connect_options *options, struct arguments arguments,
                                  struct arena *arena)
{
    struct bot_setup bot = {.most_move_ms = (int)options->ms};
    struct bot_wishes wishes = {0};
    TRY(read_account(options, arena, &bot));
    TRY(read_engine(options, arguments, arena, &bot.engine));
    TRY(read_wishes(options, bot.engine.mode, arena, &wishes));
    TRY(stop_open(&bot.engine.stop_fd));
    enum error error = play(&bot, &wishes);
    close(bot.engine.stop_fd);
    return error;
}

static enum error run(const void *options, struct arguments arguments)
{
    struct arena arena = {0};
    enum error error = set_up_and_play(options, arguments, &arena);
    arena_finish(&arena);
    return error;
}

#define FIELD(name) offsetof(struct connect_options, name)

static const struct flag flags[] = {
    {.name = "site", .value_name = "URL", .offset = FIELD(site), .help = "The site's address"},
    {.name = "token",
     .value_name = "TOKEN",
     .offset = FIELD(token),
     .help = "The token of the bot's account"},
    {.name = "protocol",
     .value_name = "NAME",
     .offset = FIELD(protocol),
     .help = "gomocup or codingame (default: gomocup for a grid)"},
    {.name = "games",
     .type = FLAG_INTEGER,
     .value_name = "N",
     .offset = FIELD(games),
     .preset = "4",
     .min = 1,
     .max = BOT_MAX_SEATS,
     .help = "Games to play at once, each with an engine of its own"},
    {.name = "ms",
     .type = FLAG_INTEGER,
     .value_name = "N",
     .offset = FIELD(ms),
     .preset = "3000",
     .min = 1,
     .max = DAY_MS,
     .help = "The most milliseconds for a move, however long the clock"},
    {.name = "seek",
     .type = FLAG_SWITCH,
     .offset = FIELD(seek),
     .help = "Look for games in the lobby too"},
    {.name = "clock",
     .value_name = "CLOCK",
     .offset = FIELD(clock),
     .help = "The seek's clock in seconds: 180+2 (the default), 10/move or none"},
    {.name = "swap2",
     .type = FLAG_SWITCH,
     .offset = FIELD(swap2),
     .help = "Seek games with the Swap2 opening"},
    {.name = "unrated",
     .type = FLAG_SWITCH,
     .offset = FIELD(unrated),
     .help = "Seek unrated games"},
    {.name = "tournament",
     .value_name = "CODE",
     .offset = FIELD(tournament),
     .help = "Enter this tournament, by its code, id or link"},
};

const struct subcommand cmd_connect = {
    .name = "connect",
    .summary = "Play a Gomocup or CodinGame engine on a site",
    .usage = "MODE -- COMMAND...",
    .details = "It accepts challenges in that mode, and runs COMMAND for each game.\n",
    .min_arguments = 2,
    .max_arguments = ARGUMENTS_UNLIMITED,
    .flags = flags,
    .flag_count = COUNT_OF(flags),
    .options_size = sizeof(struct connect_options),
    .run = run,
};
