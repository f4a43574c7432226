/* Moves that come by WebSocket. One is answered by the game's new state, or by an error. */
#pragma once

#include "api/live/client.h"

/* Takes `message`, whose type is "move". */
void socket_moves_receive(struct client *client, cJSON *message);
