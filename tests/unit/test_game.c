#include "unit.h"

#include "game/absence.h"
#include "game/action.h"
#include "game/lifecycle.h"
#include "game/timing.h"

static const struct player ada = {.id = 1, .name = "Ada"};
static const struct player lin = {.id = 2, .name = "Lin"};
static const struct player bot = {.id = 3, .name = "Bot", .bot = true, .bot_level = 3};

static struct game waiting(const char *mode, struct terms terms)
{
    struct game game;
    assert_int_equal(mode_parse(mode, &terms.mode), OK);
    lifecycle_start(&game, "AAAAAAAAAAAA", &terms, (struct moment){.now_ms = 1000});
    lifecycle_seat(&game, MARK_X, &ada);
    return game;
}

static struct game started(const char *mode, struct terms terms)
{
    struct game game = waiting(mode, terms);
    const struct player *opponent = terms.opponent == OPPONENT_BOT ? &bot : &lin;
    lifecycle_seat(&game, MARK_O, terms.opponent == OPPONENT_LOCAL ? &ada : opponent);
    return game;
}

/* Of `elapsed_ms`, the service was down for `down_ms`. */
static void pass(struct game *game, int64_t elapsed_ms, int64_t down_ms)
{
    action_pass_time(game, (struct moment){.now_ms = game->as_of.now_ms + elapsed_ms,
                                           .down_ms = game->as_of.down_ms + down_ms});
}

static enum error move_at(struct game *game, const struct player *player, const char *move, int ply)
{
    return action_apply(game, player, &(struct action){ACTION_MOVE, .move = move, .ply = ply});
}

static void play(struct game *game, const char *move)
{
    assert_int_equal(move_at(game, &game->players[game_turn(game)], move, ANY_PLY), OK);
}

static enum error act(struct game *game, const struct player *player, enum action_kind kind)
{
    return action_apply(game, player, &(struct action){.kind = kind});
}

static enum error offer(struct game *game, const struct player *player, enum offer what)
{
    struct action action = {ACTION_OFFER, .offer = what, .rematch_id = "BBBBBBBBBBBB"};
    return action_apply(game, player, &action);
}

/* A classic game in which each side has moved, with X to move. */
static struct game under_way(struct terms terms)
{
    struct game game = started("classic", terms);
    play(&game, "a1");
    play(&game, "b1");
    return game;
}

static void assert_lost_on_time(const struct game *game, enum mark loser)
{
    assert_int_equal(game->status, STATUS_FINISHED);
    assert_int_equal(game->result.ending, ENDING_TIMEOUT);
    assert_int_equal(game->result.winner, mark_other(loser));
    assert_int_equal(game->timing.check_at_ms, 0);
}

TEST(a_move_is_checked_in_order_and_a_refusal_changes_nothing)
{
    static const struct {
        const struct player *player;
        const char *move;
        int ply;
        enum error error;
    } cases[] = {
        {&bot, "z9", 7, ERR_NOT_A_PLAYER},
        {&lin, "z9", 7, ERR_BAD_CELL},
        {&lin, "a1", 7, ERR_STALE_PLY},
        {&lin, "a1", 0, ERR_STALE_PLY},
        {&lin, "a1", 2, ERR_NOT_YOUR_TURN},
        {&ada, "a1", 2, ERR_CELL_TAKEN},
        {&ada, " A1 ", 0, OK},
    };
    struct game game = under_way((struct terms){.clock.initial_s = 60});
    pass(&game, 500, 0);
    int version = game.version;
    struct timing timing = game.timing;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_int_equal(move_at(&game, cases[i].player, cases[i].move, cases[i].ply),
                         cases[i].error);
        assert_int_equal(game.version, version);
        assert_memory_equal(&game.timing, &timing, sizeof timing);
    }
}

TEST(a_repeated_column_is_the_move_that_it_was_then)
{
    struct game game = started("gravity", (struct terms){0});
    play(&game, "d");
    play(&game, "d");
    assert_int_equal(move_at(&game, &ada, "d", 0), OK);
    assert_int_equal(game.position.moves.count, 2);
}

