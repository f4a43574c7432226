#include "store/games/inbox.h"

#include <stdlib.h>
#include <string.h>

#include "base/clock.h"
#include "base/memory.h"
#include "base/text.h"
#include "game/timing.h"
#include "store/games/game_row.h"

enum {
    LIST_SIZE = 200,
    REMATCH_OFFER_MS = 60 * MINUTE_MS, /* from the game's end */
    REMATCH_CANDIDATES = 10,           /* the latest games on each side */
    MAX_COPIED_GAMES = 4,
};

struct inbox_copy {
    int64_t player_id;
    size_t count;
    struct game games[]; /* all that the inbox lists */
};

/* clang-format off */

/* `ended_at_ms IS NULL` is compared so that it matches the index. */
#define GAMES_OF(side, open) " FROM games WHERE " side "_player = $1 AND (ended_at_ms IS NULL) = " open
#define OPEN_GAMES(columns)                                                                        \
    "(SELECT " columns GAMES_OF("x", "true") " UNION ALL"                                          \
    " SELECT " columns GAMES_OF("o", "true") " AND opponent <> 'local')"

#define REMATCH_OFFERS(side)                                                                       \
    "SELECT id FROM (SELECT id, rematch_offer, ended_at_ms" GAMES_OF(side, "false")                \
    "  ORDER BY serial DESC LIMIT $3) latest"                                                      \
    " WHERE rematch_offer <> '" side "' AND ended_at_ms > now_ms() - $4"

static const char player_sql[] =
    "SELECT " PLAYER_COLUMNS("p") ", (SELECT count(*) FROM " OPEN_GAMES("1") " open_games)"
    " FROM players p WHERE id = $1";

/*
 * The count of moves and the time of the next check only choose the candidates, for a player with
 * too many games to read. The lists are then made from the games themselves.
 */
static const char games_sql[] =
    "SELECT " GAME_COLUMNS " FROM ("
    "  SELECT id FROM ("
    "    SELECT id, row_number() OVER (PARTITION BY has_turn ORDER BY check_at_ms, id) AS place"
    "    FROM " OPEN_GAMES(
    "      id, check_at_ms, status = 'playing' AND opponent <> 'local'"
    "      AND (cardinality(moves) % 2 = 0) = ((first = 'x') = (x_player = $1)) AS has_turn")
    "    open_games"
    "  ) ranked WHERE place <= $2"
    "  UNION ALL (SELECT id" FROM_CHALLENGES " ORDER BY serial LIMIT $2)"
    "  UNION ALL " REMATCH_OFFERS("x") " UNION ALL " REMATCH_OFFERS("o")
    ") chosen LEFT JOIN games g USING (id)" GAME_JOINS;

/* clang-format on */

static enum inbox_list list_of(const struct game *game, int64_t player_id)
{
    if (!game_is_open(game))
        return INBOX_REMATCH_OFFERS;
    if (game_is_challenge(game) && game->invitee.id == player_id)
        return INBOX_CHALLENGES;
    enum mark turn = game_turn(game);
    bool has_turn = turn != MARK_NONE && game->players[turn].id == player_id;
    return has_turn && game->terms.opponent != OPPONENT_LOCAL ? INBOX_YOUR_TURN : INBOX_OTHERS;
}

static int compare_urgency(const void *first, const void *second)
{
    const struct game *a = first;
    const struct game *b = second;
    int64_t later_ms = timing_deadline_ms(a) - timing_deadline_ms(b);
    if (later_ms != 0)
        return later_ms < 0 ? -1 : 1;
    return strcmp(a->id, b->id);
}

static struct games select_list(const struct games *all, struct arena *arena, int64_t player_id,
                                enum inbox_list list)
{
    size_t count = 0;
    for (size_t i = 0; i < all->count; i++)
        count += list_of(&all->at[i], player_id) == list;
    count = MIN(count, (size_t)LIST_SIZE);

    struct games chosen = {.at = arena_alloc(arena, count * sizeof *chosen.at)};
    for (size_t i = 0; chosen.count < count; i++) {
        if (list_of(&all->at[i], player_id) == list)
            chosen.at[chosen.count++] = all->at[i];
    }
    return chosen;
}

