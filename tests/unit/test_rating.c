#include "unit.h"

#include "base/clock.h"
#include "game/ratings/standing.h"

static const int64_t sunday_31_january_2027_ms = INT64_C(20849) * DAY_MS;

static struct rating after_one(struct rating rating, struct rating opponent, double score)
{
    return rating_after(rating, &(struct rated_game){opponent, score}, 1);
}

static struct game finished(enum mark winner, int64_t at_ms)
{
    return (struct game){.result = {ENDING_RESIGN, winner}, .ended_at_ms = at_ms};
}

/* The paper rounds as it goes, so its last digit is not exact. */
TEST(glickmans_worked_example_comes_out)
{
    static const struct rated_game games[] = {
        {{1400, 30, 0.06}, 1},
        {{1550, 100, 0.06}, 0},
        {{1700, 300, 0.06}, 0},
    };
    struct rating rating = rating_after((struct rating){1500, 200, 0.06}, games, COUNT_OF(games));
    assert_float_equal(rating.value, 1464.06, 0.011);
    assert_float_equal(rating.deviation, 151.52, 0.01);
    assert_in_range(rating.volatility * 1e6, 59990, 59999);
}

TEST(a_draw_between_equals_changes_only_the_deviation)
{
    struct rating rating = after_one(rating_initial(), rating_initial(), 0.5);
    assert_int_equal(rating_shown(rating), 1500);
    assert_int_equal(rating_shown_deviation(rating), 290);
}

TEST(a_rating_is_provisional_while_its_shown_deviation_is_over_110)
{
    assert_true(rating_is_provisional((struct rating){1500, 110.6, 0.06}));
    assert_false(rating_is_provisional((struct rating){1500, 110.4, 0.06}));
}

TEST(a_thousand_wins_over_the_weakest_bot_leave_a_player_provisional)
{
    struct rating rating = rating_initial();
    for (int i = 0; i < 1000; i++)
        rating = after_one(rating, rating_of_bot(1), 1);
    assert_true(rating_is_provisional(rating));
    assert_true(rating.value < rating_of_bot(6).value);
}

TEST(an_established_player_gains_little_from_the_weakest_bot_before_turning_provisional)
{
    struct rating rating = {1500, 60, 0.06};
    for (int i = 0; i < 100 && !rating_is_provisional(rating); i++)
        rating = after_one(rating, rating_of_bot(1), 1);
    assert_true(rating_is_provisional(rating));
    assert_in_range(rating_shown(rating), 1500, 1525);
}

TEST(endless_upsets_keep_a_rating_within_bounds)
{
    static const struct rating best = {4000, 30, 0.06};
    static const struct rating worst = {100, 30, 0.06};
    struct rating rating = rating_initial();
    for (int i = 0; i < 4000; i++) {
        rating = i / 200 % 2 ? after_one(rating, best, 1) : after_one(rating, worst, 0);
        assert_in_range(rating_shown(rating), 100, 4000);
        assert_in_range(rating_shown_deviation(rating), 1, 350);
    }
}

TEST(both_sides_are_rated_from_where_they_stood_before)
{
    struct standing x = {.rating = rating_initial()};
    struct standing o = x;
    struct game game = finished(MARK_O, 1);
    standing_rate((struct standing *[]){&x, &o}, &game);
    assert_int_equal(game.ratings[MARK_O].before, 1500);
    assert_int_equal(game.ratings[MARK_O].after, 1662);
    assert_int_equal(game.ratings[MARK_X].after, 1338);
}

TEST(the_sites_bots_keep_their_ratings)
{
    struct standing x = {.rating = rating_initial()};
    struct standing o = x;
    struct game game = finished(MARK_O, 1);
    game.players[MARK_O].bot_level = 2;
    standing_rate((struct standing *[]){&x, &o}, &game);
    assert_int_equal(game.ratings[MARK_O].before, 900);
    assert_int_equal(rating_shown(o.rating), 900);
    assert_in_range(game.ratings[MARK_X].after, 100, 1000);
}

