#include "cli/game_arguments.h"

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
    enum mark mark;
    TRY(game_arguments_mode(arguments.words[0], &mode));
    TRY(as_usage(mark_parse("--first", first, &mark)));

    struct buffer moves = {0};
    for (int i = from; i < arguments.count; i++)
        buffer_printf(&moves, "%s ", arguments.words[i]);
    enum error error = position_read(position, mode, mark, buffer_text(&moves));
    buffer_finish(&moves);
    return as_usage(error);
}
