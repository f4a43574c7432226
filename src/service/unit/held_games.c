#include "service/unit/held_games.h"

#include "base/text.h"
#include "game/action.h"
#include "game/lifecycle.h"
#include "game/timing.h"
#include "service/unit/cache.h"
#include "service/unit/endings.h"
#include "service/unit/held_players.h"
#include "store/games/games.h"
#include "store/leaderboard/seat_ratings.h"

struct held_game {
    struct game *game; /* NULL if the row cannot be read */
    db_stamp_t stamp;  /* of the row when it was locked */
    bool up_to_date;
    bool was_written;
    enum game_write to_write;

    /* As it was when the unit began. */
    int first_version; /* 0 for a new game */
    bool was_open;
    bool was_waiting;
    bool was_seeking;
    bool was_playing;
};

static void keep_locked(struct unit *unit, struct stamped_game *locked)
{
    struct game *game = &locked->game;
    int64_t own_doubt_ms = clock_now_ms() - unit->oldest_ms + MAX_LAG_MS;
    game->as_of.doubt_ms = MAX(game->as_of.doubt_ms, own_doubt_ms);
    struct held_game *held = arena_alloc(&unit->arena, sizeof *held);
    *held = (struct held_game){
        .game = game,
        .stamp = locked->stamp,
        .first_version = game->version,
        .was_open = game_is_open(game),
        .was_waiting = game->status == STATUS_WAITING,
        .was_seeking = game_is_seeking(game),
        .was_playing = game->status == STATUS_PLAYING,
    };
    unit_keep(unit, &game_rows, game->id, held);
    unit->now = game->as_of;
}

enum error unit_start_from_cache(struct unit *unit, const struct ids *expected)
{
    const struct present *present;
    db_stamp_t *stamps = arena_alloc(&unit->arena, expected->count * sizeof *stamps);
    TRY(cache_catch_up(unit->cache, unit->db, expected, stamps, &present));
    unit->now = present->now;
    unit->stamp = present->stamp;

    struct stamped_game *copies = arena_alloc(&unit->arena, expected->count * sizeof *copies);
    for (size_t i = 0; i < expected->count; i++) {
        const struct stamped_game *cached = cache_find_game(unit->cache, expected->at[i]);
        if (cached && cached->stamp == stamps[i] && !unit_peek_game(unit, expected->at[i])) {
            copies[i] = *cached;
            copies[i].game.as_of = present->now;
            keep_locked(unit, &copies[i]);
        }
    }
    return OK;
}

static enum error lock(struct unit *unit, const struct ids *ids)
{
    struct stamped_games locked;
    struct ids unreadable;
    TRY(games_lock(unit->db, &unit->arena, ids, &locked, &unreadable));
    for (size_t i = 0; i < locked.count; i++)
        keep_locked(unit, &locked.at[i]);
    for (size_t i = 0; i < unreadable.count; i++) {
        struct held_game *held = arena_alloc(&unit->arena, sizeof *held);
        unit_keep(unit, &game_rows, unreadable.at[i], held);
    }
    return OK;
}

static void needs_write(struct held_game *held, enum game_write write)
{
    held->to_write = MAX(held->to_write, write);
}

static enum error check_exists(struct unit *unit, const char *id)
{
    return games_check_exists(unit->db, id);
}

/* Steps to the next game that could be read. */
static struct held_game *next_game(const struct unit *unit, const struct unit_row **row)
{
    struct held_game *held;
    do {
        held = unit_next(unit, &game_rows, row);
    } while (held && !held->game);
    return held;
}

void unit_want_game(struct unit *unit, const char *id)
{
    unit_want(unit, &game_rows, id);
}

const struct game *unit_peek_game(struct unit *unit, const char *id)
{
    const struct held_game *held = unit_find(unit, &game_rows, id);
    return held ? held->game : NULL;
}

enum error unit_hold_game(struct unit *unit, const char *id, const struct game **game)
{
    void *value;
    TRY(unit_hold(unit, &game_rows, id, &value));
    struct held_game *held = value;
    if (!held->game)
        return games_unreadable(id);

