/* Game records, with and without a mode to go by. */
#include "fuzz.h"

#include "game/record/record.h"

/* Whatever is read must be a game that the rules allow. */
static void check_record(const char *bytes, size_t length, const struct mode *mode)
{
    struct position position;
    if (is_refused(record_read(bytes, length, (struct record_hints){mode, MARK_NONE}, &position)))
        return;
    assert(!mode || mode_equal(position.mode, *mode));

    struct position replay;
    position_start(&replay, position.mode, position.first);
    for (int ply = 0; ply < position.moves.count; ply++)
        assert(position_play(&replay, position.moves.at[ply]) == OK);
    assert(replay.outcome.ending == ENDING_NONE ||
           replay.outcome.winner == position.outcome.winner);
}

static void fuzz(char *text, size_t length)
{
    struct mode classic;
    mode_parse("classic", &classic);
    check_record(text, length, &classic);
    check_record(text, length, NULL);
}
