#include "game/record/notation.h"

#include "base/buffer.h"
#include "base/choice.h"
#include "base/text.h"

const char *const notation_names[NOTATION_COUNT] = {
    "noughts", "psq", "sgf", "compact", "columns", "boards",
};

enum error notation_parse(const char *text, enum notation *notation)
{
    int choice;
    TRY(choice_find("notation", text, notation_names, NOTATION_COUNT, &choice));
    *notation = (enum notation)choice;
    return OK;
}

bool notation_fits(enum notation notation, struct mode mode)
{
    switch (notation) {
    case NOTATION_PSQ:
    case NOTATION_SGF:
        return mode_is_five_in_a_row(mode);
    case NOTATION_COMPACT:
        return mode.layers == 1;
    case NOTATION_COLUMNS:
        return text_equal(mode_family(mode), "gravity");
    case NOTATION_BOARDS:
        return text_equal(mode_family(mode), "ultimate");
    default:
        return true;
    }
}

enum error notation_check(enum notation notation, struct mode mode)
{
    if (notation_fits(notation, mode))
        return OK;

    struct buffer fitting = {0};
    for (enum notation other = 0; other < NOTATION_COUNT; other++)
        if (notation_fits(other, mode))
            buffer_printf(&fitting, "%s%s", fitting.length ? ", " : "", notation_names[other]);
    char name[MODE_NAME_SIZE];
    mode_name(mode, name);
    enum error error =
        FAIL_BECAUSE(ERR_BAD_REQUEST, "notation", "The notation %s does not fit %s. These do: %s.",
                     notation_names[notation], name, fitting.data);
    buffer_finish(&fitting);
    return error;
}

const char *notation_extension(enum notation notation)
{
    return notation == NOTATION_PSQ || notation == NOTATION_SGF ? notation_names[notation] : "txt";
}
