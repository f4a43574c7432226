#include "unit.h"

#include <string.h>

#include "base/buffer.h"
#include "base/names/name.h"
#include "base/secrets/secret.h"
#include "base/text.h"

static enum error parse_repeated(const char *character, int count)
{
    struct buffer text = {0};
    for (int i = 0; i < count; i++)
        buffer_add_text(&text, character);
    struct name name;
    enum error error = name_parse(buffer_text(&text), &name);
    buffer_finish(&text);
    return error;
}

TEST(a_name_is_trimmed_and_otherwise_kept_as_typed)
{
    static const char *const names[][2] = {
        {" \tAda Lovelace\n", "Ada Lovelace"},
        {"\u3000李小龍\u00a0", "李小龍"},
        {"ﬁx", "ﬁx"},
        {"<b>\"&'", "<b>\"&'"},
        {".a.", ".a."},
        {"می\u200cخواهم", "می\u200cخواهم"},
    };
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        struct name name;
        assert_int_equal(name_parse(names[i][0], &name), OK);
        assert_string_equal(name.text, names[i][1]);
    }
}

TEST(names_that_fold_alike_share_a_key)
{
    static const char *const pairs[][2] = {
        {"Robin", "rOBIN"}, {"Straße", "STRASSE"},      {"Ａｄａ", "ada"},     {"é", "e\u0301"},
        {"ΟΔΟΣ", "οδος"},   {"Ada", "A\u200bd\u00ada"}, {"Ada", "\u200b Ada"}, {"a b", "a\u00a0b"},
        {"a b", "a  b"},    {"a b", "a \u200b\u2800b"},
    };
    for (size_t i = 0; i < COUNT_OF(pairs); i++) {
        struct name first;
        struct name second;
        assert_int_equal(name_parse(pairs[i][0], &first), OK);
        assert_int_equal(name_parse(pairs[i][1], &second), OK);
        assert_string_equal(first.key, second.key);
    }
}

TEST(an_accent_makes_another_name)
{
    struct name plain;
    struct name accented;
    assert_int_equal(name_parse("Rene", &plain), OK);
    assert_int_equal(name_parse("René", &accented), OK);
    assert_string_not_equal(plain.key, accented.key);
}

TEST(unusable_names_are_refused)
{
    static const char *const names[] = {
        "",
        "  ",
        "\u200b",
        "\u3164",
        "\u2800",
        "\u0301",
        "Deleted  player",
        ".",
        "..",
        "．．",
        "a/b",
        "deleted PLAYER",
        "a\nb",
        "a\x1b[m",
        "a\xc2\x85z",
        "a\xe2\x80\xaez",
        "a\xe2\x81\xa6z",
        "a\u200fz",
        "a\u2028z",
        "a\xff",
        "\xed\xa0\x80",
    };
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        struct name name;
        if (name_parse(names[i], &name) != ERR_BAD_NAME)
            fail_msg("name %zu was allowed", i);
    }
}

TEST(length_is_counted_as_a_person_would)
{
    static const char *const characters[] = {"a", "李", "e\u0301", "🇳🇿", "👍🏽"};
    for (size_t i = 0; i < COUNT_OF(characters); i++) {
        assert_int_equal(parse_repeated(characters[i], 24), OK);
        assert_int_equal(parse_repeated(characters[i], 25), ERR_BAD_NAME);
    }
}

TEST(few_characters_can_still_be_too_many_bytes)
{
    static const char family[] = "👩\u200d👩\u200d👧\u200d👦"; /* 25 bytes */
    assert_int_equal(parse_repeated(family, 10), OK);
    assert_int_equal(parse_repeated(family, 11), ERR_BAD_NAME);
}

TEST(an_invented_name_is_one_that_could_be_typed)
{
    const struct name_words words = {"{{adjective}} {{animal}} {{number}}", "Brisk, Très/long",
                                     "Otter, カワウソ, Hippopotamus amphibius"};
    for (int i = 0; i < 1000; i++) {
        struct name invented;
        struct name parsed;
        name_invent(&words, i % 8, &invented);
        assert_int_equal(name_parse(invented.text, &parsed), OK);
        assert_string_equal(parsed.key, invented.key);
    }
}

TEST(an_invented_name_has_its_words_in_the_order_of_its_pattern)
{
    const struct name_words words = {"{{animal}}・{{adjective}}#{{number}}", "a, b c,d", "猫"};
    unsigned seen = 0;
    for (int i = 0; i < 200; i++) {
        struct name name;
        name_invent(&words, 0, &name);
        unsigned found = (unsigned)text_starts_with(name.text, "猫・a#") |
                         (unsigned)text_starts_with(name.text, "猫・b c#") << 1 |
                         (unsigned)text_starts_with(name.text, "猫・d#") << 2;
        assert_int_not_equal(found, 0);
        seen |= found;
    }
    assert_int_equal(seen, 7);

    struct name name;
    name_invent(&(struct name_words){"{{animal}}", "a", "b"}, 0, &name);
    assert_true(text_starts_with(name.text, "Player "));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_name_is_trimmed_and_otherwise_kept_as_typed),
        cmocka_unit_test(names_that_fold_alike_share_a_key),
        cmocka_unit_test(an_accent_makes_another_name),
        cmocka_unit_test(unusable_names_are_refused),
        cmocka_unit_test(length_is_counted_as_a_person_would),
        cmocka_unit_test(few_characters_can_still_be_too_many_bytes),
        cmocka_unit_test(an_invented_name_is_one_that_could_be_typed),
        cmocka_unit_test(an_invented_name_has_its_words_in_the_order_of_its_pattern),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
