/* How a search spends a clock, and what it carries from one move to the next. */
#include "positions.h"
#include "search/pace.h"

enum {
    HOUR = 3600 * 1000
};

/* The share of the usual time after some depths, whose best moves are the letters of `moves`. */
static double share_after(const char *moves, double last_change)
{
    struct pace pace = {0};
    for (; moves[1]; moves++)
        pace_record(&pace, *moves, 0.5);
    return pace_record(&pace, *moves, 0.5 + last_change);
}

TEST(a_move_gets_more_time_the_later_its_best_move_changed)
{
    assert_true(share_after("aaaaaa", 0) < 0.5);
    assert_true(share_after("abbbbb", 0) > share_after("aaaaaa", 0));
    assert_true(share_after("aaaaab", 0) > share_after("abbbbb", 0));
    assert_true(share_after("ababab", 0) > 1.5);
}

TEST(a_falling_score_at_most_doubles_the_time_and_a_rising_one_adds_none)
{
    double calm = share_after("aaa", 0);
    assert_true(share_after("aaa", -0.1) > calm);
    assert_true(share_after("aaa", -50) == 2 * calm);
    assert_true(share_after("aaa", 50) == calm);
}

TEST(only_a_clock_ends_a_search_early_or_lets_it_run_on)
{
    struct budget fixed = budget_start(&(struct search_limits){.time_ms = HOUR});
    struct budget clocked =
        budget_start(&(struct search_limits){.time_ms = HOUR, .most_ms = 4 * HOUR});
    struct pace even = pace_start(&fixed);
    struct pace uneven = pace_start(&clocked);
    assert_int_equal(fixed.limits.time_ms, HOUR);
    assert_int_equal(clocked.limits.time_ms, 4 * HOUR);
    assert_false(pace_is_done(&uneven, &clocked, 1, 0));

    fixed.started_us = clocked.started_us -= 1000LL * HOUR * 3 / 4;
    assert_false(pace_is_done(&even, &fixed, 1, 0));
    assert_true(pace_is_done(&uneven, &clocked, 1, 0));
    assert_false(pace_is_done(&uneven, &clocked, 2, 0));
}

/* A slow machine only makes these searches end after fewer nodes. */
TEST(ultimate_and_the_grids_move_long_before_the_most_that_a_clock_allows)
{
    const struct search_limits limits = {.time_ms = 1, .most_ms = HOUR, .nodes = 2000000};
    const struct position positions[] = {position_after("ultimate", "e5 d6"),
                                         position_after("gomoku", "h8 h9 g3 j9")};
    struct searcher *searcher = searcher_create();
    for (size_t i = 0; i < COUNT_OF(positions); i++) {
        struct analysis analysis;
        search_analyse(searcher, &positions[i], &limits, &analysis);
        assert_true(analysis.nodes < limits.nodes / 2);
    }
    searcher_destroy(searcher);
}

static struct analysis analysis_of(struct searcher *searcher, const struct position *position)
{
    struct analysis analysis;
    search_analyse(searcher, position, &(struct search_limits){.nodes = 30000}, &analysis);
    return analysis;
}

/* Plays each game on until its result is proven, and compares the work of that proof. */
TEST(a_proof_costs_less_after_the_searches_of_the_moves_before)
{
    static const char *const games[][2] = {
        {"ultimate", "e5 d6 c7 g1 b2 e4 f3 i7 g2 b6 f8 g6 b7 e1 e3 e8 f6 g8 c5 h5"},
        {"gomoku", "h8 a1 g3 j9"},
        {"misere-5x4-3", "a1 b2"},
    };
    for (size_t i = 0; i < COUNT_OF(games); i++) {
        struct position position = position_after(games[i][0], games[i][1]);
        struct searcher *kept = searcher_create();
        struct analysis last = analysis_of(kept, &position);
        while (!last.proven) {
            position_play_legal(&position, last.best);
            last = analysis_of(kept, &position);
        }
        struct searcher *fresh = searcher_create();
        if (analysis_of(fresh, &position).nodes <= last.nodes)
            fail_msg("%s gains nothing from its earlier searches", games[i][0]);
        searcher_destroy(kept);
        searcher_destroy(fresh);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_move_gets_more_time_the_later_its_best_move_changed),
        cmocka_unit_test(a_falling_score_at_most_doubles_the_time_and_a_rising_one_adds_none),
        cmocka_unit_test(only_a_clock_ends_a_search_early_or_lets_it_run_on),
        cmocka_unit_test(ultimate_and_the_grids_move_long_before_the_most_that_a_clock_allows),
        cmocka_unit_test(a_proof_costs_less_after_the_searches_of_the_moves_before),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
