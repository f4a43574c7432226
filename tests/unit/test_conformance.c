/* The rules against a naive version of themselves, and against games recorded by other programs. */
#include "base/text.h"
#include "cases.h"
#include "naive.h"
#include "positions.h"
#include "rules/renju.h"

enum {
    PLIES_A_MODE = 3000
};

static void assert_lines_agree(const struct position *position, const struct naive *naive)
{
    struct lines lines;
    position_winning_lines(position, &lines);
    bool in_line[MAX_CELLS] = {false};
    for (int i = 0; i < lines.count; i++) {
        const struct line *line = &lines.at[i];
        assert_true(line->count >= position->mode.connect);
        for (int j = 0; j < line->count; j++) {
            assert_int_equal(line->at[j], line->at[0] + j * (line->at[1] - line->at[0]));
            in_line[line->at[j]] = true;
        }
    }
    assert_memory_equal(in_line, naive->in_line, sizeof in_line);
}

static void assert_refusal_agrees(const struct position *position, const struct naive *naive,
                                  cell_t cell)
{
    struct position tried = *position;
    enum error error = position_play(&tried, cell);
    assert_int_equal(error == OK, naive->legal[cell]);
    if (error == OK)
        return;
    if (naive->outcome.ending != ENDING_NONE)
        assert_int_equal(error, ERR_GAME_OVER);
    else
        assert_int_equal(error == ERR_CELL_TAKEN, naive->marks[cell] != MARK_NONE);
    assert_int_equal(error == ERR_FORBIDDEN_MOVE, naive->fouls[cell] != FOUL_NONE);
    assert_memory_equal(&tried.moves, &position->moves, sizeof tried.moves);
    assert_memory_equal(&tried.state, &position->state, sizeof tried.state);
}

static void assert_fouls_agree(const struct position *position, const struct naive *naive)
{
    struct fouls fouls;
    position_fouls(position, &fouls);
    enum foul by_cell[MAX_CELLS] = {FOUL_NONE};
    for (int i = 0; i < fouls.cells.count; i++)
        by_cell[fouls.cells.at[i]] = fouls.reasons[i];
    assert_memory_equal(by_cell, naive->fouls, sizeof by_cell);
}

static void assert_agrees(const struct position *position, struct rng *rng)
{
    struct naive naive;
    assert_true(naive_judge(position, &naive));
    assert_int_equal(position->outcome.ending, naive.outcome.ending);
    assert_int_equal(position->outcome.winner, naive.outcome.winner);
    assert_lines_agree(position, &naive);
    assert_fouls_agree(position, &naive);

    int cells = mode_cell_count(position->mode);
    for (int cell = 0; cell < cells; cell++)
        assert_int_equal(position_mark_at(position, (cell_t)cell), naive.marks[cell]);
    struct cells legal;
    position_legal_moves(position, &legal);
    bool listed[MAX_CELLS] = {false};
    for (int i = 0; i < legal.count; i++) {
        assert_false(listed[legal.at[i]]);
        listed[legal.at[i]] = true;
    }
    assert_memory_equal(listed, naive.legal, sizeof listed);
    assert_refusal_agrees(position, &naive, (cell_t)rng_below(rng, (uint32_t)cells));
}

/* Returns the length of the game. It ends by taking back some of it. */
static int check_random_game(struct mode mode, struct rng *rng)
{
    struct position position;
    position_start(&position, mode, rng_below(rng, 2) ? MARK_X : MARK_O);
    assert_agrees(&position, rng);
    while (position.outcome.ending == ENDING_NONE) {
        position_play_random(&position, rng);
        assert_agrees(&position, rng);
    }
    int plies = position.moves.count;
    int kept = (int)rng_below(rng, (uint32_t)plies);
    position_rewind(&position, kept);
    assert_int_equal(position.moves.count, kept);
    assert_agrees(&position, rng);
    return plies;
}

TEST(every_mode_agrees_with_the_naive_rules)
{
    struct rng rng = {1};
    struct mode mode;
    for (int i = 0; sample_mode(i, &mode); i++)
        for (int plies = 0; plies < PLIES_A_MODE;)
            plies += check_random_game(mode, &rng);
}

TEST(boards_of_random_sizes_agree_with_the_naive_rules)
{
    struct rng rng = {2};
    struct mode mode;
    for (int i = 0; mode_featured(i, &mode); i++) {
        for (int game = 0; game < 20 && mode_is_sized(mode); game++) {
            mode.width = (uint8_t)(MIN_SIDE + rng_below(&rng, MAX_SIDE - MIN_SIDE + 1));
            mode.height = (uint8_t)(MIN_SIDE + rng_below(&rng, MAX_SIDE - MIN_SIDE + 1));
            int longest = MIN(MAX_CONNECT, MAX(mode.width, mode.height));
            mode.connect = (uint8_t)(MIN_CONNECT + rng_below(&rng, longest - MIN_CONNECT + 1));
            check_random_game(mode, &rng);
        }
    }
}

TEST(fast_playouts_are_as_fair_as_random_games)
{
    enum {
        GAMES = 2000
    };
    struct rng rng = {3};
    struct mode mode;
    for (int i = 0; mode_featured(i, &mode); i++) {
        struct position start;
        position_start(&start, mode, MARK_X);
        int gaps[MARK_NONE + 1] = {0};
        for (int game = 0; game < GAMES; game++) {
            struct position slow = start;
            while (slow.outcome.ending == ENDING_NONE)
                position_play_random(&slow, &rng);
            gaps[slow.outcome.winner]++;
            gaps[position_play_out(&start, &rng)]--;
        }
        for (int winner = MARK_X; winner <= MARK_NONE; winner++)
            assert_true(abs(gaps[winner]) < GAMES / 16); /* four standard deviations */
    }
}

