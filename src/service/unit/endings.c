#include "service/unit/endings.h"

#include "service/unit/held_players.h"
#include "service/unit/held_tournaments.h"
#include "store/leaderboard/standings.h"

/* A tournament's game that is lost before it has begun would be aborted anywhere else. */
static bool has_rated_result(const struct game *game)
{
    bool is_forfeit = game_is_in_tournament(game) && !game_both_have_moved(game);
    return game->status == STATUS_FINISHED && game->terms.rated && !is_forfeit;
}

static enum error record_standings(struct unit *unit, struct game *const *games, size_t count)
{
    return standings_record(unit->db, games, count, unit->limits_newcomers);
}

/* Holding a deleted player is what erases their standings, once they have no open game. */
static bool has_deleted_player(const struct game *game)
{
    return game->players[MARK_X].deleted || game->players[MARK_O].deleted;
}

static const struct consequence {
    bool (*follows)(const struct game *game);
    enum error (*hold)(struct unit *unit, const struct game *game);
    enum error (*record)(struct unit *unit, struct game *const *games, size_t count); /* or NULL */
} consequences[] = {
    {game_is_in_tournament, unit_hold_tournament_of, unit_record_tournament_games},
    {has_rated_result, unit_hold_seats, record_standings},
    {has_deleted_player, unit_hold_seats, NULL},
};

void endings_want(struct unit *unit, const struct game *game)
{
    for (enum mark mark = MARK_X; has_rated_result(game) && mark <= MARK_O; mark++)
        unit_want_player(unit, game->players[mark].id);
}

enum error endings_hold(struct unit *unit, const struct game *game)
{
    for (size_t i = 0; i < COUNT_OF(consequences); i++) {
        if (consequences[i].follows(game))
            TRY(consequences[i].hold(unit, game));
    }
    return OK;
}

enum error endings_record(struct unit *unit, struct game *const *games, size_t count)
{
    struct game **chosen = arena_alloc(&unit->arena, count * sizeof(struct game *));
    for (size_t i = 0; i < COUNT_OF(consequences); i++) {
        size_t chosen_count = 0;
        for (size_t j = 0; j < count; j++) {
            if (consequences[i].follows(games[j]))
                chosen[chosen_count++] = games[j];
        }
        if (chosen_count > 0 && consequences[i].record)
            TRY(consequences[i].record(unit, chosen, chosen_count));
    }
    return OK;
}