TEST(clocks_start_once_both_have_moved_and_gain_their_increment)
{
    struct game game = started("classic", (struct terms){.clock = {0, 10, 2}});
    pass(&game, 30000, 0);
    play(&game, "a1");
    pass(&game, 30000, 0);
    play(&game, "b1");
    pass(&game, 3000, 0);
    play(&game, "a2");
    pass(&game, 1000, 0);
    assert_int_equal(timing_left_ms(&game, MARK_X), 9000);
    assert_int_equal(timing_left_ms(&game, MARK_O), 9000);
}

TEST(a_game_is_lost_on_time_at_the_deadline_and_once)
{
    struct game game = under_way((struct terms){.clock.per_move_s = 5});
    pass(&game, 4999, 0);
    assert_int_equal(game.status, STATUS_PLAYING);
    pass(&game, 1, 0);
    assert_lost_on_time(&game, MARK_X);
    assert_int_equal(timing_left_ms(&game, MARK_X), 0);

    int version = game.version;
    pass(&game, 1000, 500);
    assert_int_equal(game.version, version);
}

TEST(an_outage_is_credited_once)
{
    struct game game = under_way((struct terms){.clock.initial_s = 10});
    pass(&game, 63000, 60000);
    pass(&game, 0, 0);
    assert_int_equal(timing_left_ms(&game, MARK_X), 7000);
    assert_int_equal(game.timing.credited_ms, 60000);
}

TEST(a_takeback_leaves_each_side_its_own_time)
{
    struct game game = under_way((struct terms){.clock.initial_s = 60});
    pass(&game, 54000, 0);
    play(&game, "a2");
    assert_int_equal(offer(&game, &ada, OFFER_TAKEBACK), OK);
    pass(&game, 1000, 0);
    assert_int_equal(offer(&game, &lin, OFFER_TAKEBACK), OK);
    assert_int_equal(game.position.moves.count, 2);
    assert_int_equal(timing_left_ms(&game, MARK_X), 6000);
    assert_int_equal(timing_left_ms(&game, MARK_O), 59000);
}

TEST(a_takeback_takes_back_the_increments_but_not_the_last_second)
{
    struct game game = under_way((struct terms){.clock = {.initial_s = 60, .increment_s = 10}});
    pass(&game, 59500, 0);
    play(&game, "a2");
    pass(&game, 2000, 0);
    play(&game, "c2");
    assert_int_equal(offer(&game, &ada, OFFER_TAKEBACK), OK);
    assert_int_equal(offer(&game, &lin, OFFER_TAKEBACK), OK);
    assert_int_equal(game.position.moves.count, 2);
    assert_int_equal(timing_left_ms(&game, MARK_X), 1000);
    assert_int_equal(timing_left_ms(&game, MARK_O), 58000);
}

TEST(an_offer_does_not_put_off_a_clock_or_a_strangers_first_move)
{
    struct game timed = under_way((struct terms){.clock.per_move_s = 60});
    struct game paired = started("classic", (struct terms){.opponent = OPPONENT_ANYONE});
    for (struct game *game = &timed; game; game = game == &timed ? &paired : NULL) {
        pass(game, 59000, 0);
        assert_int_equal(offer(game, &ada, OFFER_DRAW), OK);
        pass(game, 1000, 0);
    }
    assert_lost_on_time(&timed, MARK_X);
    assert_int_equal(paired.status, STATUS_ABORTED);
}

TEST(a_seek_lasts_a_minute_from_its_last_watcher)
{
    struct game game = waiting("classic", (struct terms){.opponent = OPPONENT_ANYONE});
    pass(&game, 50000, 0);
    assert_int_equal(act(&game, &(struct player){0}, ACTION_WATCH), OK);
    pass(&game, 59999, 0);
    assert_int_equal(game.version, 1);
    pass(&game, 1, 0);
    assert_int_equal(game.status, STATUS_ABORTED);
}

TEST(a_game_can_be_claimed_after_thirty_seconds_of_absence_outside_outages)
{
    struct game game = under_way((struct terms){.clock.initial_s = 600});
    assert_true(absence_set(&game, MARK_O, true));
    assert_int_equal(absence_claim_in_ms(&game, MARK_O), 30000);
    pass(&game, 39999, 10000);
    assert_int_equal(act(&game, &ada, ACTION_CLAIM), ERR_NOT_ALLOWED);
    pass(&game, 1, 0);
    assert_int_equal(act(&game, &ada, ACTION_CLAIM), OK);
    assert_lost_on_time(&game, MARK_O);
}

