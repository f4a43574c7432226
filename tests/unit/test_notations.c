/* Other programs' notations. test_record.c has our own. */
#include "unit.h"

#include <string.h>

#include "base/text.h"
#include "cases.h"
#include "game/record/record.h"

/* A mode of NULL is no hint, and one that starts with ~ is only preferred. */
static enum error read_with(const char *mode_name, const void *bytes, size_t length,
                            struct record *record)
{
    struct mode mode;
    struct record_hints hints = {.first = MARK_NONE};
    if (mode_name) {
        bool is_preferred = mode_name[0] == '~';
        assert_int_equal(mode_parse(mode_name + is_preferred, &mode), OK);
        *(is_preferred ? &hints.preferred : &hints.mode) = &mode;
    }
    return record_read(bytes, length, hints, record);
}

static void add_moves(struct buffer *text, const struct position *position)
{
    for (int ply = 0; ply < position->moves.count; ply++) {
        char cell[CELL_NAME_SIZE];
        mode_cell_name(position->mode, position->moves.at[ply], cell);
        buffer_printf(text, "%s%s", ply ? " " : "", cell);
    }
}

struct example {
    const char *mode;
    const char *text;
    const char *outcome; /* "NOTATION MODE: MOVES +NOTE...", or the start of "CODE: DETAIL" */
};

static void check_examples(const struct example *examples, size_t count)
{
    for (const struct example *example = examples; example < examples + count; example++) {
        struct record record;
        struct buffer got = {0};
        enum error error = read_with(example->mode, example->text, strlen(example->text), &record);
        if (error == OK) {
            char mode[MODE_NAME_SIZE];
            mode_name(record.position.mode, mode);
            buffer_printf(&got, "%s %s: ", notation_names[record.readings[0].notation], mode);
            add_moves(&got, &record.position);
            for (int i = 0; i < record.note_count; i++)
                buffer_printf(&got, " +%s", record.notes[i].code);
        } else {
            buffer_printf(&got, "%s: %s", error_code(error), error_detail());
            buffer_truncate(&got, MIN(got.length, strlen(example->outcome)));
        }
        if (!text_equal(got.data, example->outcome))
            fail_msg("%s\ngave %s\n%s", example->text, got.data, error ? error_detail() : "");
        buffer_finish(&got);
    }
}

#define CHECK(...)                                                                                 \
    check_examples((const struct example[]){__VA_ARGS__},                                          \
                   COUNT_OF(((const struct example[]){__VA_ARGS__})))

/* X fills the gap in a row of six, and then O moves. */
#define OVERLINE "c8 a1 d8 a3 e8 a5 g8 a7 h8 o1 f8 o3"

TEST(one_line_notations_are_told_apart)
{
    CHECK({NULL, "h8i9j10", "compact gomoku: h8 i9 j10 +mode_guessed"},
          {"renju", "H8_I9 j7", "compact renju: h8 i9 j7"},
          {"ultimate", "e5e4", "compact ultimate: e5 e4 +notation_guessed"},
          {NULL, "c8a1d8a3e8a5g8a7h8o1f8o3", "compact standard: " OVERLINE " +mode_guessed"},
          {NULL, "4453", "columns gravity: d1 d2 e1 c1 +mode_guessed"},
          {"gravity", "4 4, 53", "columns gravity: d1 d2 e1 c1"},
          {"gravity", "1. 4 4\n2. 5 3", "columns gravity: d1 d2 e1 c1"},
          {"gravity", "1", "columns gravity: a1"},
          {"gravity", "1 d d 2 e", "noughts gravity: d1 d2 e1"},
          {"gravity-12x4-4", "DDlc", "columns gravity-12x4-4: d1 d2 l1 c1"},
          {NULL, "55 51 19", "boards ultimate: e5 d6 c7 +mode_guessed"},
          {"ultimate", "1. 5-5 ea 2. A9", "boards ultimate: e5 d6 c7"},
          {"ultimate-most", "555119", "boards ultimate-most: e5 d6 c7"},
          {"ultimate", "a1 a3", "noughts ultimate: a1 a3 +notation_guessed"},
          {"ultimate", "A5 E1", "boards ultimate: b8 d6 +board_and_cell"},
          {"~ultimate", "h8i9j7", "compact gomoku: h8 i9 j7 +mode_guessed"},
          {"~ultimate", "h8 i9 j7", "noughts gomoku: h8 i9 j7 +mode_guessed"},
          {"~caro", "h8i9j7", "compact caro: h8 i9 j7 +mode_guessed"});
}

