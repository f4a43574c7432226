/* Game records in every notation, with and without a mode to go by. */
#include "fuzz.h"

#include "game/record/record.h"
#include "game/record/record_parts.h"

static void check_legal(const struct position *position)
{
    struct position replay;
    position_start(&replay, position->mode, position->first);
    for (int ply = 0; ply < position->moves.count; ply++)
        assert(position_play(&replay, position->moves.at[ply]) == OK);
    assert(replay.outcome.ending == ENDING_NONE ||
           replay.outcome.winner == position->outcome.winner);
}

static bool is_text(const char *text)
{
    return text_is_utf8(text, strlen(text));
}

/* Written in any notation, with the names that the record gave, it reads back as the same moves. */
static void check_written(const struct record *record)
{
    const struct position *position = &record->position;
    struct game game = {.terms = {.mode = position->mode, .first = position->first},
                        .position = *position};
    memcpy(game.labels, record->tags.players, sizeof game.labels);
    for (enum notation notation = 0; notation < NOTATION_COUNT; notation++) {
        struct buffer text = {0};
        struct record again;
        struct record_hints hints = {&position->mode, position->first, &notation, NULL};
        if (position->moves.count > 0 && record_write(&game, notation, &text) == OK) {
            assert(record_read(text.data, text.length, hints, &again) == OK);
            assert(again.position.moves.count == position->moves.count);
            assert(memcmp(again.position.moves.at, position->moves.at,
                          (size_t)position->moves.count * sizeof(cell_t)) == 0);
        }
        buffer_finish(&text);
    }
}

static void check_record(const char *bytes, size_t length, struct record_hints hints)
{
    struct record record;
    if (is_refused(record_read(bytes, length, hints, &record)))
        return;
    assert(!hints.mode || mode_equal(record.position.mode, *hints.mode));
    assert(record.reading_count > 0 && mode_equal(record.readings[0].mode, record.position.mode));
    assert(is_text(record.tags.players[0]) && is_text(record.tags.players[1]));
    assert(is_text(record.tags.date));
    for (int i = 0; i < record.note_count; i++)
        assert(is_text(record.notes[i].sentence));
    check_legal(&record.position);
    check_written(&record);
}

static void fuzz(char *text, size_t length)
{
    static const char *const modes[] = {"classic", "ultimate", "renju", "gravity-12x4-4"};
    struct mode mode = record_mode(modes[length % COUNT_OF(modes)]);
    enum notation notation = length % NOTATION_COUNT;
    check_record(text, length, (struct record_hints){.mode = &mode, .first = MARK_NONE});
    check_record(text, length, (struct record_hints){.first = MARK_NONE, .preferred = &mode});
    check_record(text, length, (struct record_hints){.first = MARK_O, .notation = &notation});

    struct position position;
    if (!is_refused(record_read_line(text, (struct record_hints){.first = MARK_X}, &position)))
        check_legal(&position);
}
