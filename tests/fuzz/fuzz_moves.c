/* Modes, cells and move lists. The input is a mode, a line break, and the moves. */
#include "fuzz.h"

#include "rules/position.h"

static void check_mode_name(struct mode mode)
{
    char name[MODE_NAME_SIZE];
    mode_name(mode, name);
    struct mode again;
    assert(mode_parse(name, &again) == OK && mode_equal(mode, again));
    assert(mode_cell_count(mode) <= MAX_CELLS);
}

static void check_cell_names(const struct position *position)
{
    struct buffer list = {0};
    for (int ply = 0; ply < position->moves.count; ply++) {
        char name[CELL_NAME_SIZE];
        mode_cell_name(position->mode, position->moves.at[ply], name);
        buffer_printf(&list, "%s ", name);
    }
    struct position again;
    assert(position_read(&again, position->mode, position->first, buffer_text(&list)) == OK);
    assert(again.moves.count == position->moves.count);
    assert(memcmp(again.moves.at, position->moves.at, again.moves.count * sizeof(cell_t)) == 0);
    buffer_finish(&list);
}

static void fuzz(char *text, size_t length)
{
    (void)length;
    struct mode mode;
    if (is_refused(mode_parse(strsep(&text, "\n"), &mode)))
        return;
    check_mode_name(mode);
    if (!text)
        return;

    struct position position;
    position_start(&position, mode, MARK_X);
    cell_t cell;
    if (!is_refused(position_parse_move(&position, text, &cell)))
        assert(cell < mode_cell_count(mode));
    if (!is_refused(position_read(&position, mode, MARK_X, text)))
        check_cell_names(&position);
}
