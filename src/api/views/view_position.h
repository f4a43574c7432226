/* Modes and positions as JSON. The caller owns what these return, and cannot add to it. */
#pragma once

#include <cjson/cJSON.h>

#include "base/buffer.h"
#include "rules/position.h"

cJSON *view_mode(struct mode mode);
cJSON *view_position(const struct position *position);

/* Takes an object, whose members follow the position's. */
cJSON *view_position_with(const struct position *position, cJSON *more);

/* What a game knows better than its position: it can be unstarted or over where that is not. */
struct play {
    enum mark turn;     /* or MARK_NONE */
    bool awaits_choice; /* then no move is legal */
    struct outcome result;
};

/* Writes a position's fields into a game's object. */
void view_put_position(struct buffer *out, const struct position *position, struct play play);

/* A cell's name, or null for NO_CELL. */
cJSON *view_cell(struct mode mode, cell_t cell);
cJSON *view_cells(struct mode mode, const cell_t *cells, int count);
