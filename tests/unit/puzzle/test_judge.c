/* The judge, on positions whose answers are plain, and on a sample of the stock. */
#include "positions.h"
#include "puzzle/miss.h"
#include "puzzle/steps.h"
#include "puzzle/stock.h"
#include "puzzle_check.h"

enum {
    SAMPLE_STRIDE = 101,
    NAIVE_NODES = 60000,
};

static struct puzzle puzzle_of(const char *mode, const char *moves, int plies)
{
    return (struct puzzle){.mode = mode_named(mode), .moves = moves, .plies = plies};
}

static struct position after_try(const struct puzzle *puzzle, const char *plies)
{
    struct buffer moves = {0};
    buffer_printf(&moves, "%s %s", puzzle->moves, plies);
    struct position position;
    assert_int_equal(position_read(&position, puzzle->mode, MARK_X, buffer_text(&moves)), OK);
    buffer_finish(&moves);
    return position;
}

static struct try_verdict verdict_on(const struct puzzle *puzzle, const char *plies)
{
    struct position played = after_try(puzzle, plies);
    struct try_verdict verdict;
    assert_int_equal(judge_try(puzzle, &played, &verdict), OK);
    return verdict;
}

/* X has an open three on row 8, and a closed three that can give a four. O has an open three. */
static struct puzzle race(void)
{
    return puzzle_of("gomoku", "g8 g3 h8 h3 i8 i3 b13 a13 c13 o1 d13 o15", 3);
}

TEST(either_end_of_a_three_solves_and_the_reply_blocks)
{
    const struct puzzle puzzle = race();
    struct position start = after_try(&puzzle, "");
    struct try_verdict verdict = verdict_on(&puzzle, "f8");
    assert_int_equal(verdict.status, TRY_CONTINUE);
    assert_int_equal(verdict.plies, 3);
    assert_int_equal(verdict.reply, cell_named(&start, "e8"));
    assert_int_equal(verdict_on(&puzzle, "f8 e8 j8").status, TRY_SOLVED);
    assert_int_equal(verdict_on(&puzzle, "j8").reply, cell_named(&start, "f8"));
    assert_int_equal(verdict_on(&puzzle, "j8 f8 k8").status, TRY_SOLVED);
}

TEST(a_try_that_waits_for_the_solver_continues_with_no_reply)
{
    const struct puzzle puzzle = race();
    static const char *const tries[] = {"", "f8 e8"};
    for (size_t i = 0; i < COUNT_OF(tries); i++) {
        struct try_verdict verdict = verdict_on(&puzzle, tries[i]);
        assert_int_equal(verdict.status, TRY_CONTINUE);
        assert_int_equal(verdict.reply, NO_CELL);
    }
}

TEST(a_wasted_four_is_slower_and_not_wrong)
{
    const struct puzzle puzzle = race();
    struct try_verdict verdict = verdict_on(&puzzle, "e13");
    assert_int_equal(verdict.status, TRY_SLOWER);
    assert_int_equal(verdict.plies, 5);
    assert_int_equal(verdict.refutation.count, 0);
}

TEST(an_idle_move_loses_and_the_refutation_ends_the_game)
{
    const struct puzzle puzzle = race();
    struct try_verdict verdict = verdict_on(&puzzle, "a1");
    assert_int_equal(verdict.failing, FAILING_LOSES);
    assert_int_equal(verdict.plies, 4);
    assert_int_equal(verdict.refutation.count, 3);
    struct position played = after_try(&puzzle, "a1");
    assert_int_equal(check_miss(&played, &verdict, NAIVE_NODES), CHECK_PASSED);
}

TEST(a_refutation_stops_when_its_nodes_run_out_and_the_verdict_stands)
{
    const struct puzzle puzzle = race();
    struct position played = after_try(&puzzle, "a1");
    struct prover *prover = prover_create(puzzle.mode, puzzle.first);
    struct try_verdict verdict;
    miss_judge(prover, (struct miss){&played, 2, NO_CELL}, 0, &verdict);
    prover_destroy(prover);
    assert_int_equal(verdict.failing, FAILING_LOSES);
    assert_int_equal(verdict.refutation.count, 0);
}

TEST(a_move_with_an_open_future_is_not_said_to_lose_or_draw)
{
    const struct puzzle puzzle = puzzle_of("gomoku", "g8 f8 h8 h9 i8 i9 j8 a1", 1);
    struct try_verdict verdict = verdict_on(&puzzle, "o15");
    assert_int_equal(verdict.status, TRY_FAILED);
    assert_int_equal(verdict.failing, FAILING_NO_QUICK_WIN);
    assert_true(verdict.plies > puzzle.plies);
    struct position start = after_try(&puzzle, "");
    assert_int_equal(verdict.refutation.at[0], cell_named(&start, "k8"));
}

static void assert_refused(const struct puzzle *puzzle, const char *plies, const char *detail)
{
    struct position played = after_try(puzzle, plies);
    struct try_verdict verdict;
    assert_int_equal(judge_try(puzzle, &played, &verdict), ERR_BAD_REQUEST);
    assert_string_equal(error_detail(), detail);
    struct cells line;
    assert_int_equal(judge_solution(puzzle, &played, &line), ERR_BAD_REQUEST);
}

