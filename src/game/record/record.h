/*
 * A game as a PGN-like text file, in both directions:
 *
 *     [Mode "classic"]
 *     [X "Ada"]
 *     [O "Lin"]
 *     [First "x"]
 *     [Result "x"]
 *     [Reason "resign"]
 *     [Date "2026-01-31"]
 *
 *     1. a1 a2
 *     2. b2
 */
#pragma once

#include "base/buffer.h"
#include "game/game.h"

/* What the caller knows apart from the text. A tag that says otherwise is refused. */
struct record_hints {
    const struct mode *mode; /* or NULL */
    enum mark first;         /* or MARK_NONE */
};

void record_write(const struct game *game, struct buffer *text);

/*
 * Reads a record or a bare move list, however it was saved or typed. A game that ended off the
 * board, as by resignation, has that as its position's outcome. A bad mode or move fails with its
 * usual error, and anything else with ERR_BAD_RECORD. The detail names the line.
 */
enum error record_read(const void *bytes, size_t length, struct record_hints hints,
                       struct position *position);