TEST(each_period_starts_afresh_at_its_own_midnight)
{
    static const struct {
        int day;
        int wins[PERIOD_COUNT];
    } steps[] = {
        {-1, {1, 1, 1, 1}}, {0, {2, 1, 2, 2}}, {0, {3, 2, 3, 3}},
        {1, {4, 1, 1, 1}},  {7, {5, 1, 2, 2}}, {8, {6, 1, 1, 3}},
    };
    struct standing standing = {0};
    for (size_t i = 0; i < COUNT_OF(steps); i++) {
        struct game game =
            finished(MARK_X, sunday_31_january_2027_ms + (int64_t)steps[i].day * DAY_MS);
        standing_count(&standing, &game, MARK_X);
        for (enum period period = 0; period < PERIOD_COUNT; period++)
            assert_int_equal(standing.tallies[period].wins, steps[i].wins[period]);
    }
}

TEST(a_game_stored_late_does_not_count_for_the_new_day)
{
    struct standing standing = {0};
    struct game today = finished(MARK_NONE, sunday_31_january_2027_ms);
    struct game yesterday = finished(MARK_O, sunday_31_january_2027_ms - 1);
    standing_count(&standing, &today, MARK_X);
    standing_count(&standing, &yesterday, MARK_X);
    assert_int_equal(standing.tallies[PERIOD_DAY].draws, 1);
    assert_int_equal(standing.tallies[PERIOD_DAY].losses, 0);
    assert_int_equal(standing.tallies[PERIOD_WEEK].losses, 1);
}

TEST(a_game_counts_for_today_after_the_clock_was_a_year_ahead)
{
    struct standing standing = {0};
    struct game ahead = finished(MARK_X, sunday_31_january_2027_ms + 400 * (int64_t)DAY_MS);
    struct game today = finished(MARK_X, sunday_31_january_2027_ms);
    standing_count(&standing, &ahead, MARK_X);
    standing_count(&standing, &today, MARK_X);
    for (enum period period = PERIOD_DAY; period < PERIOD_COUNT; period++) {
        assert_int_equal(standing.tallies[period].period_number,
                         period_number(period, today.ended_at_ms));
        assert_int_equal(standing.tallies[period].wins, 1);
    }
}

TEST(a_deviation_grows_by_whole_idle_days_up_to_a_newcomers)
{
    static const struct rating rating = {1900, 60, 0.06};
    static const struct {
        int64_t idle_ms;
        double deviation;
    } cases[] = {
        {-DAY_MS, 60},
        {DAY_MS - 1, 60},
        {DAY_MS, 60.899},
        {100 * (int64_t)DAY_MS, 120.267},
        {10000 * (int64_t)DAY_MS, 350},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct rating after = rating_after_idle(rating, cases[i].idle_ms);
        assert_float_equal(after.deviation, cases[i].deviation, 0.001);
        assert_int_equal(rating_shown(after), 1900);
    }
}

TEST(an_established_rating_turns_provisional_on_the_day_foreseen)
{
    for (int deviation = 30; deviation <= 110; deviation++) {
        struct rating rating = {1500, deviation, 0.06};
        int64_t lasts_ms = rating_established_for_ms(rating);
        assert_false(rating_is_provisional(rating_after_idle(rating, lasts_ms - 1)));
        assert_true(rating_is_provisional(rating_after_idle(rating, lasts_ms)));
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(glickmans_worked_example_comes_out),
        cmocka_unit_test(a_draw_between_equals_changes_only_the_deviation),
        cmocka_unit_test(a_rating_is_provisional_while_its_shown_deviation_is_over_110),
        cmocka_unit_test(a_thousand_wins_over_the_weakest_bot_leave_a_player_provisional),
        cmocka_unit_test(
            an_established_player_gains_little_from_the_weakest_bot_before_turning_provisional),
        cmocka_unit_test(endless_upsets_keep_a_rating_within_bounds),
        cmocka_unit_test(both_sides_are_rated_from_where_they_stood_before),
        cmocka_unit_test(the_sites_bots_keep_their_ratings),
        cmocka_unit_test(each_period_starts_afresh_at_its_own_midnight),
        cmocka_unit_test(a_game_stored_late_does_not_count_for_the_new_day),
        cmocka_unit_test(a_game_counts_for_today_after_the_clock_was_a_year_ahead),
        cmocka_unit_test(a_deviation_grows_by_whole_idle_days_up_to_a_newcomers),
        cmocka_unit_test(an_established_rating_turns_provisional_on_the_day_foreseen),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
