/* Gomocup's protocol, for grids. START and RECTSTART set the board's size, and K stays the mode's.
 */
#pragma once

#include "cli/protocol/protocol.h"

/* The protocol gives stones and not moves, so a position is made of them only to choose a move. */
struct stones {
    struct cells own;
    struct cells theirs;
};

struct gomocup {
    struct contestant *contestant;
    struct mode mode;
    struct stones stones;
    bool ended;

    /* Between BOARD and DONE. */
    bool reading_board;
    struct stones board;
    struct failure board_failure;

    /* From INFO, and -1 until then. */
    int turn_ms, match_ms, left_ms;
};

void gomocup_init(struct gomocup *session, struct contestant *contestant, struct mode mode);

/* Takes a line without its ending. One that is refused gets its ERROR, and changes nothing. */
void gomocup_read(struct gomocup *session, const char *line, struct buffer *reply);
