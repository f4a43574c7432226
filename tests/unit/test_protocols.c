/* Gomocup's and CodinGame's protocols, line by line. */
#include <string.h>

#include "base/text.h"
#include "cli/protocol/codingame.h"
#include "cli/protocol/gomocup.h"
#include "positions.h"

/* A line to send, and how the reply to it starts. */
struct exchange {
    const char *line, *reply;
};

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
    if (!text_starts_with(text, exchange.reply) || (*text && !*exchange.reply))
        fail_msg("\"%s\" got \"%s\", not \"%s\"", exchange.line, text, exchange.reply);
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
                                        {"INFO rule 0", ""}, {"INFO rule 4", "MESSAGE"},
                                        {"ABOUT", "name=\"Noughts\""}, {"END", ""}));
    assert_int_equal(session.turn_ms, 250);
    assert_true(session.ended);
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
        cmocka_unit_test(codingame_plays_the_only_action_that_it_is_offered),
        cmocka_unit_test(codingame_counts_rows_from_the_top),
        cmocka_unit_test(codingame_says_what_is_wrong_with_a_line),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
