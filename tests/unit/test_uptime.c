/* The promise about clocks, on a simulated site: a heartbeat row, one game, and a clock. */
#include "unit.h"

#include "game/action.h"
#include "game/lifecycle.h"
#include "game/timing.h"

enum {
    HOUR_MS = 60 * MINUTE_MS
};

static const struct player players[2] = {{.id = 1}, {.id = 2}};

struct site {
    int64_t now_ms;
    struct uptime uptime;
    struct game game;
};

static void beat_as(struct site *site, struct beat beat)
{
    beat.has_clocks = true;
    site->uptime = uptime_after_beat(site->uptime, site->now_ms, beat);
}

/* Lets time pass with all well. */
static void run(struct site *site, int64_t duration_ms)
{
    for (int64_t left_ms = duration_ms; left_ms > 0; left_ms -= HEARTBEAT_INTERVAL_MS) {
        site->now_ms += MIN(left_ms, HEARTBEAT_INTERVAL_MS);
        beat_as(site, (struct beat){0});
    }
}

static struct game *look(struct site *site)
{
    action_pass_time(&site->game, uptime_moment(site->uptime, site->now_ms));
    return &site->game;
}

static enum error play(struct site *site, const char *move, int lag_ms, int waited_ms)
{
    struct game *game = &site->game;
    const struct player *mover = &players[game_turn(game)];
    struct action action = {.kind = ACTION_MOVE,
                            .move = move,
                            .ply = ANY_PLY,
                            .lag_ms = lag_ms,
                            .waited_ms = waited_ms};
    struct moment now = uptime_moment(site->uptime, site->now_ms);
    now.doubt_ms = MAX(now.doubt_ms, waited_ms + MAX_LAG_MS);
    action_pass_time(game, now);
    action_comes_too_late(game, mover, &action);
    return action_apply(game, mover, &action);
}

/* X is to move, and each side has 10 s. */
static struct site start(void)
{
    struct site site = {.now_ms = DAY_MS, .uptime.beat_at_ms = DAY_MS};
    struct terms terms = {.clock.initial_s = 10};
    assert_int_equal(mode_parse("classic", &terms.mode), OK);
    lifecycle_start(&site.game, "AAAAAAAAAAAA", &terms, uptime_moment(site.uptime, site.now_ms));
    lifecycle_seat(&site.game, MARK_X, &players[MARK_X]);
    lifecycle_seat(&site.game, MARK_O, &players[MARK_O]);
    assert_int_equal(play(&site, "a1", 0, 0), OK);
    assert_int_equal(play(&site, "b1", 0, 0), OK);
    return site;
}

#define assert_left(site, mark, ms) assert_int_equal(timing_left_ms(look(site), mark), ms)

TEST(clocks_stand_still_through_an_outage_and_the_grace_after_it)
{
    struct site site = start();
    run(&site, 8000);
    site.now_ms += MINUTE_MS;
    assert_left(&site, MARK_X, 2000);
    beat_as(&site, (struct beat){0});
    run(&site, GRACE_MS - 1000);
    assert_left(&site, MARK_X, 2000);
    assert_int_equal(site.game.as_of.pause_ms, 1000);
    run(&site, 1500);
    assert_left(&site, MARK_X, 1500);
    assert_int_equal(site.game.timing.credited_ms, MINUTE_MS + GRACE_MS);
}

TEST(a_turn_that_begins_in_the_grace_gets_the_rest_of_it)
{
    struct site site = start();
    beat_as(&site, (struct beat){.starting = true});
    run(&site, 1000);
    assert_int_equal(play(&site, "a2", 0, 0), OK);
    run(&site, GRACE_MS);
    assert_left(&site, MARK_X, 10000);
    assert_left(&site, MARK_O, 9000);
}

TEST(a_server_that_joins_others_stops_no_clock)
{
    struct site site = start();
    beat_as(&site, (struct beat){.starting = true, .others_at_ms = site.now_ms});
    run(&site, 1000);
    assert_left(&site, MARK_X, 9000);
}

