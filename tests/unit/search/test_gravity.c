/* Gravity's solver and book. */
#include "base/memory.h"
#include "base/text.h"
#include "cases.h"
#include "positions.h"
#include "search/gravity/gravity_lines.h"
#include "search/lines/line_bot.h"
#include "train/gravity/book_maker.h"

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

static struct position after_columns(const char *digits)
{
    struct position position = position_after("gravity", "");
    for (; *digits; digits++)
        position =
            after(&position, cell_named(&position, (char[]){(char)(*digits - '1' + 'a'), 0}));
    return position;
}

static struct solution solved(struct gravity_solver *solver, const struct position *position)
{
    struct budget budget = budget_start(&ample);
    struct solution solution = gravity_solver_solve(solver, position, &budget);
    assert_int_not_equal(solution.proven, PROOF_NONE);
    return solution;
}

TEST(the_recorded_middle_games_are_proven_and_no_score_is_contradicted)
{
    struct cases cases = cases_open("gravity-scores.tsv");
    while (cases_next(&cases)) {
        struct position position = after_columns(cases_text(&cases, "columns"));
        bool is_opening = text_starts_with(cases_text(&cases, "set"), "Test_L1");
        struct analysis analysis = analysed(*state, &position, is_opening ? 30000 : ample.nodes);
        long long score = cases_number(&cases, "score");
        assert_true(is_opening || analysis.proven != PROOF_NONE);
        assert_true(analysis.proven == PROOF_NONE || analysis.value == (score > 0) - (score < 0));
    }
}

/* The value of a move to its maker, by alpha-beta alone, which shares no code with the solver. */
static int value_by_alpha_beta(struct line_search *search, const struct position *position,
                               cell_t cell)
{
    struct position next = after(position, cell);
    if (next.outcome.ending != ENDING_NONE)
        return next.outcome.ending == ENDING_LINE;
    line_search_start(search, &next, line_bot_analyst, 0, budget_start(&ample));
    line_search_deepen(search);
    assert_int_not_equal(search->proven, PROOF_NONE);
    return -(int)proof_value(search->proven);
}

/* Random moves seldom leave a game open for long, so these avoid losing at once where they can. */
static struct position open_position(const char *mode, int empty, struct rng *rng)
{
    struct position position = position_after(mode, "");
    struct board_shape shape = stacks_shape_of(position.mode);
    while (mode_cell_count(position.mode) - position.moves.count > empty) {
        struct stacks stacks = stacks_of(shape, &position);
        uint64_t moves = stacks_safe_moves(shape, stacks) & ~stacks.threats;
        for (int skip = (int)rng_below(rng, MAX(1, __builtin_popcountll(moves))); skip > 0; skip--)
            moves &= moves - 1;
        position =
            moves ? after(&position, stacks_cell_of(shape, moves)) : position_after(mode, "");
    }
    return position;
}

TEST(the_solver_agrees_with_alpha_beta_on_every_move_and_shape_of_board)
{
    static const struct {
        const char *mode;
        int empty, games;
    } rows[] = {
        {"gravity", 16, 200},       {"gravity-4x4-3", 11, 40}, {"gravity-5x5-4", 14, 40},
        {"gravity-6x5-4", 14, 40},  {"gravity-8x7-5", 13, 40}, {"gravity-16x3-4", 9, 40},
        {"gravity-3x20-4", 14, 40}, {"gravity-6x6-5", 13, 40},
    };
    struct line_search *search = memory_alloc(sizeof *search);
    line_search_init(search, &gravity_game);
    struct gravity_solver solver;
    gravity_solver_init(&solver, 1);
    struct rng rng = {2};
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        for (int game = 0; game < rows[i].games; game++) {
            struct position position = open_position(rows[i].mode, rows[i].empty + game % 2, &rng);
            struct cells legal;
            position_legal_moves(&position, &legal);
            for (int move = 0; move < legal.count; move++) {
                struct budget budget = budget_start(&ample);
                cell_t cell = legal.at[move];
                int draws =
                    gravity_solver_move_reaches(&solver, &position, cell, GOAL_DRAW, &budget);
                int wins = gravity_solver_move_reaches(&solver, &position, cell, GOAL_WIN, &budget);
                assert_int_equal(draws + wins - 1, value_by_alpha_beta(search, &position, cell));
            }
        }
    }
    gravity_solver_finish(&solver);
    line_bot_destroy(search);
}

