#include "service/held_games.h"

#include <string.h>

#include "base/text.h"
#include "game/action.h"
#include "store/db/notices.h"
#include "store/games/games.h"
#include "store/games/heartbeat.h"
#include "store/leaderboard/standings.h"

static void hold(struct held_games *held, struct game *game)
{
    struct held_game *one = arena_alloc(held->arena, sizeof *one);
    *one = (struct held_game){
        .game = game,
        .version_at_start = game->version,
        .open_at_start = game_is_open(game),
        .stored_version = game->version,
        .stored_timing = game->timing,
    };
    *(held->last ? &held->last->next : &held->first) = one;
    held->last = one;
    held->count++;
}

enum error held_games_lock(struct held_games *held, const char *const *ids, size_t count)
{
    struct games locked;
    TRY(games_lock(held->db, held->arena, ids, count, &locked));
    for (size_t i = 0; i < locked.count; i++) {
        struct game *game = &locked.at[i];
        held->now = game->as_of;
        hold(held, game);
        action_pass_time(game, game->as_of);
    }
    return OK;
}

struct game *held_games_find(const struct held_games *held, const char *id)
{
    for (struct held_game *one = held->first; one; one = one->next) {
        if (text_equal(one->game->id, id))
            return one->game;
    }
    return NULL;
}

enum error held_games_now(struct held_games *held, struct moment *now)
{
    if (held->now.now_ms == 0)
        TRY(heartbeat_read(held->db, &held->now));
    *now = held->now;
    return OK;
}

struct game *held_games_add(struct held_games *held)
{
    struct game *game = arena_alloc(held->arena, sizeof *game);
    hold(held, game);
    return game;
}

bool held_game_changed(const struct held_game *one)
{
    return one->game->version != one->version_at_start;
}

static bool needs_insert(const struct held_game *one)
{
    return one->stored_version == 0;
}

static bool needs_update(const struct held_game *one)
{
    const struct game *game = one->game;
    return !needs_insert(one) &&
           (game->version != one->stored_version ||
            memcmp(&game->timing, &one->stored_timing, sizeof game->timing) != 0);
}

static bool has_new_result(const struct held_game *one)
{
    return one->open_at_start && one->game->status == STATUS_FINISHED && one->game->terms.rated;
}

struct selection {
    struct game **games;
    size_t count;
};

static struct selection select_games(const struct held_games *held,
                                     bool (*wanted)(const struct held_game *))
{
    struct selection selection = {
        .games = arena_alloc(held->arena, held->count * sizeof(struct game *))};
    for (struct held_game *one = held->first; one; one = one->next) {
        if (wanted(one))
            selection.games[selection.count++] = one->game;
    }
    return selection;
}

enum error held_games_flush(struct held_games *held)
{
    struct selection inserts = select_games(held, needs_insert);
    struct selection updates = select_games(held, needs_update);
    TRY(games_insert(held->db, inserts.games, inserts.count));
    TRY(games_update(held->db, updates.games, updates.count));

    for (struct held_game *one = held->first; one; one = one->next) {
        one->stored_version = one->game->version;
        one->stored_timing = one->game->timing;
    }
    return OK;
}

enum error held_games_store(struct held_games *held, uint64_t sender)
{
    struct selection results = select_games(held, has_new_result);
    if (results.count > 0)
        TRY(standings_record(held->db, results.games, results.count));

    /* Ratings have been added to these, perhaps since an earlier flush. */
    for (struct held_game *one = held->first; one; one = one->next) {
        if (has_new_result(one) && !needs_insert(one))
            one->stored_version = -1;
    }
    TRY(held_games_flush(held));

    struct selection changes = select_games(held, held_game_changed);
    return notices_send_changes(held->db, sender, changes.games, changes.count);
}
