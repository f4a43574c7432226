/* A game's WebSockets: its news out, and its players' moves in. On the loop's thread. */
#pragma once

#include "api/request/request.h"

struct sockets *sockets_create(struct api *api);

/* Every socket must have closed. */
void sockets_destroy(struct sockets *sockets);

/* Closes those of a player's sockets whose tokens have ended. */
enum {
    EVERY_PLAYER = -1
};
void sockets_recheck(struct sockets *sockets, int64_t player_id);

void sockets_close_all(struct sockets *sockets);
