/* The corners of each game's rules, and its text board. */
#include <string.h>

#include "positions.h"

#define SIX_IN_A_ROW "c8 a1 d8 a3 e8 a5 g8 a7 h8 a9 f8"
#define FULL_COLUMN "d d d d d d"

/* Seven moves that can go round and round with no line. */
#define VANISHING_ROUND "a1 c3 b2 b1 c2 a2 a3 "

static void assert_ends(const char *mode, const char *moves, enum ending ending, enum mark winner)
{
    struct position position = position_after(mode, moves);
    assert_int_equal(position.outcome.ending, ending);
    assert_int_equal(position.outcome.winner, winner);
}

static void assert_lines(const char *mode, const char *moves, const char *expected)
{
    struct position position = position_after(mode, moves);
    struct lines lines;
    position_winning_lines(&position, &lines);
    struct buffer text = {0};
    for (int i = 0; i < lines.count; i++) {
        for (int j = 0; j < lines.at[i].count; j++) {
            char name[CELL_NAME_SIZE];
            mode_cell_name(position.mode, lines.at[i].at[j], name);
            buffer_printf(&text, "%s%s", j > 0 ? " " : i > 0 ? ", " : "", name);
        }
    }
    assert_string_equal(buffer_text(&text), expected);
    buffer_finish(&text);
}

static void assert_refused(const char *mode, const char *moves, const char *move, enum error error,
                           const char *sentence)
{
    struct position position = position_after(mode, moves);
    assert_int_equal(position_play(&position, cell_named(&position, move)), error);
    if (sentence)
        assert_string_equal(error_detail(), sentence);
}

static void assert_drawn_as(const char *mode, const char *moves, const char *expected)
{
    struct position position = position_after(mode, moves);
    struct buffer text = {0};
    position_draw(&position, &text);
    assert_string_equal(buffer_text(&text), expected);
    buffer_finish(&text);
}

TEST(winning_the_board_that_a_move_points_at_gives_a_free_choice)
{
    struct position position = position_after("ultimate", "b9 d9 c9 g9 a9");
    assert_int_equal(position_perft(&position, 1), 70);
    assert_refused("ultimate", "b9 d9 c9 g9 a9", "b8", ERR_WRONG_BOARD, NULL);
}

TEST(a_taken_cell_is_taken_even_on_the_wrong_board)
{
    assert_refused("ultimate", "e6", "e6", ERR_CELL_TAKEN, "e6 is already taken.");
}

/* Whether closed boards, one of them drawn, have ended a game that still has empty cells. */
static bool is_closed_with_room(const struct position *position)
{
    struct sub_boards boards;
    assert_true(position_sub_boards(position, &boards));
    return position->outcome.winner == MARK_NONE && position->moves.count < 81 &&
           memchr(boards.rows, '=', sizeof boards.rows) &&
           !memchr(boards.rows, '.', sizeof boards.rows);
}

TEST(ultimate_is_drawn_as_soon_as_every_board_is_closed)
{
    struct rng rng = {1};
    struct position position = position_after("ultimate", "");
    for (int ply = 0; !is_closed_with_room(&position); ply++) {
        assert_true(ply < 100000);
        if (position.outcome.ending != ENDING_NONE)
            position_rewind(&position, 0);
        position_play_random(&position, &rng);
    }
    assert_int_equal(position.outcome.ending, ENDING_NO_MOVES);
    for (int cell = 0; cell < 81; cell++)
        assert_int_equal(position_play(&position, (cell_t)cell), ERR_GAME_OVER);
}

TEST(a_line_on_the_last_cell_wins)
{
    assert_ends("classic", "a3 b3 c3 a2 b2 c2 b1 a1 c1", ENDING_LINE, MARK_X);
}

TEST(an_overline_wins_as_one_line)
{
    assert_lines("gomoku", "c8 a1 d8 a3 e8 a5 g8 a7 h8 a9 f8", "c8 d8 e8 f8 g8 h8");
}

TEST(only_an_exact_run_wins_under_the_exact_rule)
{
    assert_ends("standard", SIX_IN_A_ROW, ENDING_NONE, MARK_NONE);
    assert_ends("caro", SIX_IN_A_ROW, ENDING_NONE, MARK_NONE);
    assert_lines("exact-4x4-3", "a1 d2 b1 b3 d1 a4 c2 d4 c3 a2 c1", "c1 c2 c3");
}

