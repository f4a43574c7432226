#include "cli/commands.h"

#include <string.h>

#include "base/text.h"

static const struct command *const commands[] = {
#define X(name) &command_##name,
    COMMANDS(X)
#undef X
};

const struct command *commands_at(size_t index)
{
    return index < COUNT_OF(commands) ? commands[index] : NULL;
}

enum error commands_find(const char *name, const struct command **command)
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