TEST(a_mistake_is_reported_in_the_notation_that_was_meant)
{
    CHECK({NULL, "h8i9h8", "cell_taken: Line 1: Move 3 (h8)"},
          {NULL, "h8i9z7", "bad_cell: Line 1: Move 3 (z7)"},
          {NULL, "4450", "bad_cell: Line 1: Move 4 (0): This is not a column"},
          {"gravity", "4444444", "cell_taken: Line 1: Move 7 (4): Column d is full"},
          {NULL, "55 51 24", "wrong_board: Line 1: Move 3 (24): Read as a board and a cell"},
          {"ultimate", "55 5", "bad_cell: Line 1: Move 2 (5)"},
          {NULL, "h8 i9 j7", "bad_record: Line 1: Nothing says which game"},
          {NULL, "1.H8 2.I9 3.J7", "bad_record: Line 1: Nothing says which game"},
          {NULL, "Dear all,", "bad_record: Line 1: Nothing says which game"},
          {NULL, "[Mode ultimate] a5 e1", "wrong_board: Line 1: Move 2"});
}

TEST(tags_that_change_the_game_are_obeyed_or_refused)
{
    CHECK({NULL, "[Mode \"gomoku\"][Rule \"standard\"] " OVERLINE, "noughts standard: " OVERLINE},
          {NULL, "[Variant \"Renju\"] h8", "noughts renju: h8"},
          {NULL, "[Mode gomoku][Size \"20\"] t20", "noughts grid-20x20-5: t20"},
          {NULL, "[Rule \"1\"][Size \"19\"] s1", "noughts exact-19x19-5: s1"},
          {NULL, "[Mode gravity][Size \"8x7\"] h", "noughts gravity-8x7-4: h1"},
          {NULL, "[Mode ultimate][Variant Standard] e5", "noughts ultimate: e5"},
          {NULL, "[Mode classic][Player1 \"Ada\"][Site2 \"x\"] a1",
           "noughts classic: a1 +tags_ignored"},
          {"gomoku", "[Rule standard] h8", "bad_record: Line 1: The record is of standard"},
          {NULL, "[Mode renju]\n[Rule caro]", "bad_record: Line 2: The rule caro does not go"},
          {NULL, "[Mode gomoku]\n[Rule pente]", "bad_record: Line 2: The rule \"pente\""},
          {NULL, "[Mode renju]\n[Size 20]", "bad_record: Line 2: This mode has no board"},
          {NULL, "[Mode classic]\n[FEN \"x2/3/3 o\"] a1", "bad_record: Line 2: The tag fen"},
          {NULL, "h8i9j7\n[Mode gomoku]", "bad_record: Line 1: These look like moves"},
          {NULL, "4453\n[Mode gravity]", "bad_record: Line 1: These look like moves"},
          {NULL, "Final\n[Mode gravity] 44", "columns gravity: d1 d2 +stray_text"},
          {NULL, "[Mode gomoku] {from (;B[hh])} h8", "noughts gomoku: h8"},
          {"ultimate", "[PlayerX \"A\"]\nA1 A3!\nC4/\n1-0",
           "boards ultimate: a9 c9 g8 +board_and_cell"},
          {"classic", "[PlayerX \"A\"] A1 A3", "noughts classic: a1 a3"});
}

#define PSQ "Piskvorky 15x15, 11:11, 0\r\n"

TEST(psq_counts_from_the_top_left_and_ends_in_a_trailer)
{
    CHECK({NULL, PSQ "8,8,0\r\n1,2,5\r\na.exe\r\nb.exe\r\n-1\r\n",
           "psq gomoku: h8 a14 +mode_guessed"},
          {NULL, PSQ "8,8,0\n-1\n1,Renju", "psq renju: h8 +mode_guessed"},
          {"caro", PSQ "8, 8\n\n9;9;0\n2,Renju\n", "psq caro: h8 i7"},
          {NULL, "Piskvorky 20x18, 0:0, 0\n20,1,0", "psq grid-20x18-5: t18 +mode_guessed"},
          {"gomoku", PSQ "8,8,0\n-1\n" PSQ "1,1,0", "psq gomoku: h8 +more_games"},
          {"gomoku", PSQ "8,8,0\n9,x", "psq gomoku: h8 +cut_short"},
          {"renju", PSQ "8,7\n1,1\n7,8\n3,1\n9,8\n5,1\n8,9\n7,1\n8,8",
           "psq renju: h9 a15 g8 c15 i8 e15 h7 g15 +foul"},
          {NULL, PSQ "8,8,0\n9,x,0\n7,7,0", "bad_record: Line 3: This is not a move"},
          {NULL, PSQ "8,8,0\n0,16,0", "bad_cell: Line 3: Move 2"},
          {"grid-20x20-5", PSQ, "bad_record: Line 1: The board is 15x15"},
          {"ultimate", PSQ, "bad_record: Line 1: The record is of five in a row"});
}

