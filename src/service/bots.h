/*
 * The site's own bots. They think on their own threads, the one with the least time left first, and
 * send their moves to the writer like any player.
 */
#pragma once

#include "base/threads/scheduler.h"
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

struct scheduler_counts bots_counts(struct bots *bots);
