#include "service/unit/held_players.h"

#include "store/leaderboard/standings.h"
#include "store/players/players.h"

static enum error lock(struct unit *unit, const struct ids *ids)
{
    struct player *players = arena_alloc(&unit->arena, ids->count * sizeof *players);
    size_t count;
    TRY(players_lock(unit->db, ids, players, &count));
    for (size_t i = 0; i < count; i++)
        unit_keep(unit, &player_rows, DB_INT(players[i].id), &players[i]);
    return OK;
}

static enum error check_exists(struct unit *unit, const char *id)
{
    return players_check_exists(unit->db, id);
}

/* A deleted player's standings stay until their last game has been rated against them. */
static enum error store(struct unit *unit)
{
    const struct unit_row *row = NULL;
    for (const struct player *player; (player = unit_next(unit, &player_rows, &row));) {
        if (player->deleted)
            TRY(standings_forget(unit->db, player->id));
    }
    return OK;
}

const struct row_kind player_rows = {.lock = lock, .check_exists = check_exists, .store = store};

void unit_want_player(struct unit *unit, int64_t player_id)
{
    if (player_id != 0)
        unit_want(unit, &player_rows, DB_INT(player_id));
}

enum error unit_hold_player(struct unit *unit, int64_t player_id, struct player **player)
{
    void *value;
    TRY(unit_hold(unit, &player_rows, DB_INT(player_id), &value));
    if (player)
        *player = value;
    return OK;
}

enum error unit_hold_seats(struct unit *unit, const struct game *game)
{
    unit_want_player(unit, game->players[MARK_O].id); /* so that one statement locks both */
    for (enum mark mark = MARK_X; mark <= MARK_O; mark++) {
        if (game->players[mark].id != 0)
            TRY(unit_hold_player(unit, game->players[mark].id, NULL));
    }
    return OK;
}

enum error unit_hold_caller(struct unit *unit, struct command *command)
{
    if (command->player.id == 0)
        return OK;
    struct player *player;
    TRY(unit_hold_player(unit, command->player.id, &player));
    if (player->deleted)
        return players_unknown_token();
    command->player = *player;
    return command->caller.kind == CALLER_TOKEN ? players_check_not_banned(player) : OK;
}

enum error unit_admit_caller(struct unit *unit, struct command *command)
{
    const struct caller *caller = &command->caller;
    if (caller->kind != CALLER_NEWCOMER)
        return OK;

    struct player *player = arena_alloc(&unit->arena, sizeof *player);
    TRY(players_create(unit->db, caller->name, caller->name_words, false, &caller->token, player));
    unit_keep(unit, &player_rows, DB_INT(player->id), player);
    command->player = *player;
    return OK;
}
