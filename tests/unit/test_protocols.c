/* Gomocup's and CodinGame's protocols, line by line. */
#include <ctype.h>
#include <string.h>

#include "base/text.h"
#include "cli/protocol/codingame.h"
#include "cli/protocol/gomocup.h"
#include "positions.h"

/* A line to send, and how the reply to it starts. */
struct exchange {
    const char *line, *reply;
};

#define ANY_MOVE NULL

/* The contestant has four in the top row, against the edge, and wins at 4,0. */
#define FOUR_IN_A_ROW                                                                              \
    {"BOARD", ""}, {"0,0,1", ""}, {"1,0,1", ""}, {"2,0,1", ""}, {"3,0,1", ""}, {"0,2,2", ""},      \
        {"2,2,2", ""}, {"4,2,2", ""},                                                              \
    {                                                                                              \
        "1,4,2", ""                                                                                \
    }

static struct contestant contestant_create(void)
{
    return (struct contestant){searcher_create(), MAX_LEVEL, {.nodes = 2000}, {1}};
}

static void assert_reply(struct exchange exchange, struct buffer *reply)
{
    const char *text = buffer_text(reply);
    bool is_right = exchange.reply == ANY_MOVE
                        ? isdigit((unsigned char)*text) != 0
                        : text_starts_with(text, exchange.reply) && (!*text || *exchange.reply);
    if (!is_right)
        fail_msg("\"%s\" got \"%s\", not \"%s\"", exchange.line, text, exchange.reply ?: "a move");
    buffer_finish(reply);
}

/* The script ends with a NULL line. */
static struct gomocup assert_gomocup(const char *mode, const struct exchange *script)
{
    struct contestant contestant = contestant_create();
    struct gomocup session;
    gomocup_init(&session, &contestant, mode_named(mode));
    for (; script->line; script++) {
        struct buffer reply = {0};
        gomocup_read(&session, script->line, &reply);
        assert_reply(*script, &reply);
    }
    searcher_destroy(contestant.searcher);
    session.contestant = NULL;
    return session;
}

/* A failure counts as a reply of its sentence. */
static void assert_codingame(const char *mode, const struct exchange *script)
{
    struct contestant contestant = contestant_create();
    struct codingame session;
    codingame_init(&session, &contestant, mode_named(mode));
    for (; script->line; script++) {
        struct buffer reply = {0};
        if (codingame_read(&session, script->line, &reply) != OK)
            buffer_add_text(&reply, error_detail());
        assert_reply(*script, &reply);
    }
    searcher_destroy(contestant.searcher);
}

#define SCRIPT(...) ((const struct exchange[]){__VA_ARGS__, {NULL, NULL}})

TEST(gomocup_sets_up_a_board_and_wins_on_it)
{
    assert_gomocup("gomoku", SCRIPT({"START 20", "OK\n"}, FOUR_IN_A_ROW, {"DONE", "4,0\n"},
                                    {"TURN 9,9", "ERROR The game is already over."}));
}

TEST(gomocup_takes_x_as_the_column_on_a_rectangle)
{
    assert_gomocup("gomoku",
                   SCRIPT({"rectstart 9,5", "OK\n"}, {"TURN 4,8", "ERROR Send x,y within the 9x5"},
                          FOUR_IN_A_ROW, {"8,4,2", ""}, {"DONE", "4,0\n"}));
}

TEST(gomocup_takes_back_and_restarts)
{
    struct gomocup session = assert_gomocup(
        "classic", SCRIPT({"START 3", "OK\n"}, {"TURN 0,0", "1,1\n"}, {"TAKEBACK 1,1", "OK\n"},
                          {"TAKEBACK 1,1", "ERROR There is no stone"}, {"TAKEBACK 0,0", "OK\n"},
                          {"TURN 2,2", "1,1\n"}, {"RESTART", "OK\n"}, {"TURN 2,2", "1,1\n"}));
    assert_int_equal(session.stones.own.count, 1);
}

TEST(gomocup_refuses_a_bad_line_and_keeps_its_game)
{
    struct gomocup session = assert_gomocup(
        "classic", SCRIPT({"TURN 0,0", "1,1\n"}, {"TURN 1,1", "ERROR 1,1 is already taken."},
                          {"TURN 1", "ERROR Send x,y"}, {"TURN 4294967296,1", "ERROR Send x,y"},
                          {"START 21", "ERROR Each side"}, {"START", "ERROR Give the board's size"},
                          {"PLAY 1,1", "UNKNOWN"}, {"  ", ""}));
    assert_int_equal(session.stones.own.count, 1);
    assert_int_equal(session.stones.theirs.count, 1);
}

TEST(gomocup_reports_a_bad_board_once_at_its_end)
{
    assert_gomocup("gomoku", SCRIPT({"BOARD", ""}, {"1,1,3", ""}, {"2,2,2", ""},
                                    {"DONE", "ERROR A stone's field must be 1 or 2"}, {"BOARD", ""},
                                    {"1,1,1", ""}, {"DONE", "ERROR The stones stand at 1 to 0"}));
}

