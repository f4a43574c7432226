/* The spelling of modes, cells and move lists. */
#include <string.h>

#include "positions.h"

TEST(a_mode_is_read_in_any_spelling_and_named_in_its_shortest)
{
    static const char *const rows[][3] = {
        {"ULTIMATE", "ultimate", "Ultimate"},
        {"Meta", "ultimate", "Ultimate"},
        {"grid-3x3-3", "classic", "Classic"},
        {"GRID-15X15-5", "gomoku", "Gomoku"},
        {"gravity-7x6-4", "gravity", "Gravity"},
        {"misere-3x3-3", "misere", "Misère"},
        {"misère", "misere", "Misère"},
        {"Connect4", "gravity", "Gravity"},
        {"exact-15x15-5", "standard", "Standard gomoku"},
        {"EXACT-20x20-5", "exact-20x20-5", "Exactly 5 in a row on 20×20"},
        {"Renju", "renju", "Renju"},
        {"caro", "caro", "Caro"},
        {"Ultimate-Most", "ultimate-most", "Ultimate, most boards"},
        {"Qubic", "qubic", "Qubic"},
        {"vanishing", "vanishing", "Vanishing"},
        {"grid-7x6-4", "grid-7x6-4", "4 in a row on 7×6"},
        {"misere-3x20-11", "misere-3x20-11", "Misère, 11 in a row on 3×20"},
        {"Gravity-20x20-11", "gravity-20x20-11", "Gravity, 11 in a row on 20×20"},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        char name[MODE_NAME_SIZE];
        char title[MODE_TITLE_SIZE];
        mode_name(mode_named(rows[i][0]), name);
        mode_title(mode_named(rows[i][0]), title);
        assert_string_equal(name, rows[i][1]);
        assert_string_equal(title, rows[i][2]);
    }
}

TEST(an_impossible_mode_is_refused_with_its_cause)
{
    static const char *const rows[][2] = {
        {"", "is not a mode"},
        {"chess", "\"chess\" is not a mode: use ultimate, classic"},
        {"qubic-4x4-4", "is not a mode"},
        {"gomoku-9x9-5", "is not a mode"},
        {"renju-9x9-5", "is not a mode"},
        {"exact", "as in exact-7x6-4"},
        {"grid", "as in grid-7x6-4"},
        {"grid-5x5", "as in grid-7x6-4"},
        {"grid-5x5-4x", "as in grid-7x6-4"},
        {"grid-+5x5-4", "as in grid-7x6-4"},
        {"misere-4294967301x5-4", "as in misere-7x6-4"},
        {"grid-2x9-3", "from 3 to 20"},
        {"grid-9x21-3", "from 3 to 20"},
        {"grid-259x3-3", "from 3 to 20"},
        {"grid-5x4-2", "from 3 to 5 long"},
        {"gravity-5x4-6", "from 3 to 5 long"},
        {"grid-20x20-12", "from 3 to 11 long"},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        struct mode mode;
        assert_int_equal(mode_parse(rows[i][0], &mode), ERR_BAD_MODE);
        assert_non_null(strstr(error_detail(), rows[i][1]));
    }
}

TEST(a_rule_is_changed_only_where_it_is_played_on_that_board)
{
    struct mode mode;
    assert_int_equal(mode_with_rule(mode_named("gomoku"), RULE_RENJU, &mode), OK);
    assert_true(mode_equal(mode, mode_named("renju")));
    assert_int_equal(mode_with_rule(mode_named("grid-9x9-5"), RULE_EXACT, &mode), OK);
    assert_true(mode_equal(mode, mode_named("exact-9x9-5")));
    assert_int_equal(mode_with_rule(mode, RULE_CARO, &mode), ERR_BAD_MODE);
    assert_int_equal(mode_with_rule(mode_named("gravity"), RULE_EXACT, &mode), ERR_BAD_MODE);
}