/* Random games seldom bring the first mover's marks close enough for one foul to hang on another.
 */
TEST(renju_fouls_agree_with_the_naive_rules_on_dense_boards)
{
    struct rng rng = {4};
    int seen[FOUL_DOUBLE_THREE + 1] = {0};
    for (int board = 0; board < 1500; board++) {
        enum mark first = board % 2 ? MARK_X : MARK_O;
        uint32_t own_percent = 20 + rng_below(&rng, 25);
        uint32_t taken_percent = own_percent + rng_below(&rng, 15);
        struct grid grid;
        enum mark marks[MAX_CELLS];
        for (int cell = 0; cell < MAX_CELLS; cell++) {
            uint32_t roll = rng_below(&rng, 100);
            marks[cell] = roll < own_percent     ? first
                          : roll < taken_percent ? mark_other(first)
                                                 : MARK_NONE;
            grid.at[cell] = (uint8_t)marks[cell];
        }
        for (int cell = board % 5; cell < RENJU_CELLS; cell += 5) {
            if (marks[cell] != MARK_NONE)
                continue;
            enum foul foul = renju_foul(&grid, (cell_t)cell, first);
            assert_int_equal(foul, naive_foul(marks, cell, first));
            seen[foul]++;
        }
    }
    for (size_t i = 0; i < COUNT_OF(seen); i++)
        assert_true(seen[i] > 500);
}

TEST(recorded_renju_positions_have_the_recorded_forbidden_cells)
{
    struct cases cases = cases_open("renju-forbidden.tsv");
    while (cases_next(&cases)) {
        struct position position = position_after("renju", cases_text(&cases, "moves"));
        struct fouls fouls;
        position_fouls(&position, &fouls);
        char names[CASES_LINE_SIZE];
        text_copy(names, sizeof names, cases_text(&cases, "forbidden"));
        int count = 0;
        for (char *rest, *name = strtok_r(names, " ", &rest); name;
             name = strtok_r(NULL, " ", &rest), count++)
            if (!cells_contain(&fouls.cells, cell_named(&position, name)))
                fail_msg("line %d: %s is not forbidden", cases.line, name);
        if (count != fouls.cells.count)
            fail_msg("line %d: %d cells are forbidden, not %d", cases.line, fouls.cells.count,
                     count);
    }
}

static void assert_result(const struct cases *cases, struct mode mode)
{
    struct position position;
    if (position_read(&position, mode, MARK_X, cases_text(cases, "moves")) != OK)
        fail_msg("line %d: %s", cases->line, error_detail());
    const char *winner = mark_name(position.outcome.winner);
    const char *result = winner ? winner : position.outcome.ending ? "draw" : "open";
    if (!text_equal(result, cases_text(cases, "result")))
        fail_msg("line %d: %s, not %s", cases->line, result, cases_text(cases, "result"));
}

TEST(recorded_grid_games_end_as_recorded)
{
    struct cases cases = cases_open("grid-games.tsv");
    while (cases_next(&cases))
        assert_result(&cases, cases_mode(&cases, "grid"));
}

TEST(recorded_gravity_games_end_as_recorded)
{
    struct cases cases = cases_open("gravity-games.tsv");
    while (cases_next(&cases))
        assert_result(&cases, cases_mode(&cases, "gravity"));
}

TEST(recorded_ultimate_games_have_the_recorded_choices_and_ends)
{
    struct cases cases = cases_open("ultimate-games.tsv");
    while (cases_next(&cases)) {
        assert_result(&cases, mode_named("ultimate"));
        const struct position game = position_after("ultimate", cases_text(&cases, "moves"));
        struct position position = position_after("ultimate", "");
        const char *counts = cases_text(&cases, "legal_counts");
        for (int ply = 0; ply < game.moves.count; ply++) {
            char *rest;
            assert_int_equal(position_perft(&position, 1), strtol(counts, &rest, 10));
            counts = rest;
            position_play_legal(&position, game.moves.at[ply]);
        }
    }
}

TEST(ultimate_has_the_recorded_perft_counts)
{
    struct cases cases = cases_open("ultimate-perft.tsv");
    while (cases_next(&cases)) {
        struct position position = position_after("ultimate", cases_text(&cases, "moves"));
        assert_int_equal(position_perft(&position, (int)cases_number(&cases, "depth")),
                         cases_number(&cases, "nodes"));
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_mode_agrees_with_the_naive_rules),
        cmocka_unit_test(boards_of_random_sizes_agree_with_the_naive_rules),
        cmocka_unit_test(fast_playouts_are_as_fair_as_random_games),
        cmocka_unit_test(renju_fouls_agree_with_the_naive_rules_on_dense_boards),
        cmocka_unit_test(recorded_renju_positions_have_the_recorded_forbidden_cells),
        cmocka_unit_test(recorded_grid_games_end_as_recorded),
        cmocka_unit_test(recorded_gravity_games_end_as_recorded),
        cmocka_unit_test(recorded_ultimate_games_have_the_recorded_choices_and_ends),
        cmocka_unit_test(ultimate_has_the_recorded_perft_counts),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
