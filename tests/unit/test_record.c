#include "unit.h"

#include <string.h>

#include "base/text.h"
#include "game/lifecycle.h"
#include "game/record/record.h"

static const struct record_hints no_hints = {.first = MARK_NONE};

static struct game new_game(struct mode mode, enum mark first)
{
    struct game game;
    lifecycle_start(&game, "k3Jd8sQ2xW7b", &(struct terms){.mode = mode, .first = first},
                    (struct moment){.now_ms = 1769851800000});
    lifecycle_seat(&game, MARK_X, &(struct player){.id = 1, .name = "Ada"});
    lifecycle_seat(&game, MARK_O, &(struct player){.id = 2, .name = "Lin"});
    return game;
}

static struct game classic_game(const char *moves)
{
    struct mode classic;
    assert_int_equal(mode_parse("classic", &classic), OK);
    struct game game = new_game(classic, MARK_X);
    assert_int_equal(position_read(&game.position, classic, MARK_X, moves), OK);
    return game;
}

static void assert_reads_as(const void *bytes, size_t length, struct record_hints hints,
                            const struct game *game)
{
    struct record record;
    if (record_read(bytes, length, hints, &record) != OK)
        fail_msg("%s\n%.*s", error_detail(), (int)length, (const char *)bytes);
    struct position read = record.position;
    assert_true(mode_equal(read.mode, game->terms.mode));
    assert_int_equal(read.first, game->terms.first);
    assert_int_equal(read.moves.count, game->position.moves.count);
    assert_memory_equal(read.moves.at, game->position.moves.at, read.moves.count * sizeof(cell_t));
    assert_int_equal(read.outcome.ending, game->result.ending);
    assert_int_equal(read.outcome.winner, game->result.winner);
}

static void assert_round_trip(const struct game *game)
{
    struct buffer text = {0};
    assert_int_equal(record_write(game, NOTATION_NOUGHTS, &text), OK);
    assert_reads_as(text.data, text.length, no_hints, game);
    buffer_finish(&text);
}

TEST(a_record_is_tags_an_empty_line_and_numbered_moves)
{
    struct game game = classic_game("a1 a2 b2");
    text_copy(game.labels[MARK_O], NAME_SIZE, "L\"i\\n");
    lifecycle_end(&game, (struct outcome){ENDING_RESIGN, MARK_X});
    struct buffer text = {0};
    assert_int_equal(record_write(&game, NOTATION_NOUGHTS, &text), OK);
    assert_string_equal(text.data,
                        "[Mode \"classic\"]\n[X \"Ada\"]\n[O \"L\\\"i\\\\n\"]\n"
                        "[First \"x\"]\n[Result \"x\"]\n[Reason \"resign\"]\n"
                        "[Date \"2026-01-31\"]\n\n1. a1 a2\n2. b2\n");
    buffer_finish(&text);
}

TEST(random_games_of_every_mode_read_back)
{
    struct rng rng = {1};
    struct mode mode;
    for (int index = 0; mode_featured(index, &mode); index++) {
        for (int i = 0; i < 20; i++) {
            struct game game = new_game(mode, i % 2 ? MARK_O : MARK_X);
            assert_round_trip(&game);
            while (game.position.outcome.ending == ENDING_NONE)
                position_play_random(&game.position, &rng);
            lifecycle_end(&game, game.position.outcome);
            assert_round_trip(&game);
        }
    }
}

TEST(results_off_the_board_read_back)
{
    static const struct outcome results[] = {
        {ENDING_RESIGN, MARK_O}, {ENDING_TIMEOUT, MARK_X}, {ENDING_AGREEMENT, MARK_NONE}};
    for (size_t i = 0; i < COUNT_OF(results); i++) {
        struct game game = classic_game("a1 a2 b2");
        lifecycle_end(&game, results[i]);
        assert_round_trip(&game);
    }
}

TEST(no_name_is_mistaken_for_a_tag_or_a_move)
{
    static const char *const names[] = {
        "\"] c3 [X \"", "”] c3", "] c3", "a\\", "{", "[Mode \"qubic\"]", "'] c3", "＂] c3", "a＼",
    };
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        struct game game = classic_game("a1 a2");
        text_copy(game.players[MARK_X].name, NAME_SIZE, names[i]);
        assert_round_trip(&game);
    }
}

TEST(records_are_read_as_people_type_them)
{
    static const char *const records[] = {
        "a1 a2 b2",
        "A1,A2;B2.",
        "1.a1 a2 2.b2",
        "1) a1\ta2\r\n\r\n2) b2\r\n",
        "1. a1\r2. a2\r3. b2",
        "1. a1 1... a2 2. b2 *",
        "1,a1,a2\n2,b2,\n",
        "1: a1 a2\n2: b2",
        "#1 a1 a2 #2 b2",
        "```text\n[Mode \"classic\"]\n1. a1 a2 2. b2\n```\n",
        "A v B\n[Mode \"classic\"]\na1 a2 b2",
        "[\"a1\", \"a2\", \"b2\"]",
        "[a1 a2 b2]",
        "# Friday\na1! {a\ncorner} a2?? b2",
        "ａ１，ａ２\u00a0b2",
        "\xef\xbb\xbf[MODE “Classic”]\n\n[first ‘X’]\n\n\n1. a1 a2 2. b2",
        "[Mode \223classic\x94]\r\n[X \x93Ren\xe9\x94]\r\na1 a2 b2",
        "Game 1: Ada v Lin, e5 won\n=====\n[Mode classic] [Event \"Club\"] a1 a2 b2",
        "\"[Mode \"\"classic\"\"]\",,\n1,a1,a2\n2,b2,",
        "[Result \"o\"]\na1 a2 b2",
    };
    struct game game = classic_game("a1 a2 b2");
    struct record_hints hints = {.mode = &game.terms.mode, .first = MARK_NONE};
    for (size_t i = 0; i < COUNT_OF(records); i++)
        assert_reads_as(records[i], strlen(records[i]), hints, &game);
}

