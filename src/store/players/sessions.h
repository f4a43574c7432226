/*
 * Signing in and out: passwords' hashes, tokens after the first, and transfer codes. Each function
 * is a transaction of its own. Whatever makes or ends tokens holds the player's row meanwhile, so a
 * sign-in cannot slip past a change of password or a deletion.
 */
#pragma once

#include "base/secrets/password.h"
#include "game/player.h"
#include "store/db/db.h"

struct login {
    struct player player;
    struct password_hash password;
};

/* A name that nobody has gives a zeroed login, which no password matches. */
enum error sessions_find_by_name(struct db *db, const struct name *name, struct login *login);

/* Fails with ERR_UNAUTHORIZED. */
enum error sessions_find_by_token(struct db *db, const struct token_hash *token,
                                  struct login *login);

/* The failure for a wrong name or password, which does not say which it was. */
enum error sessions_bad_login(void);

/* Adds a token. Fails with ERR_BAD_LOGIN if the password has changed since `login` was read. */
enum error sessions_open(struct db *db, const struct login *login, const struct token_hash *token);

/* Ends a token and its transfer codes. Fails with ERR_UNAUTHORIZED. */
enum error sessions_close(struct db *db, const struct token_hash *token);

/*
 * Sets the password of the holder of `token`. If it replaces one, their other tokens and all their
 * transfer codes end. Fails with ERR_BAD_LOGIN if it has changed since `login` was read.
 */
enum error sessions_change_password(struct db *db, const struct login *login,
                                    const struct token_hash *token,
                                    const struct password_hash *password);

/* The operator's way: it asks for nothing, and ends every token. */
enum error sessions_reset_password(struct db *db, int64_t player_id,
                                   const struct password_hash *password);

/* Stores a code that stands for the holder of `token`. Fails with ERR_UNAUTHORIZED. */
enum error sessions_create_transfer(struct db *db, const struct token_hash *token,
                                    const struct token_hash *code);

/* Uses a code up, and gives its player the new `token`. Fails with ERR_BAD_LOGIN. */
enum error sessions_redeem_transfer(struct db *db, const struct token_hash *code,
                                    const struct token_hash *token, struct player *player);

/* Deletes some of the codes that have expired. */
enum error sessions_tidy(struct db *db);

/* For this folder: ends a player's tokens, but for `kept` if that is not NULL. It is deferred. */
enum error sessions_end_all(struct db *db, int64_t player_id, const struct token_hash *kept);