TEST(gomocup_keeps_its_settings_in_silence_and_ends_when_told)
{
    struct gomocup session =
        assert_gomocup("gomoku", SCRIPT({"INFO timeout_turn 250", ""}, {"INFO folder C:\\a b", ""},
                                        {"INFO rule 0", ""}, {"INFO max_memory 8589934592", ""},
                                        {"ABOUT", "name=\"Noughts\""}, {"END", ""}));
    assert_int_equal(session.settings.turn_ms, 250);
    assert_true(session.ended);
}

static struct search_limits limits_at(int64_t turn_ms, int64_t left_ms)
{
    struct gomocup_settings settings = gomocup_settings_start();
    settings.turn_ms = turn_ms;
    settings.left_ms = left_ms;
    struct search_limits limits;
    assert_int_equal(gomocup_settings_limits(&settings, &(struct contestant){0}, &limits), OK);
    return limits;
}

TEST(gomocup_spends_unevenly_only_a_clock_that_is_tighter_than_the_turn)
{
    static const int rows[][4] = {
        /* turn, left, time_ms, most_ms */
        {100, -1, 94, 0},     {100, 100000, 94, 0}, {30000, 3100, 189, 759}, {300, 3100, 189, 284},
        {-1, 3100, 189, 759}, {-1, -1, 1000, 0},    {30000, 0, 1, 1},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        struct search_limits limits = limits_at(rows[i][0], rows[i][1]);
        assert_int_equal(limits.time_ms, rows[i][2]);
        assert_int_equal(limits.most_ms, rows[i][3]);
    }
    assert_true(limits_at(INT64_MAX, INT64_MAX).time_ms > 0);
}

TEST(gomocup_keeps_time_in_hand_though_every_move_of_a_long_game_is_hard)
{
    int64_t left_ms = 1000;
    for (int move = 0; move < 113; move++)
        left_ms -= limits_at(30000, left_ms).most_ms;
    assert_true(left_ms > 0);
}

/* The contestant has c8 d8 e8 g8 h8, so f8, which is 5,7, would make six in a row. */
#define SIX_TO_MAKE                                                                                \
    {"BOARD", ""}, {"2,7,1", ""}, {"0,14,2", ""}, {"3,7,1", ""}, {"0,12,2", ""}, {"4,7,1", ""},    \
        {"0,10,2", ""}, {"6,7,1", ""}, {"0,8,2", ""}, {"7,7,1", ""},                               \
    {                                                                                              \
        "14,14,2", ""                                                                              \
    }

static cell_t last_own_stone(const struct gomocup *session)
{
    return session->stones.own.at[session->stones.own.count - 1];
}

TEST(gomocup_takes_an_overline_for_a_win_only_under_the_freestyle_rule)
{
    assert_gomocup("renju", SCRIPT({"INFO rule 0", ""}, SIX_TO_MAKE, {"DONE", "5,7\n"},
                                   {"TURN 9,9", "ERROR The game is already over."}));
    const struct position board = position_after("gomoku", "");
    static const char *const rows[][2] = {{"gomoku", "INFO rule 1"},
                                          {"gomoku", "INFO rule 4"},
                                          {"gomoku", "INFO rule 9"},
                                          {"standard", "INFO folder a"}};
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        struct gomocup session =
            assert_gomocup(rows[i][0], SCRIPT({"START 15", "OK\n"}, {rows[i][1], ""}, SIX_TO_MAKE,
                                              {"DONE", ANY_MOVE}));
        assert_int_not_equal(last_own_stone(&session), cell_named(&board, "f8"));
    }
}

TEST(gomocup_takes_a_board_whose_order_is_no_legal_game)
{
    /* On the way to six in a row there are five, which would have ended the game. */
    assert_gomocup("standard",
                   SCRIPT({"BOARD", ""}, {"0,0,2", ""}, {"1,0,2", ""}, {"2,0,2", ""}, {"3,0,2", ""},
                          {"4,0,2", ""}, {"5,0,2", ""}, {"0,9,1", ""}, {"2,9,1", ""}, {"4,9,1", ""},
                          {"6,9,1", ""}, {"8,9,1", ""}, {"DONE", ANY_MOVE}));
}

TEST(gomocup_refuses_to_move_under_a_rule_or_a_memory_that_it_cannot_keep_to)
{
    assert_gomocup(
        "gomoku",
        SCRIPT({"INFO rule 8", "MESSAGE Noughts does not play rule 8"},
               {"BEGIN", "ERROR Noughts does not play rule 8"}, {"INFO rule 4", ""},
               {"START 20", "OK\n"},
               {"BEGIN", "ERROR The renju rule cannot be played on the board of grid-20x20-5"},
               {"INFO rule 1", ""}, {"INFO max_memory 1000000", ""},
               {"BEGIN", "ERROR Noughts needs a max_memory"}, {"INFO max_memory 26000000", ""},
               {"BEGIN", ANY_MOVE}));
    assert_gomocup("caro", SCRIPT({"START 20", "ERROR The caro rule"}));
}