TEST(a_caro_five_is_stopped_by_two_marks_but_not_by_the_edge)
{
    assert_ends("caro", "c8 b8 d8 h8 e8 a1 f8 a3 g8", ENDING_NONE, MARK_NONE);
    assert_ends("caro", "c8 b8 d8 i8 e8 a1 f8 a3 g8", ENDING_LINE, MARK_X);
    assert_ends("caro", "a8 f8 b8 o1 c8 o3 d8 o5 e8", ENDING_LINE, MARK_X);
}

#define FAR(a, b, c, d) a " a15 " b " c15 " c " e15 " d " g15 "

TEST(renju_forbids_three_things_to_the_first_mover)
{
    static const char *const rows[][3] = {
        {FAR("h9", "g8", "i8", "h7"), "h8", "a double three"},
        {FAR("f8", "i8", "h10", "h7"), "h8", "a double three"},
        {FAR("c8", "d8", "e8", "g8") "h8 i15", "f8", "an overline"},
        {FAR("e8", "f8", "g8", "h7") "h6 i15 h5 k15", "h8", "a double four"},
        {FAR("d8", "f8", "h8", "j8"), "g8", "a double four"}, /* both on one line */
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        assert_refused("renju", rows[i][0], rows[i][1], ERR_FORBIDDEN_MOVE, NULL);
        assert_non_null(strstr(error_detail(), rows[i][2]));
    }
}

TEST(renju_allows_a_five_a_four_with_a_three_and_a_three_that_cannot_grow)
{
    assert_ends("renju", FAR("c8", "d8", "e8", "g8") "h8 i15 f7 k15 f6 m15 f5 o15 f4 a1 f8",
                ENDING_LINE, MARK_X);
    assert_ends("renju", FAR("e8", "f8", "g8", "h7") "h6 i15 h8", ENDING_NONE, MARK_NONE);
    assert_ends("renju", "h9 e8 g8 k8 i8 e15 h7 g15 h8", ENDING_NONE, MARK_NONE);
    /* Only j8 would turn g8 h8 i8 into an open four, and it would also make an overline. */
    assert_ends("renju", FAR("h10", "g8", "i8", "h11") "j5 e8 j6 i15 j7 k15 j10 m15 j9 o15 h8",
                ENDING_NONE, MARK_NONE);
}

TEST(the_second_mover_in_renju_wins_with_an_overline)
{
    assert_lines("renju", "o15 " SIX_IN_A_ROW, "c8 d8 e8 f8 g8 h8");
}

TEST(the_text_board_says_why_a_cell_is_forbidden)
{
    struct position position = position_after("renju", FAR("h9", "g8", "i8", "h7"));
    struct buffer text = {0};
    position_draw(&position, &text);
    assert_non_null(strstr(buffer_text(&text), " 8  .  .  .  .  .  .  X  !  X  .  ."));
    assert_non_null(
        strstr(buffer_text(&text), "h8, marked !, is forbidden: it would make a double three.\n"));
    buffer_finish(&text);
}

TEST(a_move_that_makes_two_lines_shows_both)
{
    assert_lines("classic", "a2 b2 a3 b3 b1 c2 c1 c3 a1", "a1 b1 c1, a1 a2 a3");
}

TEST(a_diagonal_may_end_in_the_last_column)
{
    assert_lines("grid-7x6-4", "d4 a1 e3 a2 f2 a3 g1", "d4 e3 f2 g1");
}

TEST(a_gap_or_an_edge_breaks_a_line)
{
    assert_ends("grid-7x6-4", "a1 g1 b2 g2 d4 f1 e5", ENDING_NONE, MARK_NONE);
    assert_ends("gravity", "a b b d d d d e e e e g e", ENDING_NONE, MARK_NONE);
    assert_ends("grid-7x6-4", "f1 a6 g1 c6 a2 e6 b2", ENDING_NONE, MARK_NONE);
    assert_ends("qubic", "1:a3 4:d4 1:a4 4:d2 2:a1 4:c1 2:a2", ENDING_NONE, MARK_NONE);
}

TEST(a_gravity_mark_must_rest_on_something)
{
    assert_refused("gravity", "d", "d3", ERR_ILLEGAL_MOVE,
                   "d3 has nothing under it: a mark in that column lands on d2.");
    assert_refused("gravity", "d", "d1", ERR_CELL_TAKEN, "d1 is already taken.");
}

