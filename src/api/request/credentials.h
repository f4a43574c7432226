/* Who is calling, by bearer token or by cookie. Other sites cannot act with the cookie. */
#pragma once

#include "api/request/request.h"

/* For the router: whether credentials_check must run before the handler. */
bool credentials_need_check(const struct request *request);

/*
 * Finds out whether a cookie from version 1.0 is this site's, and fails with ERR_WRONG_PLAYER if
 * the caller is not who its Noughts-Player header says. It needs `request->db`.
 */
enum error credentials_check(struct request *request);

/* Whether the request has a token at all, right or wrong. */
bool credentials_present(const struct request *request);

/* Returns the token of an `Authorization: Bearer` header, or NULL. */
const char *credentials_bearer(const struct request *request);

/*
 * Hashes the caller's token. Fails with ERR_UNAUTHORIZED if there is none, and ERR_CROSS_SITE if a
 * write or a WebSocket relies on the cookie from another origin.
 */
enum error credentials_token(struct request *request, struct token_hash *token);

/* The same, for a command. */
enum error credentials_caller(struct request *request, struct caller *caller);

/* The same, but a caller with no token becomes a guest, whose token waits in `request->state`. */
enum error credentials_caller_or_newcomer(struct request *request, struct caller *caller);

/* As credentials_token, and finds the player, who must not be banned if it is a write. It needs
 * `request->db`.
 */
enum error credentials_player(struct request *request, struct player *player);

/* Makes a token in the request's arena. Set it as the cookie once it has been committed. */
char *credentials_new_token(struct request *request, struct token_hash *hash);

/* None of these does anything in a reply to another origin. */
void credentials_set_cookie(struct request *request, const char *token);
void credentials_renew_cookie(struct request *request); /* if the request relied on it */
void credentials_clear_cookie(struct request *request);

/* Sets another cookie, with the same life and safeguards. Neither text may need escaping. */
void credentials_keep_cookie(struct request *request, const char *name, const char *value);
