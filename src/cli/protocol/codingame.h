/*
 * CodinGame's protocol. A turn is the opponent's "row column" (-1 -1 to start a game), a count, and
 * that many valid actions, a line each. The reply is one of those actions.
 *
 * RESTART is our addition: it starts a game in which either side may be the first to move.
 */
#pragma once

#include "cli/protocol/protocol.h"

struct codingame {
    struct contestant *contestant;
    struct position position;
    enum {
        AWAIT_OPPONENT,
        AWAIT_COUNT,
        AWAIT_ACTIONS
    } awaiting;
    int actions_left;
    struct cells offered;
};

void codingame_init(struct codingame *session, struct contestant *contestant, struct mode mode);

/* Takes a line without its ending. The protocol has no way to refuse one, so a failure ends it. */
enum error codingame_read(struct codingame *session, const char *line, struct buffer *reply);
