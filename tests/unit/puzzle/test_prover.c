/* The prover against the naive solver, on positions that no maker chose. */
#include <string.h>

#include "naive_solver.h"
#include "positions.h"
#include "puzzle/steps.h"
#include "rules/renju.h"

static bool loses_at_once(struct prover *prover, const struct position *position)
{
    struct claim win = {position_turn(position), 1, REACH_ALL};
    return position->outcome.ending != ENDING_NONE ||
           prover_test(prover, position, win).truth == TRUTH_TRUE;
}

/* Random moves that leave no win in one, so that the board fills up with chances. */
static struct position calm_position(struct prover *prover, struct mode mode, int plies,
                                     struct rng *rng)
{
    struct position position;
    position_start(&position, mode, MARK_X);
    for (int tries = 0; position.moves.count < plies && tries < 20 * plies; tries++) {
        struct position after = position;
        position_play_random(&after, rng);
        struct claim fork = {position_turn(&after), 2, REACH_ALL};
        bool is_late = after.moves.count > plies - 2;
        if (!loses_at_once(prover, &after) &&
            (is_late || prover_test(prover, &after, fork).truth == TRUTH_FALSE))
            position = after;
    }
    return position;
}

struct trial {
    const char *mode;
    int plies; /* played first */
    int moves; /* the longest claim */
    int positions;
};

static void assert_agree(struct prover *prover, const struct position *position, struct claim claim,
                         int truths[static 2])
{
    struct naive_solver naive = {.nodes_left = INT64_MAX};
    bool wins = naive_wins(&naive, position, claim.side, claim.moves);
    truths[wins]++;
    for (claim.reach = REACH_DIRECT; claim.reach < REACH_ALL; claim.reach++)
        assert_true(wins || prover_test(prover, position, claim).truth == TRUTH_FALSE);
    struct finding finding = prover_test(prover, position, claim);
    assert_int_equal(finding.truth, wins ? TRUTH_TRUE : TRUTH_FALSE);

    bool attacks = position_turn(position) == claim.side;
    assert_true(finding.move != NO_CELL || !(wins && attacks));
    if (finding.move != NO_CELL) {
        struct position after = *position;
        assert_int_equal(position_play(&after, finding.move), OK);
        assert_int_equal(naive_wins(&naive, &after, claim.side, claim.moves - attacks), wins);
    }
}

static void run_trial(struct trial trial)
{
    struct mode mode = mode_named(trial.mode);
    struct prover *prover = prover_create(mode, MARK_X);
    struct rng rng = {(uint64_t)trial.plies};
    int truths[2] = {0};
    for (int i = 0; i < trial.positions; i++) {
        struct position position = calm_position(prover, mode, trial.plies + i % 4, &rng);
        for (enum mark side = MARK_X; side <= MARK_O; side++)
            for (int moves = 1; moves <= trial.moves; moves++)
                assert_agree(prover, &position, (struct claim){side, moves, REACH_ALL}, truths);
    }
    assert_true(truths[false] > 0 && truths[true] > 0);
    prover_destroy(prover);
}

TEST(gravity_is_proved_as_the_naive_solver_proves_it)
{
    run_trial((struct trial){"gravity", 12, 4, 20});
    run_trial((struct trial){"gravity", 30, 7, 20});
}

TEST(ultimate_is_proved_as_the_naive_solver_proves_it)
{
    run_trial((struct trial){"ultimate", 46, 4, 20});
    run_trial((struct trial){"ultimate", 56, 6, 10});
}

TEST(qubic_is_proved_as_the_naive_solver_proves_it)
{
    run_trial((struct trial){"qubic", 20, 3, 6});
    run_trial((struct trial){"qubic", 42, 4, 6});
}

TEST(gomoku_and_renju_are_proved_as_the_naive_solver_proves_them)
{
    run_trial((struct trial){"gomoku", 170, 3, 3});
    run_trial((struct trial){"renju", 170, 3, 3});
}

/* Fills all but two cells, mostly in a pattern that has no runs, and leaves nobody a win in one. */
static bool fill_around(struct prover *prover, struct position *position, const cell_t kept[2],
                        struct rng *rng)
{
    for (int failures = 0; position->moves.count < RENJU_CELLS - 2; failures++) {
        if (failures > 8 * RENJU_CELLS)
            return false;
        cell_t cell = (cell_t)rng_below(rng, RENJU_CELLS);
        bool fits = (cell % RENJU_SIDE / 2 + cell / RENJU_SIDE + position->moves.count) % 2 == 0;
        if (cell == kept[0] || cell == kept[1] || (!fits && failures < RENJU_CELLS / 2))
            continue;
        struct position after = *position;
        if (position_play(&after, cell) == OK && !loses_at_once(prover, &after)) {
            *position = after;
            failures = 0;
        }
    }
    return true;
}

