#include "store/leaderboard/seat_ratings.h"

#include "game/ratings/rating.h"
#include "store/db/columns.h"

static void set_rating(struct game *game, enum mark mark, struct rating rating)
{
    game->ratings[mark].before = rating_shown(rating);
    game->seats[mark].provisional = rating_is_provisional(rating);
}

enum error seat_ratings_read(struct db *db, struct game *const *games, size_t count)
{
    static const char sql[] =
        "SELECT place - 1, rating, deviation, volatility, now_ms() - rated_at_ms "
        "FROM unnest($1::int8[], $2::text[]) WITH ORDINALITY AS wanted (player_id, mode, place) "
        "LEFT JOIN standings USING (player_id, mode)";
    if (count == 0)
        return OK;

    struct columns wanted = {.count = 2};
    for (size_t i = 0; i < count; i++) {
        char mode[MODE_NAME_SIZE];
        mode_name(games[i]->terms.mode, mode);
        for (enum mark mark = MARK_X; mark <= MARK_O; mark++) {
            columns_add_int(&wanted, games[i]->players[mark].id);
            columns_add(&wanted, mode);
        }
    }
    TRY(columns_run(&wanted, db, sql));

    while (db_next_row(db)) {
        int64_t place = db_read_int(db);
        struct game *game = games[place / 2];
        enum mark mark = (enum mark)(place % 2);
        struct rating rating;
        rating.value = db_read_real(db);
        rating.deviation = db_read_real(db);
        rating.volatility = db_read_real(db);
        int64_t idle_ms = db_read_int(db);

        const struct player *player = &game->players[mark];
        if (player->bot_level != 0)
            set_rating(game, mark, rating_of_bot(player->bot_level));
        else if (player->id != 0)
            set_rating(game, mark,
                       rating.deviation > 0 ? rating_after_idle(rating, idle_ms)
                                            : rating_initial());
    }
    return OK;
}