    if (!held->up_to_date) {
        struct game present = *held->game;
        action_pass_time(&present, present.as_of);
        TRY(unit_put_game(unit, &present, NULL));
    }
    *game = held->game;
    return OK;
}

enum error unit_hold_games(struct unit *unit, const struct ids *ids, const struct game ***games)
{
    *games = arena_alloc(&unit->arena, ids->count * sizeof(const struct game *));
    for (size_t i = 0; i < ids->count; i++)
        unit_want_game(unit, ids->at[i]);
    for (size_t i = 0; i < ids->count; i++) {
        enum error error = unit_hold_game(unit, ids->at[i], &(*games)[i]);
        if (error != OK && (unit->blocked || db_transaction_has_failed(unit->db)))
            return error;
    }
    return OK;
}

enum error unit_start_game(struct unit *unit, const struct terms *terms,
                           const struct player seats[static 2], struct game *game)
{
    struct moment now;
    TRY(unit_now(unit, &now));
    char id[GAME_ID_SIZE];
    secret_text(id, sizeof id);
    lifecycle_start(game, id, terms, now);
    for (enum mark mark = MARK_X; mark <= MARK_O; mark++) {
        if (seats[mark].id != 0)
            lifecycle_seat(game, mark, &seats[mark]);
    }
    return OK;
}

/* Holding them keeps a deletion from missing this game. `before` is NULL for a new game. */
static enum error hold_newly_seated(struct unit *unit, const struct game *before,
                                    const struct game *game)
{
    for (enum mark mark = MARK_X; mark <= MARK_O; mark++) {
        int64_t id = game->players[mark].id;
        if (id == 0 || (before && before->players[mark].id == id))
            continue;
        struct player *player;
        TRY(unit_hold_player(unit, id, &player));
        if (player_has_departed(player))
            return FAIL(ERR_NOT_ALLOWED, "Your opponent no longer plays here.");
    }
    return OK;
}

enum error unit_put_game(struct unit *unit, const struct game *game, const struct game **kept)
{
    struct held_game *held = unit_find(unit, &game_rows, game->id);
    TRY(hold_newly_seated(unit, held ? held->game : NULL, game));
    if (!game_is_open(game) && (!held || game_is_open(held->game)))
        TRY(endings_hold(unit, game));

    if (!held) {
        held = arena_alloc(&unit->arena, sizeof *held);
        held->game = arena_alloc(&unit->arena, sizeof *held->game);
        held->was_open = held->was_waiting = true;
        held->to_write = WRITE_NEW_ROW;
        unit_keep(unit, &game_rows, game->id, held);
    }
    needs_write(held, games_write_between(held->game, game));
    held->up_to_date = true;
    *held->game = *game;
    if (kept)
        *kept = held->game;
    return OK;
}

void unit_reseat(struct unit *unit, const struct player *player)
{
    const struct unit_row *row = NULL;
    for (struct held_game *held; (held = next_game(unit, &row));) {
        if (game_side_of(held->game, player->id) != MARK_NONE ||
            held->game->invitee.id == player->id) {
            game_update_player(held->game, player);
            held->up_to_date = false;
        }
    }
}

enum error unit_relabel_entered_games(struct unit *unit, int64_t player_id, const char *label)
{
    const struct unit_row *row = NULL;
    for (struct held_game *held; (held = next_game(unit, &row));) {
        enum mark side = game_side_of(held->game, player_id);
        if (side == MARK_NONE || !game_is_in_tournament(held->game))
            continue;
        text_copy(held->game->labels[side], sizeof held->game->labels[side], label);
        held->game->version++;
        needs_write(held, WRITE_STATE);
    }
    return games_relabel_entered(unit->db, player_id, label);
}

static struct game **room_for_games(struct unit *unit)
{
    return arena_alloc(&unit->arena, unit->row_count * sizeof(struct game *));
}

