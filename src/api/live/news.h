/* One state of a game while it goes out to its watchers, rendered once for all of them. */
#pragma once

#include "api/request/origin.h"
#include "base/shared_text.h"
#include "game/game.h"

/* Start with `{.game = game}`. Its JSON holds a link, so it is made again if the origin differs. */
struct news {
    const struct game *game;
    struct shared_text *message;
    char origin[ORIGIN_SIZE];
};

/* Both lend their result until the next call. */

/* {"type": "game", "game": …} */
struct shared_text *news_message(struct news *news, const char *origin);

/* The game alone. It does not end in a NUL. */
const char *news_json(struct news *news, const char *origin, size_t *length);

void news_finish(struct news *news);