TEST(lasting_trouble_is_credited_once)
{
    struct site site = start();
    for (int i = 0; i < 100; i++) {
        site.now_ms += HEARTBEAT_INTERVAL_MS;
        beat_as(&site, (struct beat){.in_trouble = true});
    }
    run(&site, GRACE_MS + 3000);
    assert_left(&site, MARK_X, 7000);
}

TEST(one_silent_server_stops_the_clocks_from_its_last_beat)
{
    struct site site = start();
    run(&site, 9500);
    int64_t silent_since_ms = site.now_ms;
    while (site.now_ms - silent_since_ms < SERVER_GONE_MS) {
        site.now_ms += HEARTBEAT_INTERVAL_MS;
        beat_as(&site, (struct beat){.others_at_ms = silent_since_ms});
        assert_int_equal(look(&site)->status, STATUS_PLAYING);
    }
    assert_left(&site, MARK_X, 500);
}

TEST(clocks_run_true_after_the_databases_clock_jumps)
{
    static const int64_t jumps_ms[][2] = {{HOUR_MS, -HOUR_MS}, {-HOUR_MS, HOUR_MS}};
    for (size_t i = 0; i < COUNT_OF(jumps_ms); i++) {
        struct site site = start();
        for (int jump = 0; jump < 2; jump++) {
            site.now_ms += jumps_ms[i][jump];
            assert_left(&site, MARK_X, 10000 - 3000 * jump);
            beat_as(&site, (struct beat){0});
            run(&site, site.uptime.pause_ms + 3000);
        }
        site.now_ms += MINUTE_MS; /* an outage is still credited */
        assert_left(&site, MARK_X, 4000);
    }
}

TEST(a_move_is_charged_up_to_its_arrival_less_half_a_second_of_lag_at_most)
{
    static const struct {
        int after_ms;
        int lag_ms;
        int waited_ms;
        int left_ms; /* or -1 for too late */
    } cases[] = {
        {3000, 0, 1000, 8000}, {3000, 200, 0, 7200}, {3000, 9000, 0, 7500}, {100, 500, 0, 10000},
        {11000, 0, 1200, 200}, {10400, 500, 0, 100}, {10000, 0, 0, -1},     {10500, 9000, 0, -1},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct site site = start();
        run(&site, cases[i].after_ms);
        enum error error = play(&site, "a2", cases[i].lag_ms, cases[i].waited_ms);
        assert_int_equal(error, cases[i].left_ms < 0 ? ERR_GAME_OVER : OK);
        assert_int_equal(site.game.result.ending, error == OK ? ENDING_NONE : ENDING_TIMEOUT);
        assert_left(&site, MARK_X, MAX(0, cases[i].left_ms));
    }
}

TEST(a_flag_waits_for_the_moves_in_another_servers_queue)
{
    struct site site = start();
    run(&site, 9500);
    site.now_ms += 1500;
    beat_as(&site, (struct beat){.waited_ms = 1100});
    assert_int_equal(look(&site)->status, STATUS_PLAYING);
    beat_as(&site, (struct beat){0});
    assert_int_equal(look(&site)->result.ending, ENDING_TIMEOUT);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(clocks_stand_still_through_an_outage_and_the_grace_after_it),
        cmocka_unit_test(a_turn_that_begins_in_the_grace_gets_the_rest_of_it),
        cmocka_unit_test(a_server_that_joins_others_stops_no_clock),
        cmocka_unit_test(lasting_trouble_is_credited_once),
        cmocka_unit_test(one_silent_server_stops_the_clocks_from_its_last_beat),
        cmocka_unit_test(clocks_run_true_after_the_databases_clock_jumps),
        cmocka_unit_test(a_move_is_charged_up_to_its_arrival_less_half_a_second_of_lag_at_most),
        cmocka_unit_test(a_flag_waits_for_the_moves_in_another_servers_queue),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