TEST(a_made_up_reply_and_play_after_a_miss_are_refused)
{
    const struct puzzle puzzle = race();
    assert_refused(&puzzle, "f8 a1 j8", "The site's reply is e8, not a1.");
    assert_refused(&puzzle, "a1 f3", "The try ended with a1, which misses the quickest win.");
    struct position missed = after_try(&puzzle, "e13");
    struct cells line;
    assert_int_equal(judge_solution(&puzzle, &missed, &line), ERR_BAD_REQUEST);
}

TEST(the_solution_goes_on_from_the_solvers_own_choice)
{
    const struct puzzle puzzle = race();
    static const char *const lines[][3] = {{"f8", "e8", "j8"}, {"j8", "f8", "k8"}};
    for (size_t i = 0; i < COUNT_OF(lines); i++) {
        struct position played = after_try(&puzzle, lines[i][0]);
        struct cells line;
        assert_int_equal(judge_solution(&puzzle, &played, &line), OK);
        assert_int_equal(line.count, 2);
        assert_int_equal(line.at[0], cell_named(&played, lines[i][1]));
        assert_int_equal(line.at[1], cell_named(&played, lines[i][2]));
    }
}

struct coverage {
    int puzzles, lengths, long_steps;
    int slower, failings[FAILING_NO_QUICK_WIN + 1];
};

static bool passes(const struct puzzle *puzzle, enum check check)
{
    if (check == CHECK_FAILED)
        fail_msg("The naive solver disagrees about %s.", puzzle->id);
    return check == CHECK_PASSED;
}

static void check_natural_moves(const struct puzzle *puzzle, struct coverage *coverage)
{
    struct position start = after_try(puzzle, "");
    struct prover *prover = prover_create(puzzle->mode, puzzle->first);
    bool is_solvable = prover_game_of(prover)->least_reach == REACH_ALL;
    struct cells ranked;
    prover_rank(prover, &start, &ranked);
    prover_destroy(prover);
    for (int i = 0; i < MIN(ranked.count, 3); i++) {
        struct position played = step_after(&start, ranked.at[i]);
        struct try_verdict verdict;
        assert_int_equal(judge_try(puzzle, &played, &verdict), OK);
        assert_false(is_solvable && verdict.failing == FAILING_NO_QUICK_WIN);
        if ((verdict.status == TRY_SLOWER || verdict.status == TRY_FAILED) &&
            passes(puzzle, check_miss(&played, &verdict, NAIVE_NODES))) {
            coverage->slower += verdict.status == TRY_SLOWER;
            coverage->failings[verdict.failing]++;
        }
    }
}

TEST(the_naive_solver_agrees_on_a_sample_of_the_stock)
{
    struct stock *stock = stock_create();
    struct puzzle_list all = stock_all(stock);
    struct coverage coverage = {0};
    for (int i = 0; i < all.count; i += SAMPLE_STRIDE, coverage.puzzles++) {
        const struct puzzle *puzzle = &all.at[i];
        assert_true(passes(puzzle, check_win(puzzle, INT64_MAX)));
        coverage.lengths += passes(puzzle, check_length(puzzle, NAIVE_NODES));
        for (int moves = 1; moves <= (puzzle->plies + 1) / 2; moves++) {
            if (!passes(puzzle, check_step(puzzle, moves, NAIVE_NODES)))
                break;
            coverage.long_steps += moves > 2;
        }
        check_natural_moves(puzzle, &coverage);
    }
    assert_true(coverage.lengths > coverage.puzzles / 2);
    assert_true(coverage.long_steps > coverage.puzzles / 2);
    assert_true(coverage.slower > 0);
    assert_true(coverage.failings[FAILING_LOSES] > 0 && coverage.failings[FAILING_DRAWS] > 0);
    stock_destroy(stock);
}

TEST(the_checks_catch_a_wrong_length_and_a_wrong_verdict)
{
    struct puzzle puzzle = race();
    struct position played = after_try(&puzzle, "e13");
    struct try_verdict verdict = {.status = TRY_SLOWER, .plies = 3};
    assert_int_equal(check_miss(&played, &verdict, INT64_MAX), CHECK_FAILED);
    puzzle.plies = 1;
    assert_int_equal(check_win(&puzzle, INT64_MAX), CHECK_FAILED);
    puzzle.plies = 5;
    assert_int_equal(check_length(&puzzle, INT64_MAX), CHECK_FAILED);
    assert_int_equal(check_length(&puzzle, 10), CHECK_TOO_DEEP);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(either_end_of_a_three_solves_and_the_reply_blocks),
        cmocka_unit_test(a_try_that_waits_for_the_solver_continues_with_no_reply),
        cmocka_unit_test(a_wasted_four_is_slower_and_not_wrong),
        cmocka_unit_test(an_idle_move_loses_and_the_refutation_ends_the_game),
        cmocka_unit_test(a_refutation_stops_when_its_nodes_run_out_and_the_verdict_stands),
        cmocka_unit_test(a_move_with_an_open_future_is_not_said_to_lose_or_draw),
        cmocka_unit_test(a_made_up_reply_and_play_after_a_miss_are_refused),
        cmocka_unit_test(the_solution_goes_on_from_the_solvers_own_choice),
        cmocka_unit_test(the_naive_solver_agrees_on_a_sample_of_the_stock),
        cmocka_unit_test(the_checks_catch_a_wrong_length_and_a_wrong_verdict),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
