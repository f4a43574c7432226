/* The handlers for signing in and out, passwords, and transfers to another browser. */
#pragma once

#include "api/request/request.h"
#include "game/player.h"

/* The replies for a token that has just been committed, and for the caller's having ended. */
enum error sign_in_reply(struct request *request, const struct player *player, const char *token);
enum error sign_in_reply_ended(struct request *request);
