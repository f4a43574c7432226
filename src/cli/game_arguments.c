#include "cli/game_arguments.h"

#include <string.h>

#include "game/record/record.h"

static enum error as_usage(enum error error)
{
    return error == OK ? OK : ERR_USAGE;
}

enum error game_arguments_mode(const char *text, struct mode *mode)
{
    return as_usage(mode_parse(text, mode));
}

enum error game_arguments_position(struct arguments arguments, int from, const char *first,
                                   struct position *position)
{
    struct mode mode;
    struct record_hints hints = {.mode = &mode};
    TRY(as_usage(mark_parse("--first", first, &hints.first)));
    if (mode_parse(arguments.words[0], &mode) != OK) {
        /* No mode's name starts with a digit, or with one letter and a digit. */
        if (from != 1 || strcspn(arguments.words[0], "123456789") > 1 ||
            strlen(arguments.words[0]) < 2)
            return ERR_USAGE;
        hints.mode = NULL;
        from = 0;
    }

    struct buffer moves = {0};
    for (int i = from; i < arguments.count; i++)
        buffer_printf(&moves, "%s ", arguments.words[i]);
    enum error error = record_read_line(buffer_text(&moves), hints, position);
    buffer_finish(&moves);
    return as_usage(error);
}