TEST(the_vector_code_searches_the_same_nodes_as_the_code_for_any_shape)
{
    struct position position = after_columns("4444233352");
    struct gravity_solver solver;
    gravity_solver_init(&solver, 1);
    uint64_t nodes[2];
    for (int run = 0; run < 2; run++) {
        struct budget budget = budget_start(&ample);
        gravity_solver_solve(&solver, &position, &budget);
        nodes[run] = budget.nodes;
        gravity_solver_forget(&solver);
        solver.list_children = children_list_any_shape;
    }
    assert_in_range(nodes[0], 1000, ample.nodes - 1);
    assert_int_equal(nodes[0], nodes[1]);
    gravity_solver_finish(&solver);
}

TEST(each_column_has_its_value_on_the_empty_board_and_after_any_first_move)
{
    static const struct {
        const char *columns, *values;
    } rows[] = {
        {"", "--=+=--"},  {"1", "-+++-+-"}, {"2", "-=+=---"}, {"3", "--====-"},
        {"4", "-------"}, {"5", "-====--"}, {"6", "---=+=-"}, {"7", "-+-+++-"},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        struct position position = after_columns(rows[i].columns);
        for (int column = 0; column < 7; column++) {
            struct position next =
                after(&position, cell_named(&position, (char[]){(char)('a' + column), 0}));
            struct analysis analysis = analysed(*state, &next, 1);
            assert_int_not_equal(analysis.proven, PROOF_NONE);
            assert_int_equal("+=-"[(int)analysis.value + 1], rows[i].values[column]);
        }
    }
}

static int book_value(const struct position *position)
{
    struct solution solution = gravity_book_find(gravity_book_built_in(), position);
    assert_int_not_equal(solution.proven, PROOF_NONE);
    return (int)proof_value(solution.proven);
}

static void assert_follows_from_children(const struct position *position)
{
    struct solution solution = gravity_book_find(gravity_book_built_in(), position);
    struct cells legal;
    position_legal_moves(position, &legal);
    int best = -1;
    for (int i = 0; i < legal.count; i++) {
        struct position next = after(position, legal.at[i]);
        int value = -book_value(&next);
        best = MAX(best, value);
        if (legal.at[i] == solution.best)
            assert_int_equal(value, book_value(position));
        if (next.moves.count < BOOK_MAX_PLIES)
            assert_follows_from_children(&next);
    }
    assert_int_equal(book_value(position), best);
}

TEST(every_early_position_is_in_the_book_with_the_value_of_its_best_child)
{
    struct position start = after_columns("");
    assert_follows_from_children(&start);
}

TEST(the_book_is_only_for_the_standard_board)
{
    static const char *const modes[] = {"gravity-7x6-5", "gravity-6x7-4", "gravity-9x8-4"};
    for (size_t i = 0; i < COUNT_OF(modes); i++) {
        struct position position = position_after(modes[i], "");
        assert_int_equal(gravity_book_find(gravity_book_built_in(), &position).proven, PROOF_NONE);
    }
}

TEST(the_top_level_keeps_the_first_players_win_at_every_move)
{
    const struct search_limits hurried = {.nodes = 10 * BOOK_EASY_NODES};
    struct rng rng = {3};
    for (int game = 0; game < 6; game++) {
        struct position position;
        position_start(&position, mode_named("gravity"), game % 2 == 0 ? MARK_X : MARK_O);
        enum mark first = position_turn(&position);
        while (position.outcome.ending == ENDING_NONE) {
            bool is_first = position_turn(&position) == first;
            assert_int_equal(analysed(*state, &position, ample.nodes).proven,
                             is_first ? PROOF_WIN : PROOF_LOSS);
            position = after(&position, search_choose(*state, &position, is_first ? MAX_LEVEL : 4,
                                                      rng_next(&rng), &hurried));
        }
        assert_int_equal(position.outcome.winner, first);
    }
}

