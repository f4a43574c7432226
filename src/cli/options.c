#include "cli/options.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "base/memory.h"
#include "base/text.h"

bool options_ask_for_help(struct arguments words)
{
    for (int i = 0; i < words.count && !text_equal(words.words[i], "--"); i++)
        if (text_equal(words.words[i], "--help") || text_equal(words.words[i], "-h"))
            return true;
    return false;
}

void options_variable(const struct flag *flag, char variable[static OPTIONS_VARIABLE_SIZE])
{
    snprintf(variable, OPTIONS_VARIABLE_SIZE, "NOUGHTS_%s", flag->name);
    for (char *at = variable; *at; at++)
        *at = (char)(*at == '-' ? '_' : toupper((unsigned char)*at));
}

static bool read_switch(const char *text, bool *on)
{
    static const char *const spellings[] = {"0", "1", "false", "true", "no", "yes", "off", "on"};
    for (size_t i = 0; i < COUNT_OF(spellings); i++) {
        if (strcasecmp(text, spellings[i]) == 0) {
            *on = i % 2;
            return true;
        }
    }
    return false;
}

/* `source` names the flag or variable that gave the text. */
static enum error store(const struct flag *flag, void *options, const char *source,
                        const char *text)
{
    void *field = (char *)options + flag->offset;
    switch (flag->type) {
    case FLAG_TEXT:
        *(const char **)field = text;
        break;
    case FLAG_INTEGER:
        if (!text_to_integer(text, flag->min, flag->max, field))
            return FAIL(ERR_USAGE,
                        "Give %s a whole number from %" PRId64 " to %" PRId64 ", not \"%s\".",
                        source, flag->min, flag->max, text);
        break;
    case FLAG_SWITCH:
        if (!read_switch(text, field))
            return FAIL(ERR_USAGE, "Set %s to true or false, not \"%s\".", source, text);
        break;
    }
    return OK;
}

/* For a flag that the command line leaves out. An empty variable counts as unset. */
static enum error store_fallback(const struct flag *flag, void *options)
{
    char own[OPTIONS_VARIABLE_SIZE];
    options_variable(flag, own);

    const char *variables[] = {own, flag->variable};
    for (size_t i = 0; i < COUNT_OF(variables) && variables[i]; i++) {
        const char *text = getenv(variables[i]);
        if (text && *text)
            return store(flag, options, variables[i], text);
    }
    return flag->preset ? store(flag, options, flag->name, flag->preset) : OK;
}

struct parser {
    const struct subcommand *command;
    void *options;
    struct arguments words;
    int next;    /* the index of the word to read */
    bool *given; /* for each flag */
};

/* A lone dash and a negative number are arguments. */
static bool is_flag(const char *word)
{
    return word[0] == '-' && word[1] && !isdigit((unsigned char)word[1]);
}

static const struct flag *find_flag(const struct subcommand *command, const char *spelling)
{
    for (size_t i = 0; i < command->flag_count && text_starts_with(spelling, "--"); i++)
        if (text_equal(command->flags[i].name, spelling + 2))
            return &command->flags[i];
    return NULL;
}

/* The word after a flag, unless that is another flag. */
static const char *take_value(struct parser *parser)
{
    if (parser->next == parser->words.count ||
        text_starts_with(parser->words.words[parser->next], "--"))
        return NULL;
    return parser->words.words[parser->next++];
}

static enum error read_flag(struct parser *parser, const char *word)
{
    const struct subcommand *command = parser->command;
    char spelling[OPTIONS_VARIABLE_SIZE];
    int length = (int)strcspn(word, "=");
    snprintf(spelling, sizeof spelling, "%.*s", length, word);

    const struct flag *flag = find_flag(command, spelling);
    if (!flag)
        return FAIL(ERR_USAGE, "There is no flag %s here; see noughts %s --help.", spelling,
                    command->name);

    const char *value = word[length]                ? word + length + 1
                        : flag->type == FLAG_SWITCH ? "true"
                                                    : take_value(parser);
    if (!value || !*value)
        return FAIL(ERR_USAGE, "Give %s a value; see noughts %s --help.", spelling, command->name);

    parser->given[flag - command->flags] = true;
    return store(flag, parser->options, spelling, value);
}

/* Moves the arguments to the front of the words, and counts them. */
static enum error read_words(struct parser *parser, int *count)
{
    bool flags_ended = false;
    while (parser->next < parser->words.count) {
        char *word = parser->words.words[parser->next++];
        if (flags_ended || !is_flag(word))
            parser->words.words[(*count)++] = word;
        else if (text_equal(word, "--"))
            flags_ended = true;
        else
            TRY(read_flag(parser, word));
    }
    return OK;
}

static enum error check_count(const struct subcommand *command, int count)
{
    if (count >= command->min_arguments && count <= command->max_arguments)
        return OK;
    if (!command->usage)
        return FAIL(ERR_USAGE, "This command takes only flags; see noughts %s --help.",
                    command->name);
    return FAIL(ERR_USAGE, "There are too %s arguments; write noughts %s %s.",
                count < command->min_arguments ? "few" : "many", command->name, command->usage);
}

enum error options_parse(const struct subcommand *command, void *options, struct arguments *words)
{
    struct parser parser = {
        .command = command,
        .options = options,
        .words = *words,
        .given = memory_alloc((command->flag_count + 1) * sizeof(bool)),
    };
    words->count = 0;

    enum error error = read_words(&parser, &words->count);
    for (size_t i = 0; i < command->flag_count && error == OK; i++)
        if (!parser.given[i])
            error = store_fallback(&command->flags[i], options);

    free(parser.given);
    return error == OK ? check_count(command, words->count) : error;
}