TEST(a_full_column_is_a_refused_move_and_not_a_bad_cell)
{
    assert_refused("gravity", FULL_COLUMN, "d", ERR_CELL_TAKEN, "Column d is full.");
}

TEST(a_line_loses_in_misere_even_on_the_last_cell)
{
    assert_ends("misere", "a3 b3 c3 a2 b2 c2 b1 a1 c1", ENDING_LINE, MARK_O);
    assert_lines("misere", "a1 a2 b1 b2 c1", "a1 b1 c1");
}

TEST(a_qubic_line_may_cross_the_layers)
{
    assert_lines("qubic", "1:d1 1:a1 2:c2 1:a2 4:a4 1:a3 3:b3", "1:d1 2:c2 3:b3 4:a4");
}

TEST(the_oldest_mark_vanishes_before_lines_are_counted)
{
    const char *moves = "a1 a2 b1 b2 c3 a3 c1";
    assert_ends("vanishing", moves, ENDING_NONE, MARK_NONE);
    struct position position = position_after("vanishing", moves);
    assert_int_equal(position_mark_at(&position, cell_named(&position, "a1")), MARK_NONE);
}

TEST(the_cell_of_the_fading_mark_is_not_free)
{
    assert_refused("vanishing", "a1 a2 b1 b2 c3 a3", "a1", ERR_CELL_TAKEN,
                   "a1 is not free yet: its mark vanishes only after this move.");
}

TEST(a_mark_fades_once_its_side_has_three)
{
    struct position position;
    assert_int_equal(position_read(&position, mode_named("vanishing"), MARK_O, "b1 a2 a1 b2 c3"),
                     OK);
    cell_t fading[2];
    assert_true(position_fading(&position, fading));
    assert_int_equal(fading[MARK_O], cell_named(&position, "b1"));
    assert_int_equal(fading[MARK_X], NO_CELL);
}

/* A round has seven moves, so the same marks come back with the other side to move. */
TEST(the_third_occurrence_with_the_same_side_to_move_draws)
{
    const char *four_rounds = VANISHING_ROUND VANISHING_ROUND VANISHING_ROUND VANISHING_ROUND;
    struct buffer moves = {0};
    buffer_printf(&moves, "%s a1 c3 b2 b1 c2", four_rounds);
    assert_ends("vanishing", buffer_text(&moves), ENDING_NONE, MARK_NONE);
    buffer_add_text(&moves, " a2");
    assert_ends("vanishing", buffer_text(&moves), ENDING_REPETITION, MARK_NONE);
    buffer_finish(&moves);
}

TEST(the_two_hundredth_ply_draws_unless_it_makes_a_line)
{
    int endings[ENDING_AGREEMENT + 1] = {0};
    struct rng rng = {1};
    for (int game = 0; game < 20; game++) {
        struct position position = position_after("vanishing", "");
        prolong(&position, 199, &rng);
        position_play_random(&position, &rng);
        endings[position.outcome.ending]++;
    }
    assert_int_equal(endings[ENDING_NONE], 0);
    assert_true(endings[ENDING_MOVE_LIMIT] > 0 && endings[ENDING_LINE] > 0);
}

TEST(perft_has_the_known_counts)
{
    static const struct {
        const char *mode;
        int depth;
        uint64_t count;
    } rows[] = {
        {"classic", 0, 1},  {"classic", 6, 54720},  {"classic", 9, 127872},
        {"classic", 10, 0}, {"gravity", 7, 823536}, {"ultimate", 4, 55080},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        struct position position = position_after(rows[i].mode, "");
        assert_int_equal(position_perft(&position, rows[i].depth), rows[i].count);
    }
}

TEST(the_text_board_shows_the_last_move_and_the_line)
{
    assert_drawn_as("classic", "a1 a2 b2 a3 c3",
                    " 3  O  . [X]\n"
                    " 2  O *X* .\n"
                    " 1 *X* .  .\n"
                    "    a  b  c\n");
}

TEST(the_text_board_shows_where_a_gravity_mark_lands)
{
    assert_drawn_as("gravity-4x3-3", "b b",
                    " 3  .  _  .  .\n"
                    " 2  . [O] .  .\n"
                    " 1  _  X  _  _\n"
                    "    a  b  c  d\n");
}

TEST(the_text_board_shows_the_marks_that_vanish_next)
{
    assert_drawn_as("vanishing", "a1 a2 b1 b2 c3 a3",
                    " 3 [O] .  X\n"
                    " 2 (O) O  .\n"
                    " 1 (X) X  .\n"
                    "    a  b  c\n"
                    "A mark in ( ) vanishes at its side's next move.\n");
}

