/*
 * The open games and the tokens that one writer has lately used, so that a move need not read them.
 *
 * It is never stale, whoever else writes to the database, and it relies on no notice. Each unit
 * begins by asking which players have changed, and whatever names one of those is not found again.
 * A game is used only if its row, once locked, still has the copy's stamp.
 */
#pragma once

#include "service/unit/command.h"
#include "store/games/games.h"
#include "store/games/present.h"

struct cache *cache_create(void);
void cache_destroy(struct cache *cache);

/* Whether a command is for a game that it has, from a caller whom it knows. It may be wrong. */
bool cache_expects(struct cache *cache, const struct command *command);

/* Begins each transaction with present_read, whose result lasts until the next call. */
enum error cache_catch_up(struct cache *cache, struct db *db, const struct ids *games,
                          db_stamp_t *stamps, const struct present **present);

/* Each returns NULL on a miss. What it finds lasts until the next put. */
const struct player *cache_find_token(struct cache *cache, const struct token_hash *token);
const struct stamped_game *cache_find_game(struct cache *cache, const char *id);

/* What is put must have been read or found since the latest cache_catch_up. */
void cache_put_token(struct cache *cache, const struct token_hash *token,
                     const struct player *player);

/* The game must be committed. One that has ended is forgotten instead. */
void cache_put_game(struct cache *cache, const struct game *game, db_stamp_t stamp);
