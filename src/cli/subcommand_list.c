#include "cli/subcommand_list.h"

#include <string.h>

#include "base/text.h"

static const struct subcommand *const commands[] = {
#define X(name) &cmd_##name,
    COMMANDS(X)
#undef X
};

const struct subcommand *commands_at(size_t index)
{
    return index < COUNT_OF(commands) ? commands[index] : NULL;
}

enum error commands_find(const char *name, const struct subcommand **command)
{
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        if (text_equal(commands[i]->name, name)) {
            *command = commands[i];
            return OK;
        }
    }
    /* What follows a colon or an equals sign may be a URL's password. */
    return FAIL(ERR_USAGE, "There is no command \"%.*s\"; see noughts --help.",
                (int)strcspn(name, ":="), name);
}
