/* The stock as a whole, and how a puzzle gets its id and its theme. */
#include "positions.h"
#include "puzzle/judge.h"
#include "puzzle/maker/maker.h"
#include "puzzle/maker/puzzle_id.h"
#include "puzzle/maker/themes.h"
#include "puzzle/stock.h"
#include "puzzle_check.h"

static const struct {
    const char *mode;
    int least;
} shelves[] = {
    {"ultimate", 1000}, {"gomoku", 1000}, {"gravity", 1000}, {"renju", 200}, {"qubic", 200}};

TEST(each_mode_has_enough_puzzles_of_every_length)
{
    struct stock *stock = stock_create();
    int total = 0;
    for (size_t i = 0; i < COUNT_OF(shelves); i++) {
        struct puzzle_list list = stock_of_mode(stock, mode_named(shelves[i].mode));
        assert_true(list.count >= shelves[i].least);
        total += list.count;
        int by_length[MAKER_LENGTHS] = {0};
        for (int at = 0; at < list.count; at++)
            by_length[MIN(list.at[at].plies / 2, MAKER_LENGTHS - 1)]++;
        for (int length = 0; length < MAKER_LENGTHS; length++)
            assert_true(by_length[length] > 0);
        assert_true(by_length[0] + by_length[1] >= list.count / 5);
    }
    assert_int_equal(stock_all(stock).count, total);
    assert_int_equal(stock_of_mode(stock, mode_named("classic")).count, 0);
    stock_destroy(stock);
}

/* Two with one id would not both be found, so none repeats another under symmetry. */
TEST(every_puzzle_is_a_legal_game_and_is_found_by_the_id_of_its_position)
{
    struct stock *stock = stock_create();
    struct puzzle_list all = stock_all(stock);
    struct buffer text = {0};
    for (const struct puzzle *puzzle = all.at; puzzle < all.at + all.count; puzzle++) {
        struct position position;
        puzzle_position(puzzle, &position);
        assert_int_equal(position.outcome.ending, ENDING_NONE);
        assert_int_equal(puzzle->plies % 2, 1);
        char id[PUZZLE_ID_SIZE];
        puzzle_id(&position, id);
        assert_ptr_equal(stock_find(stock, id), puzzle);
        stock_write(puzzle, &text);
    }
    assert_true(text.length < 1000000);
    assert_null(stock_find(stock, ""));
    assert_null(stock_find(stock, "daily"));
    buffer_finish(&text);
    stock_destroy(stock);
}

TEST(no_puzzle_is_a_shifted_copy_of_another)
{
    struct position one = position_after("gomoku", "h8 i8 j9");
    struct position other = position_after("gomoku", "c3 c4 b5");
    assert_int_equal(puzzle_shape(&one), puzzle_shape(&other));

    struct stock *stock = stock_create();
    for (size_t i = 0; i < COUNT_OF(shelves); i++) {
        struct puzzle_list list = stock_of_mode(stock, mode_named(shelves[i].mode));
        uint64_t *shapes = test_malloc((size_t)list.count * sizeof *shapes);
        for (int at = 0; at < list.count; at++) {
            puzzle_position(&list.at[at], &one);
            shapes[at] = puzzle_shape(&one);
            for (int earlier = 0; earlier < at; earlier++)
                if (shapes[earlier] == shapes[at])
                    fail_msg("%s repeats %s.", list.at[at].id, list.at[earlier].id);
        }
        test_free(shapes);
    }
    stock_destroy(stock);
}

static void id_after(const char *mode, const char *moves, char id[static PUZZLE_ID_SIZE])
{
    struct position position = position_after(mode, moves);
    puzzle_id(&position, id);
}

