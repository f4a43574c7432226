/*
 * A game as text, in any notation, in both directions. Reading never guesses in silence: what it
 * assumed or left out is in the record's notes, and what else the text could mean in its readings.
 */
#pragma once

#include "base/buffer.h"
#include "game/game.h"
#include "game/record/notation.h"

enum {
    RECORD_TAG_SIZE = NAME_SIZE,
    RECORD_NOTE_SIZE = 200,
    RECORD_NOTE_PARAMS = 2,
    RECORD_MAX_NOTES = 10,
    RECORD_MAX_READINGS = 16,
};

/* What the caller knows apart from the text. */
struct record_hints {
    const struct mode *mode;       /* or NULL; a tag that says otherwise is refused */
    enum mark first;               /* or MARK_NONE; likewise */
    const enum notation *notation; /* or NULL, to tell it from the text */
    const struct mode *preferred;  /* or NULL; tried first if nothing names the mode */
};

/* What the text says about its game. A text that it does not give is empty. */
struct record_tags {
    char players[2][RECORD_TAG_SIZE]; /* by mark */
    char date[RECORD_TAG_SIZE];
    bool has_result;
    struct outcome result; /* its ending is ENDING_NONE if no reason is given */
    bool is_swap2;
};

/* A sentence for programmers, and the code and params from which a page makes its own. */
struct record_note {
    const char *code;
    struct error_param params[RECORD_NOTE_PARAMS + 1];
    char sentence[RECORD_NOTE_SIZE];
};

/* One way to understand a text. */
struct reading {
    enum notation notation;
    struct mode mode;
};

struct record {
    struct position position;
    struct record_tags tags;
    struct record_note notes[RECORD_MAX_NOTES];
    int note_count;
    struct reading readings[RECORD_MAX_READINGS]; /* all that are legal; the first was taken */
    int reading_count;
};

/* Fails as notation_check does. */
enum error record_write(const struct game *game, enum notation notation, struct buffer *text);

/*
 * Reads a file or a bare move list, however it was saved or typed. If our own tags say that the
 * game ended off the board, as by resignation, that is its position's outcome. A bad mode or move
 * fails with its usual error, and anything else with ERR_BAD_RECORD. The detail names the line.
 */
enum error record_read(const void *bytes, size_t length, struct record_hints hints,
                       struct record *record);

/*
 * Reads a move list from a query or a command line: as position_read does, or else in one of the
 * one-line notations. Without a mode, our own cells are Ultimate's.
 */
enum error record_read_line(const char *moves, struct record_hints hints,
                            struct position *position);
