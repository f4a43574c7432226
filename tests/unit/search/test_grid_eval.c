/* The grid engine's evaluation, and the tuner that makes its weights. */
#include "grid_games.h"

#include <stdlib.h>

#include "search/grid/pvs.h"
#include "train/grid/tuner.h"

static void load(struct pvs *pvs, const struct position *position)
{
    pvs_load(pvs, position, eval_networks(position->mode, false));
}

static int score_of(struct pvs *pvs, const char *mode, const char *moves)
{
    struct position position = position_of(mode, moves);
    load(pvs, &position);
    return eval_position(pvs->eval, &pvs->field);
}

TEST(a_score_kept_over_moves_and_undos_is_the_one_from_scratch)
{
    static const char *const modes[] = {"gomoku", "grid-7x7-4", "grid-20x9-7"};
    struct pvs *kept = pvs_create();
    struct pvs *fresh = pvs_create();
    struct rng rng = {1};
    for (size_t i = 0; i < COUNT_OF(modes); i++) {
        struct position position = position_of(modes[i], "");
        load(kept, &position);
        while (!is_over(&position)) {
            field_play(&kept->field, random_move(&position, &rng));
            eval_position(kept->eval, &kept->field);
            field_undo(&kept->field);

            load(fresh, &position);
            assert_int_equal(eval_position(kept->eval, &kept->field),
                             eval_position(fresh->eval, &fresh->field));
            cell_t move = random_move(&position, &rng);
            position = position_after(&position, move);
            field_play(&kept->field, move);
        }
    }
    pvs_destroy(kept);
    pvs_destroy(fresh);
}

TEST(a_turned_board_has_the_same_score)
{
    struct pvs *pvs = pvs_create();
    int score = score_of(pvs, "gomoku", "c4 d4 d5 e7 c6");
    assert_int_equal(score_of(pvs, "gomoku", "d3 d4 e4 g5 f3"), score);
    assert_int_equal(score_of(pvs, "gomoku", "m4 l4 l5 k7 m6"), score);
    pvs_destroy(pvs);
}

TEST(marks_together_in_the_middle_beat_marks_in_the_corners)
{
    struct pvs *pvs = pvs_create();
    assert_true(score_of(pvs, "gomoku", "h8 a1 i8 o1 h9 a15") > EVAL_SCALE);
    assert_true(score_of(pvs, "gomoku", "a1 h8 o1 i8 a15 h9") < -EVAL_SCALE);
    assert_true(score_of(pvs, "grid-7x7-4", "d4 a1") > EVAL_SCALE);
    pvs_destroy(pvs);
}

static struct tuner *tuned(int64_t seed)
{
    struct tuning plan = {.connect = 5, .seed = seed, .rounds = 2, .positions = 200, .nodes = 100};
    struct tuner *tuner = tuner_create(&plan);
    while (tuner->round < plan.rounds)
        tuner_run_round(tuner);
    return tuner;
}

TEST(the_seed_decides_the_weights)
{
    struct tuner *tuners[] = {tuned(1), tuned(1), tuned(2)};
    assert_memory_equal(&tuners[0]->weights, &tuners[1]->weights, sizeof(struct grid_weights));
    assert_memory_not_equal(&tuners[0]->weights, &tuners[2]->weights, sizeof(struct grid_weights));
    for (size_t i = 0; i < COUNT_OF(tuners); i++)
        tuner_destroy(tuners[i]);
}

TEST(study_lowers_both_errors)
{
    struct tuner *tuner = tuned(1);
    struct losses before = fit_study(tuner->fit, &tuner->examples, 2000, 0, &tuner->rng);
    fit_study(tuner->fit, &tuner->examples, 20000, 0.05F, &tuner->rng);
    struct losses after = fit_study(tuner->fit, &tuner->examples, 2000, 0, &tuner->rng);
    assert_true(after.score < 0.9 * before.score);
    assert_true(after.move < 0.9 * before.move);
    tuner_destroy(tuner);
}

static cell_t first_pick(struct pvs *pvs, cell_t *second)
{
    struct cell_set near = field_near_marks(&pvs->field);
    struct picker picker;
    picker_start(&picker, &(struct picking){&pvs->field, pvs->eval, &pvs->field.empty, &near,
                                            NO_CELL, &pvs->history});
    cell_t first = picker_next(&picker);
    *second = picker_next(&picker);
    return first;
}

TEST(a_move_that_ended_searches_is_tried_first_until_that_fades)
{
    struct mode mode;
    assert_int_equal(mode_parse("gomoku", &mode), OK);
    struct position position;
    position_start(&position, mode, MARK_X);
    struct pvs *pvs = pvs_create();
    pvs_load(pvs, &position, eval_networks(position.mode, false));
    cell_t tried[2];
    cell_t second;
    tried[0] = first_pick(pvs, &tried[1]);
    for (int i = 0; i < 100; i++)
        history_record(&pvs->history, &pvs->field, tried, 2, MAX_DEPTH);
    assert_int_equal(first_pick(pvs, &second), tried[1]);
    for (int i = 0; i < 30; i++)
        history_fade(&pvs->history);
    assert_int_equal(first_pick(pvs, &second), tried[0]);
    pvs_destroy(pvs);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_score_kept_over_moves_and_undos_is_the_one_from_scratch),
        cmocka_unit_test(a_turned_board_has_the_same_score),
        cmocka_unit_test(marks_together_in_the_middle_beat_marks_in_the_corners),
        cmocka_unit_test(the_seed_decides_the_weights),
        cmocka_unit_test(study_lowers_both_errors),
        cmocka_unit_test(a_move_that_ended_searches_is_tried_first_until_that_fades),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
