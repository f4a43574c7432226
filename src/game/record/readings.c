#include "game/record/readings.h"

#include <string.h>

#include "game/record/record_parts.h"

void candidates_add(struct candidates *candidates, struct candidate candidate)
{
    struct reading reading = candidate.reading;
    for (int i = 0; i < candidates->count; i++) {
        struct reading listed = candidates->at[i].reading;
        if (listed.notation == reading.notation && mode_equal(listed.mode, reading.mode))
            return;
    }
    if (candidates->count < RECORD_MAX_READINGS && notation_fits(reading.notation, reading.mode))
        candidates->at[candidates->count++] = candidate;
}

void candidates_add_rules(struct candidates *candidates, struct candidate candidate)
{
    struct mode mode = candidate.reading.mode;
    candidates_add(candidates, candidate);
    for (enum rule rule = RULE_PLAIN; rule <= RULE_MOST_BOARDS; rule++)
        if (mode_with_rule(mode, rule, &candidate.reading.mode) == OK)
            candidates_add(candidates, candidate);
}

struct choice {
    struct record taken;
    struct reading legal[RECORD_MAX_READINGS];
    struct cells moves[RECORD_MAX_READINGS]; /* of each legal reading */
    int count;
    struct failure failure;
    int moves_before_failure;
};

/* Two notations can spell the same game alike, as "e5" does. */
static bool is_new_game(const struct choice *choice, const struct position *position)
{
    const struct cells *moves = &position->moves;
    for (int i = 0; i < choice->count; i++)
        if (mode_equal(choice->legal[i].mode, position->mode) &&
            choice->moves[i].count == moves->count &&
            memcmp(choice->moves[i].at, moves->at, (size_t)moves->count * sizeof(cell_t)) == 0)
            return false;
    return true;
}

static void consider(struct choice *choice, struct reading reading, const struct record *record)
{
    /* A lone "1" is a column. It could number a move that is missing, but that is no game. */
    bool is_empty = record->position.moves.count == 0;
    if ((choice->count > 0 && is_empty) || !is_new_game(choice, &record->position))
        return;
    if (choice->count == 0)
        choice->taken = *record;
    choice->legal[choice->count] = reading;
    choice->moves[choice->count++] = record->position.moves;
}

static void note_guesses(const struct candidates *candidates, struct record *record)
{
    struct reading taken = record->readings[0];
    char mode[MODE_NAME_SIZE];
    mode_name(taken.mode, mode);
    if (!candidates->mode_is_given)
        record_note(record, "mode_guessed", PARAMS(param_text("mode", mode)),
                    "The record does not name its rules, so it was read as %s.", mode);

    const char *name = notation_names[taken.notation];
    for (int i = 1; i < record->reading_count; i++) {
        const char *other = notation_names[record->readings[i].notation];
        if (other != name)
            record_note(record, "notation_guessed",
                        PARAMS(param_text("notation", name), param_text("other", other)),
                        "The moves were read in the notation %s, but are legal in %s too.", name,
                        other);
    }
}

enum error readings_choose(const struct candidates *candidates, reading_player *play,
                           const void *source, struct record *record)
{
    struct choice choice = {.moves_before_failure = -1};
    failure_keep(&choice.failure,
                 FAIL_WITH(ERR_BAD_RECORD, PARAMS(param_cause("no_mode"), param_number("line", 1)),
                           "Line 1: Nothing says which game this is. Start with a tag such as "
                           "[Mode \"classic\"], or give the mode with the list."));
    for (int i = 0; i < candidates->count; i++) {
        const struct candidate *candidate = &candidates->at[i];
        struct record tried = *record;
        position_start(&tried.position, candidate->reading.mode, record->position.first);
        enum error error = play(source, candidate->reading.notation, &tried);
        int played = tried.position.moves.count;
        if (played < candidate->min_moves)
            continue;
        if (error == OK) {
            consider(&choice, candidate->reading, &tried);
        } else if (!candidate->is_long_shot && played > choice.moves_before_failure) {
            failure_keep(&choice.failure, error);
            choice.moves_before_failure = played;
        }
    }
    if (choice.count == 0)
        return failure_raise(&choice.failure);

    *record = choice.taken;
    memcpy(record->readings, choice.legal, sizeof record->readings);
    record->reading_count = choice.count;
    note_guesses(candidates, record);
    return OK;
}
