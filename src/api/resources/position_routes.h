/* The routes that need no game: modes, positions and analysis. */
#pragma once

#include "api/request/request.h"
#include "game/record/record.h"

/* Reads the query's mode, first and notation. What the hints point to is in the request's arena. */
enum error positions_read_hints(struct request *request, struct record_hints *hints);

/* Reads the position that those and the query's moves give. */
enum error positions_read(struct request *request, struct position *position);
