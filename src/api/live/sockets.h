/* The API's WebSockets: opening them, signing them in, and reading their messages. On the loop. */
#pragma once

#include "api/request/request.h"

enum {
    EVERY_PLAYER = -1
};

struct sockets *sockets_create(struct api *api);

/* Every socket must have closed. */
void sockets_destroy(struct sockets *sockets);

/* Closes those of a player's sockets, or of EVERY_PLAYER's, whose tokens have ended. */
void sockets_recheck(struct sockets *sockets, int64_t player_id);

void sockets_close_all(struct sockets *sockets);
