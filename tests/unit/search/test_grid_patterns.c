/* The pattern network, as the search runs it. */
#include "grid_games.h"

#include <stdlib.h>

#include "search/grid/pvs.h"

static const char *const modes[] = {"gomoku", "standard", "renju", "caro", "grid-20x9-5"};

static void load(struct pvs *pvs, const struct position *position)
{
    pvs_load(pvs, position, eval_networks(position->mode, true));
    assert_non_null(pvs->eval->networks.patterns);
}

static int score_of(struct pvs *pvs, const char *mode, const char *moves)
{
    struct position position = position_of(mode, moves);
    load(pvs, &position);
    return eval_position(pvs->eval, &pvs->field);
}

static void assert_same_judgement(struct pvs *one, struct pvs *other)
{
    struct cells moves;
    set_list(&one->field.empty, &moves);
    int priors[2][MAX_CELLS];
    eval_moves(one->eval, &one->field, &moves, priors[0]);
    eval_moves(other->eval, &other->field, &moves, priors[1]);
    assert_memory_equal(priors[0], priors[1], (size_t)moves.count * sizeof(int));
    assert_int_equal(eval_position(one->eval, &one->field),
                     eval_position(other->eval, &other->field));
}

/* Games are longer than the sheets can hold, and some of their positions are never judged. */
static void compare_through_games(bool is_portable)
{
    struct pvs *kept = pvs_create();
    struct pvs *fresh = pvs_create();
    struct rng rng = {1};
    for (size_t i = 0; i < COUNT_OF(modes); i++) {
        struct position position = position_of(modes[i], "");
        load(kept, &position);
        while (!is_over(&position)) {
            field_play(&kept->field, random_move(&position, &rng));
            if (rng_below(&rng, 2))
                eval_position(kept->eval, &kept->field);
            field_undo(&kept->field);

            load(fresh, &position);
            if (is_portable)
                fresh->eval->patterns.kernels = &pattern_kernels_portable;
            if (rng_below(&rng, 4))
                assert_same_judgement(kept, fresh);
            cell_t move = random_move(&position, &rng);
            position = position_after(&position, move);
            field_play(&kept->field, move);
        }
    }
    pvs_destroy(kept);
    pvs_destroy(fresh);
}

TEST(what_is_kept_over_moves_and_undos_is_what_comes_from_scratch)
{
    compare_through_games(false);
}

TEST(the_portable_code_judges_as_the_vector_code_does)
{
    if (pattern_kernels_fastest() == &pattern_kernels_portable)
        skip();
    compare_through_games(true);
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
    for (size_t i = 0; i < 4; i++) {
        assert_true(score_of(pvs, modes[i], "h8 a1 i8 o1 h9 a15") > EVAL_SCALE);
        assert_true(score_of(pvs, modes[i], "a1 h8 o1 i8 a15 h9") < -EVAL_SCALE);
    }
    pvs_destroy(pvs);
}

TEST(it_serves_only_five_in_a_row_with_room_and_at_full_strength)
{
    assert_non_null(eval_networks(position_of("grid-9x9-5", "").mode, true).patterns);
    assert_null(eval_networks(position_of("grid-9x8-5", "").mode, true).patterns);
    assert_null(eval_networks(position_of("grid-15x15-6", "").mode, true).patterns);
    assert_null(eval_networks(position_of("gomoku", "").mode, false).patterns);
}

TEST(each_line_has_a_number_that_only_its_mirror_image_shares)
{
    struct line_patterns *patterns = test_calloc(1, sizeof *patterns);
    line_patterns_init(patterns);
    int counts[PATTERNS] = {0};
    for (unsigned bits = 0; bits < COUNT_OF(patterns->numbers); bits++) {
        assert_in_range(patterns->numbers[bits][MARK_X], 0, PATTERNS - 1);
        bool is_on_the_board = (bits & bits >> (2 * PATTERN_ARM)) == 0;
        counts[patterns->numbers[bits][MARK_X]] += is_on_the_board;
    }
    int used = 0;
    for (int number = 0; number < PATTERNS; number++) {
        assert_in_range(counts[number], 0, 2);
        used += counts[number] > 0;
    }
    assert_int_equal(used, 81 * 82 / 2);
    test_free(patterns);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(what_is_kept_over_moves_and_undos_is_what_comes_from_scratch),
        cmocka_unit_test(the_portable_code_judges_as_the_vector_code_does),
        cmocka_unit_test(a_turned_board_has_the_same_score),
        cmocka_unit_test(marks_together_in_the_middle_beat_marks_in_the_corners),
        cmocka_unit_test(it_serves_only_five_in_a_row_with_room_and_at_full_strength),
        cmocka_unit_test(each_line_has_a_number_that_only_its_mirror_image_shares),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
