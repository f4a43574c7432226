#include <string.h>

#include "base/names/typed_text.h"
#include "game/record/move_words.h"
#include "game/record/plain_record.h"
#include "game/record/psq.h"
#include "game/record/record.h"
#include "game/record/record_parts.h"
#include "game/record/sgf.h"

static bool is_in(enum notation notation, bool (*is_meant)(const char *text), const char *text,
                  struct record_hints hints)
{
    return hints.notation ? *hints.notation == notation : is_meant(text);
}

enum error record_read(const void *bytes, size_t length, struct record_hints hints,
                       struct record *record)
{
    *record = (struct record){0};
    struct buffer plain = {0};
    typed_text_read(bytes, length, &plain);
    const char *text = buffer_text(&plain);

    enum error error;
    if (is_in(NOTATION_SGF, sgf_is_meant, text, hints))
        error = sgf_read(bytes, length, hints, record);
    else if (is_in(NOTATION_PSQ, psq_is_meant, text, hints))
        error = psq_read(text, hints, record);
    else
        error = plain_record_read(text, hints, record);
    buffer_finish(&plain);
    return error;
}

/* Whether a list starts with a word that is no cell of ours, but a move or several of another kind.
 */
static bool starts_in_other_notation(const char *moves)
{
    static const char separators[] = " ,\t\r\n";
    moves += strspn(moves, separators);
    size_t length = strcspn(moves, separators);
    /* A word with a mistake further on is still reported in its own notation. */
    unsigned shapes = move_words_shapes(moves, length) | move_words_shapes(moves, MIN(length, 4));
    return (shapes != 0 || strspn(moves, "0123456789") > 1) &&
           !(move_words_shapes(moves, length) & SHAPE_CELL);
}

enum error record_read_line(const char *moves, struct record_hints hints, struct position *position)
{
    bool is_empty = moves[strspn(moves, " ,\t\r\n")] == '\0';
    bool is_ours =
        hints.notation ? *hints.notation == NOTATION_NOUGHTS : !starts_in_other_notation(moves);
    if (is_empty || is_ours)
        return position_read(position, hints.mode ? *hints.mode : record_mode("ultimate"),
                             hints.first == MARK_NONE ? MARK_X : hints.first, moves);

    struct record record;
    enum error error = record_read(moves, strlen(moves), hints, &record);
    *position = record.position;
    if (error != OK && strncmp(error_detail(), "Line 1: ", strlen("Line 1: ")) == 0)
        error_reword("%s", error_detail() + strlen("Line 1: "));
    return error == ERR_BAD_RECORD ? ERR_BAD_CELL : error;
}