TEST(sgf_gives_the_first_branch_of_its_first_game)
{
    CHECK({NULL, "(;GM[4]SZ[15]RU[Renju];B[hh];W[ab])", "sgf renju: h8 a14"},
          {NULL, "(;SZ[19:15]RU[1];B[sa])", "sgf exact-19x15-5: s15"},
          {NULL, "(;GM[5];B[hh])", "sgf gomoku: h8 +size_guessed +mode_guessed"},
          {NULL, "(;B[pp])", "sgf grid-19x19-5: p4 +size_guessed +mode_guessed"},
          {"gomoku", "(;B[hh](;W[ig](;B[aa])(;B[bb]))(;W[cc]))", "sgf gomoku: h8 i9 a15 +branches"},
          {"gomoku", "(;B[hh])\n(;B[aa])", "sgf gomoku: h8 +more_games"},
          {"gomoku", "Saved:\n(;5A[gg][hh];B[hh];)---", "sgf gomoku: h8 +stray_text"},
          {"gomoku", "(;B[hh];W[ig]", "sgf gomoku: h8 i9 +cut_short"},
          {"gomoku", "(;B[hh];W[];B[tt])", "sgf gomoku: h8 +passes"},
          {"gomoku", "(;AB[aa][bb]AW[cc];W[hh])", "sgf gomoku: a15 c13 b14 h8 +set_up"},
          {"gomoku", "(;RU[Renju];Black[hh])", "sgf gomoku: h8 +other_rule"},
          {NULL, "(;B[hh];W[]\n;B[ii])", "bad_record: Line 2: Black moves twice in a row"},
          {NULL, "(;AB[aa][bb];W[hh])", "bad_record: Line 1: The game starts with 2 black"},
          {NULL, "(;B[hh];AE[hh])", "bad_record: Line 1: AE edits the board"},
          {NULL, "(;GM[2];B[hh])", "bad_record: Line 1: GM[2] is not five in a row"},
          {NULL, "(;SZ[15];B[h8])", "bad_cell: Line 1: B[h8] is not a point"},
          {NULL, "(;SZ[25];B[aa])", "bad_mode: Line 1: "},
          {NULL, "(;B[hh]\nC[no end", "bad_record: Line 2: A [ opens here"});
}

TEST(no_sgf_comment_hides_a_move_or_makes_one)
{
    static const char *const comments[] = {
        "not ;W[aa\\] (;B[bb\\])", "see [1] (above)", "［１］）；", "C:\\",
        "\xcc\xec\xd4\\",          "Ren\xe9",
    };
    for (size_t i = 0; i < COUNT_OF(comments); i++) {
        struct buffer text = {0};
        buffer_printf(&text, "(;CA[UTF-8];B[hh]C[%s];W[ig])", comments[i]);
        CHECK({"gomoku", text.data, "sgf gomoku: h8 i9"});
        buffer_finish(&text);
    }
}

TEST(sgf_that_is_nested_without_end_is_refused)
{
    struct buffer text = {0};
    buffer_add_text(&text, "(;B[hh]");
    for (int i = 0; i < 30000; i++)
        buffer_add_text(&text, "(;");
    CHECK({NULL, text.data, "bad_record: Line 1: The branches are nested more than 1000 deep"});
    buffer_finish(&text);
}

TEST(players_and_results_go_to_the_right_marks)
{
    static const struct {
        const char *text, *x, *o, *date;
        enum mark winner;
    } cases[] = {
        {"(;PB[A\\]da]PW[Lin]RE[W+R]DT[2003.10.7];B[hh])", "A]da", "Lin", "2003-10-07", MARK_O},
        {"(;PB[Ada]PW[Lin]RE[B+];W[hh])", "Ada", "Lin", "", MARK_X},
        {"(;CA[gb2312]PB[\xcc\xec]RE[0]DT[spring];B[hh])", "天", "", "spring", MARK_NONE},
        {"[Mode caro][First o][Player1 \"Lin\"][Player2 \"'A'\"][Result x]", "'A'", "Lin", "",
         MARK_X},
        {"[PlayerX \"Ada\"][PlayerO \"Lin\"]\nA1 A3 0-1", "Ada", "Lin", "", MARK_O},
    };
    struct record record;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_int_equal(read_with(NULL, cases[i].text, strlen(cases[i].text), &record), OK);
        assert_string_equal(record.tags.players[MARK_X], cases[i].x);
        assert_string_equal(record.tags.players[MARK_O], cases[i].o);
        assert_string_equal(record.tags.date, cases[i].date);
        assert_true(record.tags.has_result);
        assert_int_equal(record.tags.result.winner, cases[i].winner);
        assert_int_equal(record.position.outcome.ending, ENDING_NONE);
    }

    static const char psq[] = "Piskvorky 15x15, 0:0, 1\n8,8,0\nLin\nAda\n-1\n1,Renju";
    assert_int_equal(read_with(NULL, psq, strlen(psq), &record), OK);
    assert_string_equal(record.tags.players[MARK_X], "Ada");
    assert_false(record.tags.has_result);
}