TEST(every_mode_and_cell_reads_back_from_its_name)
{
    struct mode mode;
    for (int i = 0; sample_mode(i, &mode); i++) {
        char name[MODE_NAME_SIZE];
        mode_name(mode, name);
        struct position position = position_after(name, "");
        assert_true(mode_equal(position.mode, mode));
        for (int cell = 0; cell < mode_cell_count(mode); cell++) {
            mode_cell_name(mode, (cell_t)cell, name);
            assert_int_equal(cell_named(&position, name), cell);
        }
    }
}

TEST(cells_keep_the_numbers_that_games_are_stored_in)
{
    static const struct {
        const char *mode, *name;
        cell_t cell;
    } rows[] = {
        {"classic", "a1", 0},   {"classic", " C1\t", 2},      {"ultimate", "e5", 40},
        {"gomoku", "i10", 143}, {"grid-20x20-5", "T20", 399}, {"qubic", "2:B3", 25},
        {"gravity", " D ", 3},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        struct position position = position_after(rows[i].mode, "");
        assert_int_equal(cell_named(&position, rows[i].name), rows[i].cell);
    }
}

TEST(what_is_not_a_cell_of_the_board_is_a_bad_cell)
{
    static const char *const rows[][2] = {
        {"classic", ""},    {"classic", "a0"},   {"classic", "a-1"}, {"classic", "d1"},
        {"classic", "a4"},  {"classic", "a"},    {"classic", "a01"}, {"classic", "a 1"},
        {"classic", "1a"},  {"classic", "1:a1"}, {"classic", "é1"},  {"gomoku", "a1x"},
        {"gomoku", "a257"}, {"gomoku", "a1 b2"}, {"gravity", "h"},   {"gravity", "a7"},
        {"qubic", "a1"},    {"qubic", "0:a1"},   {"qubic", "5:a1"},  {"qubic", "1:"},
        {"qubic", "1:a5"},  {"ultimate", "j1"},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        struct position position = position_after(rows[i][0], "");
        cell_t cell;
        assert_int_equal(position_parse_move(&position, rows[i][1], &cell), ERR_BAD_CELL);
        assert_non_null(strstr(error_detail(), "is not a cell of this board"));
    }
}

TEST(a_move_list_is_separated_by_spaces_or_commas_and_names_its_bad_move)
{
    struct position position;
    assert_int_equal(position_read(&position, mode_named("classic"), MARK_O, " a1,B2 , c3,"), OK);
    assert_int_equal(position.moves.count, 3);
    assert_int_equal(position_mark_at(&position, 0), MARK_O);

    assert_int_equal(position_read(&position, position.mode, MARK_X, "a1 b2 a1"), ERR_CELL_TAKEN);
    assert_string_equal(error_detail(), "Move 3 (a1): a1 is already taken.");
}

TEST(a_mark_is_x_or_o_in_either_case)
{
    enum mark mark = MARK_NONE;
    assert_int_equal(mark_parse("first", "O", &mark), OK);
    assert_int_equal(mark, MARK_O);
    assert_int_equal(mark_parse("first", "xo", &mark), ERR_BAD_REQUEST);
    assert_string_equal(error_detail(), "first must be x or o, not \"xo\".");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_mode_is_read_in_any_spelling_and_named_in_its_shortest),
        cmocka_unit_test(an_impossible_mode_is_refused_with_its_cause),
        cmocka_unit_test(a_rule_is_changed_only_where_it_is_played_on_that_board),
        cmocka_unit_test(every_mode_and_cell_reads_back_from_its_name),
        cmocka_unit_test(cells_keep_the_numbers_that_games_are_stored_in),
        cmocka_unit_test(what_is_not_a_cell_of_the_board_is_a_bad_cell),
        cmocka_unit_test(a_move_list_is_separated_by_spaces_or_commas_and_names_its_bad_move),
        cmocka_unit_test(a_mark_is_x_or_o_in_either_case),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
