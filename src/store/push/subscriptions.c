#include "store/push/subscriptions.h"

enum {
    BROWSERS_OF_A_PLAYER = 8
};

enum error subscriptions_site_key(struct db *db, struct push_key *key)
{
    static const char read_sql[] = "SELECT private_key FROM push_key WHERE only_row";
    static const char make_sql[] =
        "INSERT INTO push_key (private_key) VALUES ($1)"
        " ON CONFLICT (only_row) DO UPDATE SET only_row = true RETURNING private_key";

    TRY(db_run(db, read_sql, DB_NO_PARAMS));
    if (db_row_count(db) == 0) {
        struct push_key made = push_key_random();
        struct buffer text = {0};
        push_add_base64(&text, made.private_key, sizeof made.private_key);
        enum error error = db_run(db, make_sql, DB_PARAMS(text.data));
        buffer_finish(&text);
        TRY(error);
    }
    if (!db_next_row(db) || push_key_parse(db_read_text(db), key) != OK)
        return FAIL(ERR_INTERNAL, "The site's key for Web Push cannot be read.");
    return OK;
}

enum error subscriptions_put(struct db *db, const struct token_hash *token,
                             const struct subscription *subscription)
{
    static const char sql[] =
        "WITH replaced AS (DELETE FROM push_subscriptions WHERE token_hash = $1 AND endpoint <> $2)"
        " INSERT INTO push_subscriptions"
        "  (endpoint, token_hash, player_id, p256dh, auth, site, created_at_ms)"
        " SELECT $2, hash, player_id, $3, $4, $5, now_ms() FROM tokens WHERE hash = $1 FOR KEY "
        "SHARE"
        " ON CONFLICT (endpoint) DO UPDATE SET"
        "  (token_hash, player_id, p256dh, auth, site, created_at_ms) = (excluded.token_hash,"
        "  excluded.player_id, excluded.p256dh, excluded.auth, excluded.site, "
        "excluded.created_at_ms)";
    return db_run(db, sql,
                  DB_PARAMS(DB_HASH(token), subscription->endpoint, subscription->p256dh,
                            subscription->auth, subscription->site));
}

enum error subscriptions_delete(struct db *db, const struct token_hash *token)
{
    static const char sql[] = "DELETE FROM push_subscriptions WHERE token_hash = $1";
    return db_run(db, sql, DB_PARAMS(DB_HASH(token)));
}

enum error subscriptions_forget(struct db *db, const char *endpoint)
{
    static const char sql[] = "DELETE FROM push_subscriptions WHERE endpoint = $1";
    return db_run(db, sql, DB_PARAMS(endpoint));
}

static const char *read_kept(struct db *db, struct arena *arena)
{
    return arena_printf(arena, "%s", db_read_text(db));
}

enum error subscriptions_find(struct db *db, struct arena *arena, const struct token_hash *token,
                              const char **endpoint)
{
    static const char sql[] = "SELECT endpoint FROM push_subscriptions WHERE token_hash = $1";
    TRY(db_run(db, sql, DB_PARAMS(DB_HASH(token))));
    *endpoint = db_next_row(db) ? read_kept(db, arena) : NULL;
    return OK;
}

enum error subscriptions_of_player(struct db *db, struct arena *arena, int64_t player_id,
                                   struct subscriptions *found)
{
    static const char sql[] =
        "SELECT endpoint, p256dh, auth, site FROM push_subscriptions"
        " WHERE player_id = $1 ORDER BY created_at_ms DESC LIMIT $2";
    TRY(db_run(db, sql, DB_PARAMS(DB_INT(player_id), DB_INT(BROWSERS_OF_A_PLAYER))));
    *found = (struct subscriptions){.at = arena_alloc(arena, db_row_count(db) * sizeof *found->at)};
    while (db_next_row(db)) {
        struct subscription *subscription = &found->at[found->count++];
        subscription->endpoint = read_kept(db, arena);
        subscription->p256dh = read_kept(db, arena);
        subscription->auth = read_kept(db, arena);
        subscription->site = read_kept(db, arena);
    }
    return OK;
}