enum error unit_flush_games(struct unit *unit)
{
    struct game **games = room_for_games(unit);
    for (enum game_write write = WRITE_NEW_ROW; write != WRITE_NOTHING; write--) {
        size_t count = 0;
        const struct unit_row *row = NULL;
        for (struct held_game *held; (held = next_game(unit, &row));) {
            if (held->to_write == write) {
                games[count++] = held->game;
                held->to_write = WRITE_NOTHING;
                held->was_written = true;
            }
        }
        TRY(games_write(unit->db, write, games, count));
    }
    return OK;
}

enum error unit_record_endings(struct unit *unit)
{
    struct game **ended = room_for_games(unit);
    size_t count = 0;
    const struct unit_row *row = NULL;
    for (struct held_game *held; (held = next_game(unit, &row));) {
        if (held->was_open && !game_is_open(held->game)) {
            ended[count++] = held->game;
            needs_write(held, WRITE_STATE); /* even after a flush, as it gains its ratings now */
        }
    }
    return endings_record(unit, ended, count);
}

static bool has_changed(const struct held_game *held)
{
    return held->game->version != held->first_version;
}

static void announce_game(struct unit *unit, const struct game *game)
{
    unit_announce_implied(unit, topic_of(TOPIC_GAME, game->id), game->version);
    for (enum mark mark = MARK_X; mark <= MARK_O; mark++) {
        const struct player *player = &game->players[mark];
        if (player->id != 0 && player->bot_level == 0)
            unit_announce_implied(unit, topic_of_player(TOPIC_INBOX, player->id), 0);
    }
    if (game->invitee.id != 0 && game_side_of(game, game->invitee.id) == MARK_NONE)
        unit_announce_inbox(unit, game->invitee.id);
}

/* The lobby shows seeks, and which games are in play. A casual bot or local game is private. */
static bool changes_lobby(const struct held_game *held)
{
    const struct game *game = held->game;
    bool may_be_public = game->terms.rated || game->terms.opponent == OPPONENT_ANYONE ||
                         game->terms.opponent == OPPONENT_LINK;
    return held->was_seeking || game_is_seeking(game) ||
           (may_be_public && held->was_playing != (game->status == STATUS_PLAYING));
}

/* A seat shows the rating that its player had when the game began. */
static bool needs_ratings(const struct held_game *held)
{
    const struct game *game = held->game;
    return held->was_waiting && has_changed(held) && game_is_open(game) &&
           game->terms.opponent != OPPONENT_LOCAL;
}

static enum error read_ratings(struct unit *unit)
{
    struct game **games = room_for_games(unit);
    size_t count = 0;
    const struct unit_row *row = NULL;
    for (struct held_game *held; (held = next_game(unit, &row));) {
        if (needs_ratings(held)) {
            games[count++] = held->game;
            needs_write(held, WRITE_STATE);
        }
    }
    return seat_ratings_read(unit->db, games, count);
}

static enum error store(struct unit *unit)
{
    bool lobby_changed = false;
    const struct unit_row *row = NULL;
    for (struct held_game *held; (held = next_game(unit, &row));) {
        if (has_changed(held)) {
            announce_game(unit, held->game);
            lobby_changed = lobby_changed || changes_lobby(held);
        }
    }
    if (lobby_changed)
        unit_announce(unit, TOPIC_LOBBY, "", 0);
    TRY(read_ratings(unit));
    return unit_flush_games(unit);
}

const struct row_kind game_rows = {.lock = lock, .check_exists = check_exists, .store = store};

void unit_cache_games(const struct unit *unit)
{
    const struct unit_row *row = NULL;
    for (const struct held_game *held; (held = next_game(unit, &row));)
        cache_put_game(unit->cache, held->game, held->was_written ? unit->stamp : held->stamp);
}

void unit_visit_games(const struct unit *unit,
                      void (*visit)(void *context, const struct game *game, bool changed),
                      void *context)
{
    const struct unit_row *row = NULL;
    for (const struct held_game *held; (held = next_game(unit, &row));)
        visit(context, held->game, has_changed(held));
}
