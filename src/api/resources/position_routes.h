/* The routes that need no game: modes, positions and analysis. */
#pragma once

#include "api/request/request.h"

/* Answers with a position, in the format that the query asks for. */
enum error positions_reply(struct request *request, const struct position *position);
