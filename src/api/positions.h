/* The routes that need no game: modes, positions and analysis. */
#pragma once

#include "api/request.h"

handler positions_get_modes;
handler positions_get;
handler positions_analyse;

/* Answers with a position, in the format that the query asks for. */
enum error positions_reply(struct request *request, const struct position *position);
