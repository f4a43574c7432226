/* Modes and positions as JSON. The caller owns what these return. */
#pragma once

#include <cjson/cJSON.h>

#include "rules/position.h"

cJSON *view_mode(struct mode mode);
cJSON *view_position(const struct position *position);

/*
 * Adds a position's fields to a game's object. A game can be unstarted or over where its position
 * is not, so it gives the side to move, or MARK_NONE, and the result.
 */
void view_add_position(cJSON *view, const struct position *position, enum mark turn,
                       struct outcome result);

/* A cell's name, or null for NO_CELL. */
cJSON *view_cell(struct mode mode, cell_t cell);
cJSON *view_cells(struct mode mode, const cell_t *cells, int count);