TEST(the_top_level_finds_an_easy_win_however_little_time_it_has)
{
    static const char *const rows[] = {"4735212422441411", "4525132553223646", "4444423333"};
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        struct position position = after_columns(rows[i]);
        struct searcher *searcher = searcher_create();
        const struct search_limits instant = {.time_ms = 1};
        position = after(&position, search_choose(searcher, &position, MAX_LEVEL, 1, &instant));
        assert_int_equal(analysed(searcher, &position, ample.nodes).proven, PROOF_LOSS);
        searcher_destroy(searcher);
    }
}

TEST(a_win_that_is_near_is_taken_before_the_books)
{
    struct position position = after_columns("4433");
    struct analysis analysis = analysed(*state, &position, ample.nodes);
    assert_int_equal(analysis.proven, PROOF_WIN);
    assert_int_equal(analysis.line.count, 3);
}

/* Returns the count of entries that it followed. */
static int assert_win_is_covered(struct gravity_book book, struct gravity_solver *solver,
                                 const struct position *position)
{
    struct solution solution = gravity_book_find(book, position);
    if (!solution.proven) {
        struct budget budget = budget_start(&(struct search_limits){.nodes = BOOK_EASY_NODES});
        gravity_solver_forget(solver);
        assert_int_not_equal(gravity_solver_find_move(solver, position, GOAL_WIN, &budget),
                             NO_CELL);
        return 0;
    }
    struct position next = after(position, solution.best);
    assert_int_equal(gravity_book_find(book, &next).proven, PROOF_LOSS);
    struct cells legal;
    position_legal_moves(&next, &legal);
    int followed = 1;
    for (int i = 0; i < legal.count; i++) {
        struct position defended = after(&next, legal.at[i]);
        followed += assert_win_is_covered(book, solver, &defended);
    }
    return followed;
}

TEST(the_maker_follows_a_win_until_it_is_easy_and_solves_whole_plies)
{
    struct position position = after_columns("444443");
    struct book_maker *maker = book_maker_create(4);
    struct gravity_solver solver;
    gravity_solver_init(&solver, 1);
    book_maker_add_win(maker, &position);
    assert_true(assert_win_is_covered(book_maker_book(maker), &solver, &position) > 1);

    position = after_columns("4444412222");
    book_maker_add_all(maker, &position, 1);
    struct cells legal;
    position_legal_moves(&position, &legal);
    for (int i = 0; i < legal.count; i++) {
        struct position next = after(&position, legal.at[i]);
        assert_int_equal(gravity_book_find(book_maker_book(maker), &next).proven,
                         solved(&solver, &next).proven);
    }
    gravity_solver_finish(&solver);
    book_maker_destroy(maker);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_recorded_middle_games_are_proven_and_no_score_is_contradicted),
        cmocka_unit_test(the_solver_agrees_with_alpha_beta_on_every_move_and_shape_of_board),
        cmocka_unit_test(the_vector_code_searches_the_same_nodes_as_the_code_for_any_shape),
        cmocka_unit_test(each_column_has_its_value_on_the_empty_board_and_after_any_first_move),
        cmocka_unit_test(every_early_position_is_in_the_book_with_the_value_of_its_best_child),
        cmocka_unit_test(the_book_is_only_for_the_standard_board),
        cmocka_unit_test(the_top_level_keeps_the_first_players_win_at_every_move),
        cmocka_unit_test(the_top_level_finds_an_easy_win_however_little_time_it_has),
        cmocka_unit_test(a_win_that_is_near_is_taken_before_the_books),
        cmocka_unit_test(the_maker_follows_a_win_until_it_is_easy_and_solves_whole_plies),
    };
    return cmocka_run_group_tests(tests, create_searcher, destroy_searcher);
}