/* Links to puzzles are out in the world: an id here must never change. */
TEST(an_id_is_fixed_and_the_same_for_symmetric_positions_only)
{
    static const struct {
        const char *mode, *id, *moves, *same, *different;
    } cases[] = {
        {"gravity", "wxdd9pd", "a b d", "d f g", "a b c"},
        {"gomoku", "5gzj78j", "h8 i8 j9", "g6 h7 h8", "h8 i8 j10"},
        {"renju", "1nj5n10", "h8 i8 j9", "h8 g8 f9", "h8 j9 i8"},
        {"ultimate", "3f395v7", "e4 e2 e6 e8", "d5 b5 f5 h5", "e4 e2 e6 e9"},
        {"qubic", "5bxgqbf", "1:a1 1:b1 1:c1", "2:b2 2:a2 2:d2", "1:a1 1:b1 2:d2"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        char id[PUZZLE_ID_SIZE];
        id_after(cases[i].mode, cases[i].moves, id);
        assert_string_equal(id, cases[i].id);
        id_after(cases[i].mode, cases[i].same, id);
        assert_string_equal(id, cases[i].id);
        id_after(cases[i].mode, cases[i].different, id);
        assert_string_not_equal(id, cases[i].id);
    }
}

TEST(a_theme_names_what_the_solution_turns_on)
{
    static const struct {
        const char *mode, *moves;
        int plies;
        enum theme theme;
    } cases[] = {
        {"gravity", "a b a b a b", 1, THEME_WIN_IN_ONE},
        {"gravity", "c c d d", 3, THEME_DOUBLE_THREAT},
        {"qubic", "1:b1 4:b1 1:c1 3:d2 1:a2 2:c4 1:a3 4:a3", 3, THEME_DOUBLE_THREAT},
        {"gomoku", "g8 a1 h8 o1 i8 a15", 3, THEME_OPEN_FOUR},
        {"gomoku", "e8 d8 f8 h4 g8 a1 h5 o1 h6 a15 h7 o15", 3, THEME_DOUBLE_THREAT},
        {"gomoku", "f8 a1 g8 o1 h6 a15 h7 o15", 5, THEME_DOUBLE_THREAT},
        {"gomoku", "e8 d8 f8 a1 g8 o1 h6 a15 h7 o15", 5, THEME_FOUR_THREE},
        {"renju", "f8 i9 g8 j10 h6 l12 h7 a1 m13", 3, THEME_FORCED_FOUL},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct puzzle puzzle = {
            .mode = mode_named(cases[i].mode), .moves = cases[i].moves, .plies = cases[i].plies};
        struct position start = position_after(cases[i].mode, cases[i].moves);
        struct cells solution;
        assert_int_equal(judge_solution(&puzzle, &start, &solution), OK);
        assert_int_equal(themes_find(&start, &solution), cases[i].theme);
    }
}

/* Plays until it has a few puzzles, each of which the naive solver must confirm. */
static void make_some(const char *mode, uint64_t seed, struct buffer *text)
{
    struct maker *maker = maker_create(mode_named(mode), 100, seed);
    int found = 0;
    for (int games = 0; games < 200 && found < 2; games++) {
        const struct puzzle *puzzle = maker_play(maker);
        if (!puzzle)
            continue;
        found++;
        assert_int_equal(check_win(puzzle, INT64_MAX), CHECK_PASSED);
        assert_int_not_equal(check_length(puzzle, 50000), CHECK_FAILED);
        stock_write(puzzle, text);
    }
    assert_int_equal(found, 2);
    maker_destroy(maker);
}

TEST(the_maker_finds_true_puzzles_and_a_seed_repeats_them)
{
    struct buffer texts[3] = {0};
    for (size_t i = 0; i < COUNT_OF(shelves); i++)
        make_some(shelves[i].mode, 1, &texts[0]);
    buffer_truncate(&texts[0], 0);
    for (size_t i = 0; i < COUNT_OF(texts); i++)
        make_some("ultimate", 2 + i / 2, &texts[i]);
    assert_string_equal(buffer_text(&texts[0]), buffer_text(&texts[1]));
    assert_string_not_equal(buffer_text(&texts[0]), buffer_text(&texts[2]));
    for (size_t i = 0; i < COUNT_OF(texts); i++)
        buffer_finish(&texts[i]);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_mode_has_enough_puzzles_of_every_length),
        cmocka_unit_test(every_puzzle_is_a_legal_game_and_is_found_by_the_id_of_its_position),
        cmocka_unit_test(no_puzzle_is_a_shifted_copy_of_another),
        cmocka_unit_test(an_id_is_fixed_and_the_same_for_symmetric_positions_only),
        cmocka_unit_test(a_theme_names_what_the_solution_turns_on),
        cmocka_unit_test(the_maker_finds_true_puzzles_and_a_seed_repeats_them),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
