/* What the grid engine proves, and that it is right. Every search is bounded by nodes. */
#include "cases.h"
#include "grid_games.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "search/grid/pvs.h"

enum {
    MEMO_SIZE = 1 << 20,
    NODES_IN_200_MS = 200000, /* a low guess, for a slow machine */
};

/* Minimax over the rules alone, for one mode of at most 32 cells. */
struct oracle {
    uint64_t boards[MEMO_SIZE];
    int8_t values[MEMO_SIZE];
};

/* 1, 0 or -1, for the side to move. */
static int true_value(struct oracle *oracle, const struct position *position)
{
    if (is_over(position))
        return position->outcome.winner == MARK_NONE ? 0 : -1;
    uint64_t board = 0;
    for (int ply = 0; ply < position->moves.count; ply++)
        board |= (uint64_t)(1 + ply % 2) << (2 * position->moves.at[ply]);
    size_t slot = rng_next(&(struct rng){board}) % MEMO_SIZE;
    if (board && oracle->boards[slot] == board)
        return oracle->values[slot];

    struct cells legal;
    position_legal_moves(position, &legal);
    int best = -1;
    for (int i = 0; i < legal.count && best < 1; i++) {
        struct position next = position_after(position, legal.at[i]);
        int value = -true_value(oracle, &next);
        best = MAX(best, value);
    }
    oracle->boards[slot] = board;
    oracle->values[slot] = (int8_t)best;
    return best;
}

static struct analysis analyse(struct searcher *searcher, const struct position *position,
                               uint64_t nodes)
{
    struct analysis analysis;
    search_analyse(searcher, position, &(struct search_limits){.nodes = nodes}, &analysis);
    assert_int_equal(analysis.line.at[0], analysis.best);
    struct position end = *position;
    for (int i = 0; i < analysis.line.count; i++)
        end = position_after(&end, analysis.line.at[i]);
    assert_true(analysis.proven != PROOF_NONE || fabs(analysis.value) < 1);
    return analysis;
}

/* A random position with that many empty cells, where neither side is one mark from a win. */
static struct position calm_position(struct pvs *pvs, const char *mode, int empty, struct rng *rng)
{
    for (;;) {
        struct position position = position_of(mode, "");
        while (!is_over(&position) && position.moves.count + empty < mode_cell_count(position.mode))
            position = position_after(&position, random_move(&position, rng));
        if (is_over(&position))
            continue;
        pvs_load(pvs, &position, eval_networks(position.mode, true));
        if (!field_threats(&pvs->field, MARK_X, THREAT_FIVE) &&
            !field_threats(&pvs->field, MARK_O, THREAT_FIVE))
            return position;
    }
}

/* Returns whether the pruned search, with no help from the solver, claimed a proof. */
static bool check_pruned_search(struct pvs *pvs, struct oracle *oracle,
                                const struct position *position)
{
    struct budget budget = budget_start(&(struct search_limits){.nodes = 3000});
    struct pvs_result result = pvs_search(pvs, &(struct pvs_request){.depth = MAX_DEPTH}, &budget);
    if (!score_is_proven(result.score))
        return false;
    struct position next = position_after(position, result.move);
    assert_int_equal(true_value(oracle, position), result.score > 0 ? 1 : -1);
    assert_int_equal(true_value(oracle, &next), result.score > 0 ? -1 : 1);
    return true;
}

TEST(proofs_agree_with_brute_force)
{
    static const char *const modes[] = {"grid-4x3-3", "grid-5x3-3", "grid-4x4-4",
                                        "grid-5x5-4", "grid-6x5-4", "grid-8x4-5"};
    static const enum proof proofs[] = {PROOF_LOSS, PROOF_DRAW, PROOF_WIN};
    struct searcher *searcher = searcher_create();
    struct pvs *pvs = pvs_create();
    struct rng rng = {1};
    int seen[3] = {0};
    int claims = 0;
    for (size_t i = 0; i < COUNT_OF(modes); i++) {
        struct oracle *oracle = memory_alloc(sizeof *oracle);
        for (int round = 0; round < 30; round++) {
            struct position position = calm_position(pvs, modes[i], 9 + round % 3, &rng);
            int value = true_value(oracle, &position);
            struct analysis analysis = analyse(searcher, &position, 20000);
            struct position next = position_after(&position, analysis.best);
            assert_int_equal(analysis.proven, proofs[value + 1]);
            assert_true(analysis.value == value);
            assert_int_equal(true_value(oracle, &next), -value);
            claims += check_pruned_search(pvs, oracle, &position);
            seen[value + 1]++;
        }
        free(oracle);
    }
    assert_true(seen[0] >= 5 && seen[1] >= 5 && seen[2] >= 5 && claims >= 20);
    pvs_destroy(pvs);
    searcher_destroy(searcher);
}