TEST(utf_16_is_read_in_either_order_with_or_without_its_mark)
{
    static const uint16_t units[] = u"\ufeff[Mode “classic”]\r\n[X \"李😀\"]\r\n1. a1 a2";
    struct game game = classic_game("a1 a2");
    for (int low = 0; low < 2; low++) {
        uint8_t bytes[sizeof units - 2];
        for (size_t i = 0; i < sizeof bytes / 2; i++) {
            bytes[2 * i + low] = (uint8_t)units[i];
            bytes[2 * i + 1 - low] = units[i] >> 8;
        }
        assert_reads_as(bytes, sizeof bytes, no_hints, &game);
        assert_reads_as(bytes + 2, sizeof bytes - 2, no_hints, &game);
    }
}

#define CLASSIC "[Mode \"classic\"]\n"

TEST(a_refusal_names_its_line_and_its_cause)
{
    static const struct {
        const char *record;
        enum error error;
        const char *start;
    } cases[] = {
        {" \n", ERR_BAD_RECORD, "Line 1: The record is empty"},
        {"a1 a2", ERR_BAD_RECORD, "Line 1: Nothing says which game"},
        {"Title\n[Mode \"chess\"]", ERR_BAD_MODE, "Line 2: "},
        {"[Mode \"classic\"\na1", ERR_BAD_RECORD, "Line 1: This tag is not closed"},
        {"a1 a2\n" CLASSIC, ERR_BAD_RECORD, "Line 1: These look like moves"},
        {CLASSIC "[Mode \"misere\"]", ERR_BAD_RECORD, "Line 2: This gives the mode"},
        {CLASSIC "[First \"Ada\"]", ERR_BAD_RECORD, "Line 2: First must be"},
        {CLASSIC "\r\na1\r\nd4", ERR_BAD_CELL, "Line 4: Move 2 (d4)"},
        {CLASSIC "{\n\n} a1 A1", ERR_CELL_TAKEN, "Line 4: Move 2 (a1)"},
        {CLASSIC "a1 a2 b2 a3 c3\nc1", ERR_GAME_OVER, "Line 3: Move 6"},
        {"[Mode \"ultimate\"]\ne5 a1", ERR_WRONG_BOARD, "Line 2: Move 2"},
        {CLASSIC "1. a1 a2\n2. b2\n3. c3", ERR_BAD_RECORD, "Line 4: The number 3"},
        {CLASSIC "1. a1 a2\n3. b2 a3", ERR_BAD_RECORD, "Line 3: The number 3"},
        {CLASSIC "1. a1\n2. b2 a3", ERR_BAD_RECORD, "Line 3: Earlier numbers"},
        {"[Mode \"gravity\"]\n4 4 8", ERR_BAD_CELL, "Line 2: Move 3 (8): This board has only 7"},
        {CLASSIC "1... a1 2. b2", ERR_BAD_RECORD, "Line 2: \"1...\" marks a reply"},
        {CLASSIC "a1 #2b2", ERR_BAD_CELL, "Line 2: Move 2 (#2b2)"},
        {CLASSIC "a1 { a2", ERR_BAD_RECORD, "Line 2: A comment"},
        {CLASSIC "a1\n" CLASSIC "b2", ERR_BAD_RECORD, "Line 3: A tag comes after"},
        {CLASSIC "a1 *\nb2", ERR_BAD_RECORD, "Line 3: More follows"},
        {CLASSIC "[Result \"o\"]\na1 a2 b2 a3 c3", ERR_BAD_RECORD, "Line 2: The result is given"},
        {CLASSIC "[Result \"Ada\"]", ERR_BAD_RECORD, "Line 2: The result must be"},
        {CLASSIC "[Result x][Reason line] a1", ERR_BAD_RECORD, "Line 2: The game ended by"},
        {CLASSIC "[Result draw][Reason resign]", ERR_BAD_RECORD, "Line 2: This result cannot"},
        {CLASSIC "[First o] a1 a2\n1-0", ERR_BAD_RECORD, "Line 3: With O moving first"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct record read;
        const char *record = cases[i].record;
        enum error error = record_read(record, strlen(record), no_hints, &read);
        if (error != cases[i].error || !text_starts_with(error_detail(), cases[i].start))
            fail_msg("%s\ngave %s: %s", record, error ? error_code(error) : "OK", error_detail());
    }
}

TEST(a_nul_does_not_hide_the_moves_after_it)
{
    static const char record[] = CLASSIC "a1 \0 a2";
    struct record read;
    assert_int_equal(record_read(record, sizeof record - 1, no_hints, &read), ERR_BAD_CELL);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_record_is_tags_an_empty_line_and_numbered_moves),
        cmocka_unit_test(random_games_of_every_mode_read_back),
        cmocka_unit_test(results_off_the_board_read_back),
        cmocka_unit_test(no_name_is_mistaken_for_a_tag_or_a_move),
        cmocka_unit_test(records_are_read_as_people_type_them),
        cmocka_unit_test(utf_16_is_read_in_either_order_with_or_without_its_mark),
        cmocka_unit_test(a_refusal_names_its_line_and_its_cause),
        cmocka_unit_test(a_nul_does_not_hide_the_moves_after_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
