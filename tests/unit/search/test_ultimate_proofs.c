#include <math.h>

#include "cases.h"
#include "search/search.h"
#include "ultimate_games.h"

static int set_up(void **state)
{
    *state = searcher_create();
    return 0;
}

static int tear_down(void **state)
{
    searcher_destroy(*state);
    return 0;
}

static struct analysis analyse(void **state, const struct position *position, uint64_t nodes)
{
    struct analysis analysis;
    search_analyse(*state, position, &(struct search_limits){.nodes = nodes}, &analysis);
    return analysis;
}

/* The mover's result under best play, -1, 0 or 1, by alpha-beta with no table and no shortcut. */
static int solve(const struct ultimate *game, int alpha, int beta)
{
    if (ultimate_is_over(game))
        return ultimate_winner(game) == MARK_NONE    ? 0
               : ultimate_winner(game) == game->turn ? 1
                                                     : -1;
    ultimate_move_t moves[ULTIMATE_CELLS];
    int count = ultimate_moves(game, moves);
    for (int i = 0; i < count && alpha < beta; i++) {
        struct ultimate next = *game;
        ultimate_play(&next, moves[i]);
        int result = -solve(&next, -beta, -alpha);
        alpha = MAX(alpha, result);
    }
    return alpha;
}

/* Every other one is under the rule that counts won boards. */
static struct position random_endgame(struct rng *rng, int round)
{
    for (;;) {
        struct position position = random_ultimate(rng, 48 + (int)rng_below(rng, 14));
        const struct ultimate *game = &position.state.ultimate;
        unsigned empty = 0;
        for (unsigned board = 0; board < ULTIMATE_BOARDS; board++)
            empty +=
                game->closed >> board & 1 ? 0 : ultimate_size(ultimate_empty_squares(game, board));
        if (empty > 16)
            continue;
        position.mode = mode_named(round % 2 ? "ultimate-most" : "ultimate");
        position_rewind(&position, position.moves.count);
        return position;
    }
}

/* Returns the position at the end of the line, every move of which must be legal. */
static struct position follow(struct position position, const struct analysis *analysis)
{
    assert_true(analysis->line.count > 0);
    assert_int_equal(analysis->line.at[0], analysis->best);
    for (int i = 0; i < analysis->line.count; i++)
        assert_int_equal(position_play(&position, analysis->line.at[i]), OK);
    return position;
}

static void check_proof(const struct position *position, const struct analysis *analysis, int truth)
{
    static const enum proof proofs[] = {PROOF_LOSS, PROOF_DRAW, PROOF_WIN};
    assert_int_equal(analysis->proven, proofs[truth + 1]);
    assert_true(analysis->value == truth);

    struct ultimate next = position->state.ultimate;
    ultimate_play(&next, ultimate_move_at(analysis->best));
    assert_int_equal(-solve(&next, -1, 1), truth);
}

static void endgames_are_proven_as_brute_force_finds_them(void **state)
{
    struct rng rng = {1};
    int seen[3] = {0};
    for (int i = 0; i < 1200; i++) {
        struct position position = random_endgame(&rng, i);
        int truth = solve(&position.state.ultimate, -1, 1);
        struct analysis analysis = analyse(state, &position, 500000);
        check_proof(&position, &analysis, truth);
        seen[truth + 1]++;

        struct outcome end = follow(position, &analysis).outcome;
        enum mark mover = position_turn(&position);
        assert_int_not_equal(end.ending, ENDING_NONE);
        assert_int_equal(end.winner, truth == 0  ? MARK_NONE
                                     : truth > 0 ? mover
                                                 : mark_other(mover));
    }
    assert_true(seen[0] > 50 && seen[1] > 50 && seen[2] > 50);
}

static void a_search_that_is_cut_short_claims_no_false_proof(void **state)
{
    struct rng rng = {2};
    int unproven = 0;
    for (int i = 0; i < 600; i++) {
        struct position position = random_endgame(&rng, i);
        int truth = solve(&position.state.ultimate, -1, 1);
        for (uint64_t nodes = 1; nodes < 3000; nodes += nodes / 2 + 1) {
            struct analysis analysis = analyse(state, &position, nodes);
            follow(position, &analysis);
            if (analysis.proven) {
                check_proof(&position, &analysis, truth);
                break;
            }
            assert_true(fabs(analysis.value) < 1);
            unproven++;
        }
    }
    assert_true(unproven > 1000);
}

static void every_known_forced_win_is_proven_with_a_winning_move(void **state)
{
    struct cases cases = cases_open("ultimate-tactics.tsv");
    while (cases_next(&cases)) {
        struct position position = position_after("ultimate", cases_text(&cases, "moves"));
        struct analysis analysis = analyse(state, &position, 250000);
        char best[CELL_NAME_SIZE];
        mode_cell_name(position.mode, analysis.best, best);
        if (analysis.proven != PROOF_WIN || !strstr(cases_text(&cases, "winning_moves"), best))
            fail_msg("line %d: %s, with proof %d", cases.line, best, analysis.proven);
        assert_int_equal(follow(position, &analysis).outcome.winner, position_turn(&position));
    }
}

static void a_search_keeps_to_its_nodes_and_stops_when_told(void **state)
{
    struct position position = position_after("ultimate", "e5");
    assert_in_range(analyse(state, &position, 20000).nodes, 20000, 20000 + 2 * ULTIMATE_CELLS);

    atomic_bool stop = true;
    struct analysis analysis;
    search_analyse(*state, &position, &(struct search_limits){.stop = &stop}, &analysis);
    assert_in_range(analysis.nodes, 1, 1000);
    follow(position, &analysis);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(endgames_are_proven_as_brute_force_finds_them),
        cmocka_unit_test(a_search_that_is_cut_short_claims_no_false_proof),
        cmocka_unit_test(every_known_forced_win_is_proven_with_a_winning_move),
        cmocka_unit_test(a_search_keeps_to_its_nodes_and_stops_when_told),
    };
    return cmocka_run_group_tests(tests, set_up, tear_down);
}
