#include "service/unit/cache.h"

#include <stdlib.h>

#include "base/clock.h"
#include "base/lru.h"
#include "base/memory.h"

enum {
    MAX_GAMES = 8192, /* with their players' tokens, about 30 MiB */
    MAX_TOKENS = 2 * MAX_GAMES,
    MAX_IDLE_MS = MINUTE_MS,
    PLAYER_SLOTS = 16384,
};

/* Each catching up begins a round. A copy has the round in which it was true. */
struct cached_token {
    uint64_t round;
    struct player player;
};

struct cached_game {
    uint64_t round;
    struct stamped_game stored;
};

struct cache {
    struct lru *tokens;
    struct lru *games;
    struct present present;
    uint64_t round;

    /* The round that heard of the latest change. Players who share a slot only cost misses. */
    uint64_t changed_in[PLAYER_SLOTS];
    uint64_t all_changed_in;
};

static bool has_changed(const struct cache *cache, const struct player *player, uint64_t since)
{
    return MAX(cache->changed_in[player->id % PLAYER_SLOTS], cache->all_changed_in) > since;
}

struct cache *cache_create(void)
{
    struct cache *cache = memory_alloc(sizeof *cache);
    cache->tokens = lru_create((struct lru_limits){
        sizeof(struct token_hash), sizeof(struct cached_token), MAX_TOKENS, MAX_IDLE_MS});
    cache->games = lru_create(
        (struct lru_limits){GAME_ID_SIZE, sizeof(struct cached_game), MAX_GAMES, MAX_IDLE_MS});
    return cache;
}

void cache_destroy(struct cache *cache)
{
    present_finish(&cache->present);
    lru_destroy(cache->games);
    lru_destroy(cache->tokens);
    free(cache);
}

bool cache_expects(struct cache *cache, const struct command *command)
{
    const struct caller *caller = &command->caller;
    return cache_find_game(cache, command->subject) &&
           (caller->kind != CALLER_TOKEN || cache_find_token(cache, &caller->token));
}

enum error cache_catch_up(struct cache *cache, struct db *db, const struct ids *games,
                          db_stamp_t *stamps, const struct present **present)
{
    TRY(present_read(db, &cache->present, games, stamps));
    cache->round++;
    for (size_t i = 0; i < cache->present.changed_count; i++)
        cache->changed_in[cache->present.changed[i] % PLAYER_SLOTS] = cache->round;
    if (cache->present.all_changed)
        cache->all_changed_in = cache->round;
    *present = &cache->present;
    return OK;
}

const struct player *cache_find_token(struct cache *cache, const struct token_hash *token)
{
    const struct cached_token *cached = lru_find(cache->tokens, token);
    return cached && !has_changed(cache, &cached->player, cached->round) ? &cached->player : NULL;
}

const struct stamped_game *cache_find_game(struct cache *cache, const char *id)
{
    const struct cached_game *cached = game_id_is_valid(id) ? lru_find(cache->games, id) : NULL;
    if (!cached)
        return NULL;
    const struct game *game = &cached->stored.game;
    bool is_stale = has_changed(cache, &game->players[MARK_X], cached->round) ||
                    has_changed(cache, &game->players[MARK_O], cached->round) ||
                    has_changed(cache, &game->invitee, cached->round);
    return is_stale ? NULL : &cached->stored;
}

void cache_put_token(struct cache *cache, const struct token_hash *token,
                     const struct player *player)
{
    struct cached_token *cached = lru_put(cache->tokens, token);
    *cached = (struct cached_token){cache->round, *player};
}

void cache_put_game(struct cache *cache, const struct game *game, db_stamp_t stamp)
{
    if (!game_is_open(game)) {
        lru_remove(cache->games, game->id);
        return;
    }
    struct cached_game *cached = lru_put(cache->games, game->id);
    cached->round = cache->round;
    cached->stored.game = *game;
    cached->stored.stamp = stamp;
}
