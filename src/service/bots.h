/* The site's own bots: they think on a pool of their own, and move by the writer like anyone. */
#pragma once

#include "game/game.h"
#include "service/writer.h"

struct bots *bots_create(struct writer *writer, int threads);

/* Abandons every thought. Stop the writer after this, and before bots_destroy. */
void bots_stop(struct bots *bots);
void bots_destroy(struct bots *bots);

/*
 * Starts a thought if a bot is to move, and abandons one about an earlier position. Calling it
 * again is harmless, and a turn that it cannot take on stays due in the database.
 */
void bots_consider(struct bots *bots, const struct game *game);

/* The turns that wait for a thread. */
size_t bots_backlog(struct bots *bots);
