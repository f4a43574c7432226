/* What the engines for misère, Qubic and vanishing each promise, and their levels and gravity's. */
#include "base/text.h"
#include "positions.h"
#include "search/search.h"

static const struct search_limits ample = {.nodes = 2000000};

static int create_searcher(void **state)
{
    *state = searcher_create();
    return 0;
}

static int destroy_searcher(void **state)
{
    searcher_destroy(*state);
    return 0;
}

static struct analysis analysed(struct searcher *searcher, const struct position *position,
                                uint64_t nodes)
{
    struct analysis analysis;
    search_analyse(searcher, position, &(struct search_limits){.nodes = nodes}, &analysis);
    return analysis;
}

static struct position after(const struct position *position, cell_t cell)
{
    struct position next = *position;
    assert_int_equal(position_play(&next, cell), OK);
    return next;
}

/* The worst result that the top level gets as `side`, over every line of the opponent's. */
static int worst_result(struct searcher *searcher, const struct position *position, enum mark side)
{
    if (position->outcome.ending != ENDING_NONE)
        return position->outcome.winner == MARK_NONE ? 0
               : position->outcome.winner == side    ? 1
                                                     : -1;
    struct cells moves;
    position_legal_moves(position, &moves);
    if (position_turn(position) == side) {
        uint64_t seed = text_hash(&position->moves, sizeof position->moves);
        moves = (struct cells){1, {search_choose(searcher, position, MAX_LEVEL, seed, &ample)}};
    }
    int worst = 1;
    for (int i = 0; i < moves.count; i++) {
        struct position next = after(position, moves.at[i]);
        int result = worst_result(searcher, &next, side);
        worst = MIN(worst, result);
    }
    return worst;
}

TEST(misere_is_a_draw_that_only_the_centre_keeps)
{
    struct position position = position_after("misere", "");
    struct analysis analysis = analysed(*state, &position, ample.nodes);
    assert_int_equal(analysis.proven, PROOF_DRAW);
    assert_int_equal(analysis.best, cell_named(&position, "b2"));
    position = position_after("misere", "a1");
    assert_int_equal(analysed(*state, &position, ample.nodes).proven, PROOF_WIN);
}

TEST(the_top_level_never_loses_at_misere)
{
    struct position position = position_after("misere", "");
    assert_int_equal(worst_result(*state, &position, MARK_X), 0);
    assert_int_equal(worst_result(*state, &position, MARK_O), 0);
}

TEST(the_top_level_wins_vanishing_from_the_first_move_against_every_defence)
{
    struct position position = position_after("vanishing", "");
    assert_int_equal(analysed(*state, &position, 1).proven, PROOF_WIN);
    assert_int_equal(worst_result(*state, &position, MARK_X), 1);
}

/* The value that the proofs after each move imply. */
static int value_of_children(struct searcher *searcher, const struct position *position)
{
    struct cells legal;
    position_legal_moves(position, &legal);
    int best = -1;
    for (int i = 0; i < legal.count; i++) {
        struct position next = after(position, legal.at[i]);
        int value = next.outcome.ending == ENDING_NONE ? -(int)analysed(searcher, &next, 1).value
                                                       : next.outcome.ending == ENDING_LINE;
        best = MAX(best, value);
    }
    return best;
}

/* Each round passes chances to win, which repetition then takes away. */
TEST(a_vanishing_win_that_needs_a_third_occurrence_is_not_a_win)
{
    static const char *const round[] = {"a1", "c3", "b2", "b1", "c2", "a2", "a3"};
    struct position position = position_after("vanishing", "");
    double values[MAX_CELLS];
    int changed = 0;
    for (int ply = 0; position.outcome.ending == ENDING_NONE; ply++) {
        values[ply] = analysed(*state, &position, 1).value;
        assert_int_equal((int)values[ply], value_of_children(*state, &position));
        changed += ply >= 20 && values[ply] != values[ply - 14];
        position = after(&position, cell_named(&position, round[ply % 7]));
    }
    assert_true(changed > 0);
}

/* Whether the last move of the line wins, and each of the defender's moves was a forced block. */
static bool is_forcing_win(struct position position, const struct cells *line)
{
    for (int i = 0; i < line->count; i++) {
        cell_t other = 0;
        while (other == line->at[i] || position_mark_at(&position, other) != MARK_NONE)
            other++;
        if (i % 2 == 1) {
            struct position ignored = after(&position, other);
            assert_int_equal(ignored.outcome.ending, ENDING_NONE);
            if (after(&ignored, line->at[i]).outcome.ending != ENDING_LINE)
                return false;
        }
        position = after(&position, line->at[i]);
    }
    return line->count % 2 == 1 && position.outcome.ending == ENDING_LINE;
}

