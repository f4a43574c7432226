/* The routes that make and change games, each by one command to the writer, and the lobby. */
#pragma once

#include "api/request.h"

handler games_create;
handler games_join;
handler games_move;
handler games_resign;
handler games_abort;
handler games_label;

/* POST and DELETE of draw, takeback and rematch. */
handler games_offer;

handler games_get_lobby;
