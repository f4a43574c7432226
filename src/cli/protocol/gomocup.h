/*
 * Gomocup's protocol, for grids. START and RECTSTART set the board's size, and INFO the rule. K
 * stays the mode's.
 */
#pragma once

#include "cli/protocol/gomocup_settings.h"

/* The protocol gives stones and not moves, so a position is made of them only to choose a move. */
struct stones {
    struct cells own;
    struct cells theirs;
};

struct gomocup {
    struct contestant *contestant;
    struct mode mode;     /* gives the board and K, but not the rule */
    enum rule usual_rule; /* played unless the manager names one */
    struct gomocup_settings settings;
    struct stones stones;
    bool ended;

    /* Between BOARD or SWAP2BOARD, and DONE. */
    enum {
        READING_COMMANDS,
        READING_BOARD,
        READING_OPENING
    } reading;
    struct stones board;
    struct failure board_failure;
};

void gomocup_init(struct gomocup *session, struct contestant *contestant, struct mode mode);

/* Takes a line without its ending. One that is refused gets its ERROR, and changes nothing. */
void gomocup_read(struct gomocup *session, const char *line, struct buffer *reply);