TEST(a_full_renju_board_is_proved_as_the_naive_solver_proves_it)
{
    /* O's h12 makes a four that X may not block, as h8 is an overline. With no other move it draws.
     */
    const char *trap = "e8 h9 f8 h10 g8 h11 i8 d8 j8 k8 h7 g7 h13";
    struct prover *prover = prover_create(mode_named("renju"), MARK_X);
    struct rng rng = {1};
    int truths[2] = {0};
    for (int i = 0; i < 40; i++) {
        struct position position = position_after("renju", trap);
        cell_t kept[] = {cell_named(&position, "h8"), cell_named(&position, "h12")};
        if (!fill_around(prover, &position, kept, &rng))
            continue;
        for (int back = 0; back < 6; back++) {
            for (enum mark side = MARK_X; side <= MARK_O; side++)
                for (int moves = 1; moves <= 4; moves++)
                    assert_agree(prover, &position, (struct claim){side, moves, REACH_ALL}, truths);
            position_rewind(&position, position.moves.count - 1);
        }
    }
    assert_true(truths[false] > 0 && truths[true] > 0);
    prover_destroy(prover);
}

static enum truth truth_of(const char *mode, const char *moves, struct claim claim, uint64_t nodes)
{
    struct position position = position_after(mode, moves);
    struct prover *prover = prover_create(position.mode, MARK_X);
    prover_allow(prover, nodes);
    enum truth truth = prover_test(prover, &position, claim).truth;
    assert_true(prover_nodes(prover) <= nodes);
    prover_destroy(prover);
    return truth;
}

static void assert_only_wins_in(const char *winning_mode, const char *moves, struct claim claim)
{
    static const char *const modes[] = {"gomoku", "renju"};
    for (size_t i = 0; i < COUNT_OF(modes); i++)
        assert_int_equal(truth_of(modes[i], moves, claim, PROVER_UNLIMITED),
                         strcmp(modes[i], winning_mode) == 0 ? TRUTH_TRUE : TRUTH_FALSE);
}

TEST(a_foul_neither_wins_nor_defends)
{
    /* h8 would be a double three, an overline, and the only block of a four, in turn. */
    assert_only_wins_in("gomoku", "f8 a1 g8 o1 h6 a15 h7 o15",
                        (struct claim){MARK_X, 3, REACH_ALL});
    assert_only_wins_in("gomoku", "e8 a1 f8 o1 g8 a15 i8 d8 j8 o15",
                        (struct claim){MARK_X, 1, REACH_ALL});
    assert_only_wins_in("renju", "f8 i9 g8 j10 h6 l12 h7 a1 m13",
                        (struct claim){MARK_O, 2, REACH_ALL});
}

TEST(it_claims_nothing_once_its_nodes_run_out)
{
    struct claim win = {MARK_X, 3, REACH_ALL};
    const char *moves = "f8 a1 g8 o1 h6 a15 h7 o15";
    int unknown = 0;
    for (uint64_t nodes = 1; nodes < 200; nodes++) {
        enum truth truth = truth_of("gomoku", moves, win, nodes);
        assert_int_not_equal(truth, TRUTH_FALSE);
        unknown += truth == TRUTH_UNKNOWN;
        assert_int_not_equal(truth_of("renju", moves, win, nodes), TRUTH_TRUE);
    }
    assert_in_range(unknown, 1, 198);
}

TEST(after_forgetting_it_searches_as_a_new_one_does)
{
    struct position position = position_after("gravity", "d d c e");
    struct prover *prover = prover_create(position.mode, MARK_X);
    uint64_t costs[3];
    for (int i = 0; i < 3; i++) {
        uint64_t before = prover_nodes(prover);
        prover_test(prover, &position, (struct claim){MARK_O, 7, REACH_ALL});
        costs[i] = prover_nodes(prover) - before;
        if (i == 1)
            prover_forget(prover);
    }
    assert_true(costs[1] < costs[0]);
    assert_int_equal(costs[2], costs[0]);
    prover_destroy(prover);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(gravity_is_proved_as_the_naive_solver_proves_it),
        cmocka_unit_test(ultimate_is_proved_as_the_naive_solver_proves_it),
        cmocka_unit_test(qubic_is_proved_as_the_naive_solver_proves_it),
        cmocka_unit_test(gomoku_and_renju_are_proved_as_the_naive_solver_proves_them),
        cmocka_unit_test(a_full_renju_board_is_proved_as_the_naive_solver_proves_it),
        cmocka_unit_test(a_foul_neither_wins_nor_defends),
        cmocka_unit_test(it_claims_nothing_once_its_nodes_run_out),
        cmocka_unit_test(after_forgetting_it_searches_as_a_new_one_does),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