static void check_round_trip(const struct game *game, enum notation notation)
{
    const struct position *position = &game->position;
    struct buffer text = {0};
    assert_int_equal(record_write(game, notation, &text), OK);
    struct record read;
    struct record_hints hints = {.mode = &position->mode, .first = position->first};
    if (record_read(text.data, text.length, hints, &read) != OK)
        fail_msg("%s\n%s", error_detail(), text.data);
    assert_int_equal(read.readings[0].notation, notation);
    assert_int_equal(read.position.moves.count, position->moves.count);
    assert_memory_equal(read.position.moves.at, position->moves.at,
                        (size_t)position->moves.count * sizeof(cell_t));
    assert_int_equal(read.position.outcome.winner, position->outcome.winner);
    assert_int_equal(read.note_count, 0);
    buffer_finish(&text);
}

TEST(random_games_read_back_in_every_notation_that_fits)
{
    static const char *const names[] = {"8,8,0", "];W[aa]\\", "Piskvorky 9x9", "(;B[aa])", "-1"};
    struct rng rng = {2};
    struct mode mode;
    for (int index = 0; mode_featured(index, &mode); index++) {
        for (size_t i = 0; i < 2 * COUNT_OF(names); i++) {
            struct game game = {.terms = {.mode = mode, .first = i % 2}};
            text_copy(game.labels[game.terms.first], NAME_SIZE, names[i / 2]);
            position_start(&game.position, mode, game.terms.first);
            while (game.position.outcome.ending == ENDING_NONE)
                position_play_random(&game.position, &rng);
            for (enum notation notation = 0; notation < NOTATION_COUNT; notation++)
                if (notation_fits(notation, mode))
                    check_round_trip(&game, notation);
        }
    }
}

TEST(real_files_give_their_known_moves_with_or_without_their_mode)
{
    struct cases cases = cases_open("records.tsv");
    while (cases_next(&cases)) {
        char bytes[CASES_LINE_SIZE];
        snprintf(bytes, sizeof bytes, "%s/records/%s", getenv("NOUGHTS_CASES"),
                 cases_text(&cases, "file"));
        FILE *file = fopen(bytes, "rb");
        assert_non_null(file);
        size_t length = fread(bytes, 1, sizeof bytes, file);
        assert_true(feof(file));
        fclose(file);

        for (int hinted = 0; hinted < 2; hinted++) {
            struct record record;
            if (read_with(hinted ? cases_text(&cases, "mode") : NULL, bytes, length, &record) != OK)
                fail_msg("%s: %s", cases_text(&cases, "file"), error_detail());
            struct buffer moves = {0};
            add_moves(&moves, &record.position);
            assert_string_equal(buffer_text(&moves), cases_text(&cases, "moves"));
            buffer_finish(&moves);
            const char *winner = mark_name(record.position.outcome.winner);
            assert_string_equal(winner ? winner : "-", cases_text(&cases, "winner"));
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(one_line_notations_are_told_apart),
        cmocka_unit_test(a_mistake_is_reported_in_the_notation_that_was_meant),
        cmocka_unit_test(tags_that_change_the_game_are_obeyed_or_refused),
        cmocka_unit_test(psq_counts_from_the_top_left_and_ends_in_a_trailer),
        cmocka_unit_test(sgf_gives_the_first_branch_of_its_first_game),
        cmocka_unit_test(no_sgf_comment_hides_a_move_or_makes_one),
        cmocka_unit_test(sgf_that_is_nested_without_end_is_refused),
        cmocka_unit_test(players_and_results_go_to_the_right_marks),
        cmocka_unit_test(random_games_read_back_in_every_notation_that_fits),
        cmocka_unit_test(real_files_give_their_known_moves_with_or_without_their_mode),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
