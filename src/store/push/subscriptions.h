/* The browsers that want notifications, and the site's key for sending them. */
#pragma once

#include "base/arena.h"
#include "push/push_crypto.h"
#include "store/db/db.h"

struct subscription {
    const char *endpoint;
    const char *p256dh;
    const char *auth;
    const char *site;
};

struct subscriptions {
    size_t count;
    struct subscription *at;
};

/* Makes the key, if no server has yet. */
enum error subscriptions_site_key(struct db *db, struct push_key *key);

/* A session has at most one subscription, and a browser belongs to the session that named it last.
 */
enum error subscriptions_put(struct db *db, const struct token_hash *token,
                             const struct subscription *subscription);
enum error subscriptions_delete(struct db *db, const struct token_hash *token);
enum error subscriptions_forget(struct db *db, const char *endpoint);

/* `endpoint` is NULL if the session has no subscription. */
enum error subscriptions_find(struct db *db, struct arena *arena, const struct token_hash *token,
                              const char **endpoint);

/* The player's newest few. */
enum error subscriptions_of_player(struct db *db, struct arena *arena, int64_t player_id,
                                   struct subscriptions *found);
