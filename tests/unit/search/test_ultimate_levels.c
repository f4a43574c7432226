#include <string.h>

#include "search/search.h"
#include "ultimate_games.h"

enum {
    RANDOM_LEVEL = 0
};

static const struct search_limits limits = {.nodes = 40000};

static int set_up(void **state)
{
    *state = searcher_create();
    return 0;
}

static int tear_down(void **state)
{
    searcher_destroy(*state);
    return 0;
}

static void play_as(void **state, struct position *position, int level, struct rng *rng)
{
    cell_t cell = level == RANDOM_LEVEL
                      ? ultimate_cell_of(ultimate_random_move(&position->state.ultimate, rng))
                      : search_choose(*state, position, level, rng_next(rng), &limits);
    assert_int_equal(position_play(position, cell), OK);
}

/* The percentage that `level` scores, starting every other game. */
static int match(void **state, int level, int opponent, int games)
{
    struct rng rng = {1};
    int halves = 0;
    for (int game = 0; game < games; game++) {
        enum mark side = game % 2;
        struct position position = position_after("ultimate", "");
        while (position.outcome.ending == ENDING_NONE)
            play_as(state, &position, position_turn(&position) == side ? level : opponent, &rng);
        halves += (position.outcome.winner == side) * 2 + (position.outcome.winner == MARK_NONE);
    }
    return 50 * halves / games;
}

static void each_level_scores_70_percent_against_the_one_below(void **state)
{
    static const int games[] = {[2] = 200, [3] = 200, [4] = 200, [5] = 60, [6] = 16};
    for (int level = MIN_LEVEL + 1; level <= MAX_LEVEL; level++)
        assert_in_range(match(state, level, level - 1, games[level]), 70, 100);
}

static void level_1_is_only_a_little_better_than_chance(void **state)
{
    assert_in_range(match(state, MIN_LEVEL, RANDOM_LEVEL, 1000), 55, 80);
}

static void every_level_varies_its_games(void **state)
{
    enum {
        GAMES = 8
    };
    for (int level = MIN_LEVEL; level <= MAX_LEVEL; level++) {
        struct ultimate reached[GAMES];
        struct rng rng = {1};
        int different = 0;
        for (int game = 0; game < GAMES; game++) {
            struct position position = position_after("ultimate", "");
            while (position.moves.count < 4)
                play_as(state, &position, level, &rng);
            reached[game] = position.state.ultimate;
            bool is_new = true;
            for (int earlier = 0; earlier < game; earlier++)
                is_new &= memcmp(&reached[earlier], &reached[game], sizeof *reached) != 0;
            different += is_new;
        }
        assert_in_range(different, GAMES - 2, GAMES);
    }
}

static void a_weak_level_gains_nothing_from_earlier_analysis(void **state)
{
    struct rng rng = {2};
    for (int i = 0; i < 20; i++) {
        struct position position = random_ultimate(&rng, 40);
        cell_t before = search_choose(*state, &position, 4, 1, &limits);
        struct analysis analysis;
        search_analyse(*state, &position, &limits, &analysis);
        assert_int_equal(search_choose(*state, &position, 4, 1, &limits), before);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_level_scores_70_percent_against_the_one_below),
        cmocka_unit_test(level_1_is_only_a_little_better_than_chance),
        cmocka_unit_test(every_level_varies_its_games),
        cmocka_unit_test(a_weak_level_gains_nothing_from_earlier_analysis),
    };
    return cmocka_run_group_tests(tests, set_up, tear_down);
}