TEST(small_boards_are_solved_outright)
{
    static const struct {
        const char *mode;
        enum proof proof;
    } boards[] = {
        {"classic", PROOF_DRAW},     {"grid-4x3-3", PROOF_WIN},  {"grid-4x4-4", PROOF_DRAW},
        {"grid-11x11-3", PROOF_WIN}, {"grid-5x5-4", PROOF_DRAW}, {"grid-7x7-4", PROOF_WIN},
        {"grid-7x7-7", PROOF_DRAW},
    };
    struct searcher *searcher = searcher_create();
    for (size_t i = 0; i < COUNT_OF(boards); i++) {
        struct position position = position_of(boards[i].mode, "");
        assert_int_equal(analyse(searcher, &position, 5 * NODES_IN_200_MS).proven, boards[i].proof);
    }
    searcher_destroy(searcher);
}

TEST(an_open_three_that_can_be_blocked_is_no_proof)
{
    struct searcher *searcher = searcher_create();
    struct position position = position_of("gomoku", "g8 g9 h8 h9 i8");
    assert_int_equal(analyse(searcher, &position, 5000).proven, PROOF_NONE);
    searcher_destroy(searcher);
}

TEST(two_open_threes_are_a_proven_loss_for_the_side_that_faces_them)
{
    struct searcher *searcher = searcher_create();
    struct position position = position_of("gomoku", "g8 a1 h8 a15 i9 o1 i10 o15 i8");
    assert_int_equal(analyse(searcher, &position, 5000).proven, PROOF_LOSS);
    searcher_destroy(searcher);
}

TEST(a_search_of_one_node_still_gives_a_legal_move)
{
    struct searcher *searcher = searcher_create();
    struct position position = position_of("grid-20x20-11", "");
    while (!is_over(&position))
        position = position_after(&position, analyse(searcher, &position, 1).best);
    searcher_destroy(searcher);
}

static struct position start_of(const struct cases *cases, const char *moves)
{
    char mode[MODE_NAME_SIZE];
    mode_name(cases_mode(cases, "grid"), mode);
    return position_of(mode, moves);
}

TEST(every_known_tactic_is_proven)
{
    struct cases cases = cases_open("grid-tactics.tsv");
    struct searcher *searcher = searcher_create();
    while (cases_next(&cases)) {
        struct position position = start_of(&cases, cases_text(&cases, "moves"));
        assert_int_equal(analyse(searcher, &position, NODES_IN_200_MS).proven, PROOF_WIN);
    }
    searcher_destroy(searcher);
}

TEST(no_known_value_is_contradicted)
{
    struct cases cases = cases_open("grid-values.tsv");
    struct searcher *searcher = searcher_create();
    while (cases_next(&cases)) {
        struct position position = start_of(&cases, "");
        enum proof proven = analyse(searcher, &position, 50000).proven;
        bool is_won = strcmp(cases_text(&cases, "value"), "x") == 0;
        if (proven != PROOF_NONE)
            assert_int_equal(proven, is_won ? PROOF_WIN : PROOF_DRAW);
    }
    searcher_destroy(searcher);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(proofs_agree_with_brute_force),
        cmocka_unit_test(small_boards_are_solved_outright),
        cmocka_unit_test(an_open_three_that_can_be_blocked_is_no_proof),
        cmocka_unit_test(two_open_threes_are_a_proven_loss_for_the_side_that_faces_them),
        cmocka_unit_test(a_search_of_one_node_still_gives_a_legal_move),
        cmocka_unit_test(every_known_tactic_is_proven),
        cmocka_unit_test(no_known_value_is_contradicted),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