TEST(the_text_board_sets_layers_side_by_side)
{
    assert_drawn_as("qubic", "1:a1 4:d4",
                    "    layer 1        layer 2        layer 3        layer 4\n"
                    " 4  .  .  .  .     .  .  .  .     .  .  .  .     .  .  . [O]\n"
                    " 3  .  .  .  .     .  .  .  .     .  .  .  .     .  .  .  .\n"
                    " 2  .  .  .  .     .  .  .  .     .  .  .  .     .  .  .  .\n"
                    " 1  X  .  .  .     .  .  .  .     .  .  .  .     .  .  .  .\n"
                    "    a  b  c  d     a  b  c  d     a  b  c  d     a  b  c  d\n");
}

TEST(the_text_board_shows_small_boards_and_where_to_play)
{
    assert_drawn_as("ultimate", "b9 d9 c9 g9 a9 e5",
                    " 9  X  X  X | O  .  . | O  .  .      X . .  boards won\n"
                    " 8  .  .  . | .  .  . | .  .  .      . . .\n"
                    " 7  .  .  . | .  .  . | .  .  .      . . .\n"
                    "   ---------+---------+---------\n"
                    " 6  .  .  . | _  _  _ | .  .  .\n"
                    " 5  .  .  . | _ [O] _ | .  .  .\n"
                    " 4  .  .  . | _  _  _ | .  .  .\n"
                    "   ---------+---------+---------\n"
                    " 3  .  .  . | .  .  . | .  .  .\n"
                    " 2  .  .  . | .  .  . | .  .  .\n"
                    " 1  .  .  . | .  .  . | .  .  .\n"
                    "    a  b  c   d  e  f   g  h  i\n"
                    "The next move goes in the board from d4 to f6, on a cell marked _.\n");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(winning_the_board_that_a_move_points_at_gives_a_free_choice),
        cmocka_unit_test(a_taken_cell_is_taken_even_on_the_wrong_board),
        cmocka_unit_test(ultimate_is_drawn_as_soon_as_every_board_is_closed),
        cmocka_unit_test(a_line_on_the_last_cell_wins),
        cmocka_unit_test(an_overline_wins_as_one_line),
        cmocka_unit_test(only_an_exact_run_wins_under_the_exact_rule),
        cmocka_unit_test(a_caro_five_is_stopped_by_two_marks_but_not_by_the_edge),
        cmocka_unit_test(renju_forbids_three_things_to_the_first_mover),
        cmocka_unit_test(renju_allows_a_five_a_four_with_a_three_and_a_three_that_cannot_grow),
        cmocka_unit_test(the_second_mover_in_renju_wins_with_an_overline),
        cmocka_unit_test(the_text_board_says_why_a_cell_is_forbidden),
        cmocka_unit_test(a_move_that_makes_two_lines_shows_both),
        cmocka_unit_test(a_diagonal_may_end_in_the_last_column),
        cmocka_unit_test(a_gap_or_an_edge_breaks_a_line),
        cmocka_unit_test(a_gravity_mark_must_rest_on_something),
        cmocka_unit_test(a_full_column_is_a_refused_move_and_not_a_bad_cell),
        cmocka_unit_test(a_line_loses_in_misere_even_on_the_last_cell),
        cmocka_unit_test(a_qubic_line_may_cross_the_layers),
        cmocka_unit_test(the_oldest_mark_vanishes_before_lines_are_counted),
        cmocka_unit_test(the_cell_of_the_fading_mark_is_not_free),
        cmocka_unit_test(a_mark_fades_once_its_side_has_three),
        cmocka_unit_test(the_third_occurrence_with_the_same_side_to_move_draws),
        cmocka_unit_test(the_two_hundredth_ply_draws_unless_it_makes_a_line),
        cmocka_unit_test(perft_has_the_known_counts),
        cmocka_unit_test(the_text_board_shows_the_last_move_and_the_line),
        cmocka_unit_test(the_text_board_shows_where_a_gravity_mark_lands),
        cmocka_unit_test(the_text_board_shows_the_marks_that_vanish_next),
        cmocka_unit_test(the_text_board_sets_layers_side_by_side),
        cmocka_unit_test(the_text_board_shows_small_boards_and_where_to_play),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
