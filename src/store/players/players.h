/* Players, and the tokens by which they are known. */
#pragma once

#include "game/player.h"
#include "store/db/db.h"
#include "store/db/ids.h"

/*
 * Makes a player and their first token. A NULL `name` makes a guest, whose name is made up from
 * `words`, as by name_invent. Fails with ERR_NAME_TAKEN.
 */
enum error players_create(struct db *db, const struct name *name, const struct name_words *words,
                          bool bot, const struct token_hash *token, struct player *player);

/* Fills `players[i]` for each token, with an id of 0 where the token is unknown. */
enum error players_find_by_tokens(struct db *db, const struct token_hash *const *tokens,
                                  struct player *const *players, size_t count);

/* Fails with ERR_UNAUTHORIZED. */
enum error players_find_by_token(struct db *db, const struct token_hash *token,
                                 struct player *player);

/* Takes any spelling of a name. Fails with ERR_NOT_FOUND, whatever the text. */
enum error players_find_by_name(struct db *db, const char *text, struct player *player);

/* One of the site's own bots. */
enum error players_find_bot(struct db *db, int level, struct player *player);

/* Locks and reads those of the players that nobody else holds. It never waits. */
enum error players_lock(struct db *db, const struct ids *ids, struct player *players,
                        size_t *count);

/* Fails with ERR_NOT_FOUND. */
enum error players_check_exists(struct db *db, const char *id);

/* Fails with ERR_BANNED. */
enum error players_check_not_banned(const struct player *player);

/* The failures for a token that nobody has, and for a name that somebody has. */
enum error players_unknown_token(void);
enum error players_name_taken(const struct name *name);

/* For this folder: the columns of a player from the table called `p`, and their reader. */
#define PLAYER_COLUMNS(p)                                                                          \
    p ".id, " p ".name, " p ".guest, " p ".bot, " p ".bot_level, " p ".name_key IS NULL, " p       \
      ".banned"
void players_read(struct db *db, struct player *player);