TEST(qubic_finds_long_runs_of_forcing_moves_and_plays_them_out)
{
    struct rng rng = {1};
    int long_runs = 0;
    for (int game = 0; game < 100; game++) {
        struct position position = position_after("qubic", "");
        prolong(&position, 12, &rng);
        struct analysis analysis = analysed(*state, &position, 10000);
        if (analysis.proven != PROOF_WIN)
            continue;
        long_runs += analysis.line.count >= 11 && is_forcing_win(position, &analysis.line);

        enum mark winner = position_turn(&position);
        const struct search_limits limits = {.nodes = 50000};
        while (position.outcome.ending == ENDING_NONE)
            position = after(&position, search_choose(*state, &position, MAX_LEVEL, 1, &limits));
        assert_int_equal(position.outcome.winner, winner);
    }
    assert_true(long_runs >= 5);
}

TEST(a_qubic_fork_must_wait_while_the_opponent_has_a_three)
{
    struct position position = position_after("qubic", "1:a1 4:b1 1:b1 4:b2 1:d2 3:c4 1:d3 2:a3");
    struct analysis analysis = analysed(*state, &position, 1000);
    assert_int_equal(analysis.proven, PROOF_WIN);
    assert_int_equal(analysis.best, cell_named(&position, "1:d1"));

    position = position_after("qubic", "1:a1 4:b1 1:b1 4:b2 1:d2 4:b3 1:d3 2:a3");
    assert_int_equal(analysed(*state, &position, 1000).best, cell_named(&position, "4:b4"));
}

static double score_against(struct searcher *searcher, const char *mode, int level, int other)
{
    enum {
        GAMES = 30
    };
    const struct search_limits limits = {.nodes = 5000};
    struct rng rng = {3};
    double points = 0;
    for (int game = 0; game < GAMES; game++) {
        struct position position;
        position_start(&position, mode_named(mode), game % 2 == 0 ? MARK_X : MARK_O);
        while (position.outcome.ending == ENDING_NONE) {
            int mover = position_turn(&position) == MARK_X ? level : other;
            position = after(&position,
                             search_choose(searcher, &position, mover, rng_next(&rng), &limits));
        }
        points += position.outcome.winner == MARK_NONE ? 0.5 : position.outcome.winner == MARK_X;
    }
    return points / GAMES;
}

TEST(a_level_beats_the_one_two_below_it)
{
    static const char *const modes[] = {"gravity", "misere-5x5-3", "qubic", "vanishing"};
    for (size_t i = 0; i < COUNT_OF(modes); i++)
        for (int level = 3; level <= 5; level += 2)
            assert_true(score_against(*state, modes[i], level, level - 2) > 0.6);
}

static int blocks_in_100(struct searcher *searcher, const char *moves, const char *block, int level)
{
    struct position position = position_after("gravity", moves);
    int blocks = 0;
    for (uint64_t seed = 0; seed < 100; seed++)
        blocks +=
            search_choose(searcher, &position, level, seed,
                          &(struct search_limits){.nodes = 500}) == cell_named(&position, block);
    return blocks;
}

TEST(the_first_level_often_overlooks_a_threat_and_the_fifth_never_does)
{
    assert_in_range(blocks_in_100(*state, "a d a d a", "a", 1), 30, 85);
    assert_int_equal(blocks_in_100(*state, "a d a d a", "a", 5), 100);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(misere_is_a_draw_that_only_the_centre_keeps),
        cmocka_unit_test(the_top_level_never_loses_at_misere),
        cmocka_unit_test(the_top_level_wins_vanishing_from_the_first_move_against_every_defence),
        cmocka_unit_test(a_vanishing_win_that_needs_a_third_occurrence_is_not_a_win),
        cmocka_unit_test(qubic_finds_long_runs_of_forcing_moves_and_plays_them_out),
        cmocka_unit_test(a_qubic_fork_must_wait_while_the_opponent_has_a_three),
        cmocka_unit_test(a_level_beats_the_one_two_below_it),
        cmocka_unit_test(the_first_level_often_overlooks_a_threat_and_the_fifth_never_does),
    };
    return cmocka_run_group_tests(tests, create_searcher, destroy_searcher);
}