TEST(an_idle_game_is_lost_only_if_it_is_rated)
{
    struct game rated = under_way((struct terms){.rated = true});
    struct game casual = under_way((struct terms){0});
    pass(&rated, IDLE_PATIENCE_MS, 0);
    pass(&casual, IDLE_PATIENCE_MS, 0);
    assert_lost_on_time(&rated, MARK_X);
    assert_int_equal(casual.status, STATUS_ABORTED);
}

TEST(a_check_is_planned_for_when_the_flag_can_fall_at_the_latest)
{
    struct game game = under_way((struct terms){.clock.initial_s = 60});
    static const char *const moves[] = {"a2", "b2", "c3", "c1"};
    for (size_t i = 0; i < COUNT_OF(moves); i++) {
        pass(&game, i % 2 == 0 ? 25000 : 100, 0);
        play(&game, moves[i]);
        int64_t deadline_ms = game.as_of.now_ms + timing_left_ms(&game, game_turn(&game));
        assert_in_range(game.timing.check_at_ms, game.as_of.now_ms + 1, deadline_ms + MAX_LAG_MS);
    }
}

TEST(a_bots_move_for_a_position_that_was_taken_back_is_refused)
{
    struct game game = started("classic", (struct terms){.opponent = OPPONENT_BOT});
    play(&game, "a1");
    struct action reply = {ACTION_MOVE, .move = "b2", .ply = ANY_PLY,
                           .moves_hash = game_moves_hash(&game)};
    assert_int_equal(offer(&game, &ada, OFFER_TAKEBACK), OK);
    play(&game, "c3");
    assert_int_equal(action_apply(&game, &bot, &reply), ERR_STALE_PLY);
}

TEST(a_rematch_keeps_the_marks_and_the_score_and_the_other_side_starts)
{
    struct game old = under_way((struct terms){0});
    assert_int_equal(offer(&old, &ada, OFFER_REMATCH), ERR_NOT_ALLOWED);
    assert_int_equal(act(&old, &lin, ACTION_RESIGN), OK);
    assert_int_equal(offer(&old, &ada, OFFER_REMATCH), OK);
    assert_string_equal(old.rematch, "");
    assert_int_equal(offer(&old, &lin, OFFER_REMATCH), OK);

    struct game game;
    lifecycle_start_rematch(&game, &old);
    assert_int_equal(game.players[MARK_X].id, ada.id);
    assert_int_equal(game_turn(&game), MARK_O);
    assert_int_equal(game_series(&game).wins[MARK_X], 1);
}

TEST(in_a_local_game_undo_takes_one_move_and_the_side_to_move_resigns)
{
    struct game game = under_way((struct terms){.opponent = OPPONENT_LOCAL});
    play(&game, "c3");
    assert_int_equal(offer(&game, &ada, OFFER_TAKEBACK), OK);
    assert_int_equal(game.position.moves.count, 2);
    assert_int_equal(act(&game, &ada, ACTION_RESIGN), OK);
    assert_int_equal(game.result.winner, MARK_O);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_move_is_checked_in_order_and_a_refusal_changes_nothing),
        cmocka_unit_test(a_repeated_column_is_the_move_that_it_was_then),
        cmocka_unit_test(clocks_start_once_both_have_moved_and_gain_their_increment),
        cmocka_unit_test(a_game_is_lost_on_time_at_the_deadline_and_once),
        cmocka_unit_test(an_outage_is_credited_once),
        cmocka_unit_test(a_takeback_leaves_each_side_its_own_time),
        cmocka_unit_test(a_takeback_takes_back_the_increments_but_not_the_last_second),
        cmocka_unit_test(an_offer_does_not_put_off_a_clock_or_a_strangers_first_move),
        cmocka_unit_test(a_seek_lasts_a_minute_from_its_last_watcher),
        cmocka_unit_test(a_game_can_be_claimed_after_thirty_seconds_of_absence_outside_outages),
        cmocka_unit_test(an_idle_game_is_lost_only_if_it_is_rated),
        cmocka_unit_test(a_check_is_planned_for_when_the_flag_can_fall_at_the_latest),
        cmocka_unit_test(a_bots_move_for_a_position_that_was_taken_back_is_refused),
        cmocka_unit_test(a_rematch_keeps_the_marks_and_the_score_and_the_other_side_starts),
        cmocka_unit_test(in_a_local_game_undo_takes_one_move_and_the_side_to_move_resigns),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