TEST(gomocup_opens_swap2_with_three_stones)
{
    struct gomocup session =
        assert_gomocup("standard", SCRIPT({"SWAP2BOARD", ""}, {"DONE", ANY_MOVE}));
    assert_int_equal(session.stones.own.count, 2);
    assert_int_equal(session.stones.theirs.count, 1);
}

TEST(gomocup_takes_the_better_side_in_swap2)
{
    struct gomocup session =
        assert_gomocup("standard", SCRIPT({"SWAP2BOARD", ""}, {"7,7", ""}, {"0,0", ""}, {"8,7", ""},
                                          {"DONE", "SWAP\n"}, {"TURN 14,14", ANY_MOVE}));
    assert_int_equal(session.stones.own.count, 3);
    session = assert_gomocup("standard",
                             SCRIPT({"SWAP2BOARD", ""}, {"0,0", ""}, {"7,7", ""}, {"14,0", ""},
                                    {"8,7", ""}, {"0,14", ""}, {"DONE", ANY_MOVE}));
    assert_int_equal(session.stones.own.count, 3);
    assert_int_equal(session.stones.own.at[0], 7 * 15 + 7);
}

TEST(gomocup_refuses_a_swap2_opening_that_cannot_be)
{
    assert_gomocup("gomoku", SCRIPT({"SWAP2BOARD", ""}, {"7,7", ""},
                                    {"DONE", "ERROR SWAP2BOARD takes 0, 3 or 5"},
                                    {"SWAP2BOARD", ""}, {"7,7", ""}, {"7,7", ""}, {"8,8", ""},
                                    {"DONE", "ERROR 7,7 is already taken"}));
    assert_gomocup("classic",
                   SCRIPT({"SWAP2BOARD", ""}, {"DONE", "ERROR Swap2 is an opening for five"}));
}

TEST(codingame_plays_the_only_action_that_it_is_offered)
{
    assert_codingame("ultimate", SCRIPT({"-1 -1", ""}, {"1", ""}, {"0 1", "0 1\n"}, {"2 3", ""},
                                        {"1", ""}, {"8 0", "8 0\n"}));
}

TEST(codingame_counts_rows_from_the_top)
{
    assert_codingame("gravity", SCRIPT({"5 0", ""}, {"1", ""}, {"5 6", "5 6\n"}, {"4 0", ""},
                                       {"1", ""}, {"4 6", "4 6\n"}, {"3 0", ""}, {"0", "2 0\n"}));
}

TEST(codingame_restarts_as_the_second_to_move)
{
    assert_codingame("ultimate", SCRIPT({"4 4", ""}, {"1", ""}, {"3 3", "3 3\n"}, {"RESTART", ""},
                                        {"4 4", ""}, {"1", ""}, {"3 3", "3 3\n"}));
}

TEST(codingame_says_what_is_wrong_with_a_line)
{
    assert_codingame("ultimate", SCRIPT({"e5", "Send a row and a column"}));
    assert_codingame("ultimate", SCRIPT({"9 0", "Send a row and a column"}));
    assert_codingame("ultimate", SCRIPT({"4 4", ""}, {"-1", "Send the number of valid actions"}));
    assert_codingame("ultimate",
                     SCRIPT({"4 4", ""}, {"1", ""}, {"0 0", "An action that was offered"}));
    assert_codingame("ultimate", SCRIPT({"4 4", ""}, {"1", ""}, {"3 3", "3 3\n"},
                                        {"8 8", "The opponent cannot play 8 8"}));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(gomocup_sets_up_a_board_and_wins_on_it),
        cmocka_unit_test(gomocup_takes_x_as_the_column_on_a_rectangle),
        cmocka_unit_test(gomocup_takes_back_and_restarts),
        cmocka_unit_test(gomocup_refuses_a_bad_line_and_keeps_its_game),
        cmocka_unit_test(gomocup_reports_a_bad_board_once_at_its_end),
        cmocka_unit_test(gomocup_keeps_its_settings_in_silence_and_ends_when_told),
        cmocka_unit_test(gomocup_spends_unevenly_only_a_clock_that_is_tighter_than_the_turn),
        cmocka_unit_test(gomocup_keeps_time_in_hand_though_every_move_of_a_long_game_is_hard),
        cmocka_unit_test(gomocup_takes_an_overline_for_a_win_only_under_the_freestyle_rule),
        cmocka_unit_test(gomocup_takes_a_board_whose_order_is_no_legal_game),
        cmocka_unit_test(gomocup_refuses_to_move_under_a_rule_or_a_memory_that_it_cannot_keep_to),
        cmocka_unit_test(gomocup_opens_swap2_with_three_stones),
        cmocka_unit_test(gomocup_takes_the_better_side_in_swap2),
        cmocka_unit_test(gomocup_refuses_a_swap2_opening_that_cannot_be),
        cmocka_unit_test(codingame_plays_the_only_action_that_it_is_offered),
        cmocka_unit_test(codingame_counts_rows_from_the_top),
        cmocka_unit_test(codingame_restarts_as_the_second_to_move),
        cmocka_unit_test(codingame_says_what_is_wrong_with_a_line),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