static void make_lists(struct games *all, struct arena *arena, int64_t player_id,
                       struct inbox *inbox)
{
    qsort(all->at, all->count, sizeof *all->at, compare_urgency);
    for (int list = 0; list < INBOX_LIST_COUNT; list++)
        inbox->lists[list] = select_list(all, arena, player_id, (enum inbox_list)list);
}

/* It sees a later moment than the lists, so their own count is better if they are whole. */
static enum error read_player(struct db *db, int64_t player_id, bool with_count,
                              struct inbox *inbox)
{
    TRY(db_run(db, player_sql, DB_PARAMS(DB_INT(player_id))));
    if (!db_next_row(db))
        return players_unknown_token();
    players_read(db, &inbox->player);
    if (with_count)
        inbox->open_count = db_read_int(db);
    return OK;
}

/* Does what read_player does, from all of a player's games. Returns false if they have no seat. */
static bool find_player(const struct games *all, int64_t player_id, struct inbox *inbox)
{
    bool found = false;
    inbox->open_count = 0;
    for (const struct game *game = all->at; game < all->at + all->count; game++) {
        enum mark side = game_side_of(game, player_id);
        if (side == MARK_NONE)
            continue;
        found = true;
        inbox->player = game->players[side];
        inbox->open_count += game_is_open(game);
    }
    return found;
}

enum error inbox_read(struct db *db, struct arena *arena, int64_t player_id, struct inbox *inbox)
{
    TRY(db_run(db, games_sql,
               DB_PARAMS(DB_INT(player_id), DB_INT(LIST_SIZE), DB_INT(REMATCH_CANDIDATES),
                         DB_INT(REMATCH_OFFER_MS))));
    size_t row_count = db_row_count(db);
    struct games all;
    games_read_shown(db, arena, &all);

    /* An inbox is read often, so the second statement is saved where it can be. */
    bool has_all = row_count < LIST_SIZE && all.count == row_count;
    if (!has_all || !find_player(&all, player_id, inbox))
        TRY(read_player(db, player_id, !has_all, inbox));

    make_lists(&all, arena, player_id, inbox);
    return OK;
}

struct inbox_copy *inbox_copy(const struct inbox *inbox)
{
    const struct games *lists = inbox->lists;
    size_t seated = lists[INBOX_YOUR_TURN].count + lists[INBOX_OTHERS].count;
    size_t count = seated + lists[INBOX_CHALLENGES].count;

    /* An offer of a rematch leaves the list as time passes, which only a read finds out. */
    if (seated == 0 || (int64_t)seated != inbox->open_count || count > MAX_COPIED_GAMES ||
        lists[INBOX_REMATCH_OFFERS].count > 0)
        return NULL;

    struct inbox_copy *copy = memory_alloc(sizeof *copy + count * sizeof *copy->games);
    copy->player_id = inbox->player.id;
    for (int list = 0; list < INBOX_LIST_COUNT; list++) {
        for (size_t i = 0; i < lists[list].count; i++)
            copy->games[copy->count++] = lists[list].at[i];
    }
    return copy;
}

bool inbox_amend(struct inbox_copy *copy, const struct game *game, struct arena *arena,
                 struct inbox *inbox)
{
    struct games all = {.at = copy->games, .count = copy->count};
    struct game *old = all.at;
    while (old < all.at + all.count && !text_equal(old->id, game->id))
        old++;
    if (old == all.at + all.count || old->status != STATUS_PLAYING ||
        game->offers[OFFER_REMATCH] != MARK_NONE)
        return false;

    if (game->version > old->version)
        *old = *game;
    find_player(&all, copy->player_id, inbox);
    if (!game_is_open(old))
        *old = all.at[--all.count];
    copy->count = all.count;

    for (size_t i = 0; i < all.count; i++) {
        if (all.at[i].as_of.now_ms < game->as_of.now_ms)
            timing_advance(&all.at[i], game->as_of);
    }
    make_lists(&all, arena, copy->player_id, inbox);
    return true;
}
