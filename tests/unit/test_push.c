#include "unit.h"

#include "push/push_crypto.h"
#include "push/push_hosts.h"

/* The values of RFC 8291, section 5. */
#define RFC_READER                                                                                 \
    "BCVxsr7N_eNgVRqvHtD0zTZsEc6-VV-JvLexhqUzORcxaOzi6-AYWXvTBHm4bjyPjs7Vd8pZGH6SRpkNtoIAiw4"
#define RFC_AUTH "BTBZMqHH6r4Tts7J_aSIgg"

TEST(a_message_is_encrypted_as_in_the_rfc)
{
    struct push_reader reader;
    struct push_key key;
    assert_int_equal(push_reader_parse(RFC_READER, RFC_AUTH, &reader), OK);
    assert_int_equal(push_key_parse("yfWPiYE-n46HLnH0KqZOF1fJJU3MYrct3AELtAQ-oRw", &key), OK);
    static const uint8_t salt[] = {0x0c, 0x6b, 0xfa, 0xad, 0xad, 0x67, 0x95, 0x88,
                                   0x03, 0x09, 0x2d, 0x45, 0x46, 0x76, 0xf3, 0x97};

    struct buffer body = {0};
    struct buffer text = {0};
    push_encrypt(&reader, &key, salt, "When I grow up, I want to be a watermelon", &body);
    push_add_base64(&text, body.data, body.length);
    assert_string_equal(
        text.data,
        "DGv6ra1nlYgDCS1FRnbzlwAAEABBBP4z9KsN6nGRTbVYI_c7VJSPQTBtkgcy27mlmlMoZIIgDll6e3vCYLocInmYWA"
        "mS6TlzAC8wEqKK6PBru3jl7A_yl95bQpu6cVPTpK4Mqgkf1CXztLVBSt2Ks3oZwbuwXPXLWyouBWLVWGNWQexSgSxs"
        "j_Qulcy4a-fN");
    buffer_finish(&body);
    buffer_finish(&text);
}

TEST(keys_of_the_wrong_size_or_off_the_curve_are_refused)
{
    char moved[] = RFC_READER;
    moved[10]++;
    const char *const cases[][2] = {
        {moved, RFC_AUTH},          {RFC_READER "AAAA", RFC_AUTH}, {"", RFC_AUTH},
        {RFC_READER, RFC_AUTH "A"}, {RFC_READER, "BTBZ"},          {RFC_READER, "\xff!"},
    };
    struct push_reader reader;
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_int_equal(push_reader_parse(cases[i][0], cases[i][1], &reader), ERR_BAD_REQUEST);
    assert_int_equal(push_reader_parse(RFC_READER "=", RFC_AUTH "==", &reader), OK);
}

TEST(only_the_listed_hosts_pass_the_check)
{
    static const char hosts[] = PUSH_USUAL_HOSTS ", http://127.0.0.1:9000";
    static const char *const allowed[] = {
        "https://fcm.googleapis.com/fcm/send/a:b-c",
        "https://updates.push.services.mozilla.com/wpush/v2/a",
        "https://web.push.apple.com/a",
        "https://wns2-par02p.notify.windows.com/w/?token=a%2Fb",
        "http://127.0.0.1:9000/a",
    };
    static const char *const refused[] = {
        "",
        "fcm.googleapis.com/a",
        "http://fcm.googleapis.com/a",
        "file://fcm.googleapis.com/a",
        "https://fcm.googleapis.com",
        "https://fcm.googleapis.com:8443/a",
        "https://fcm.googleapis.com.example/a",
        "https://xfcm.googleapis.com/a",
        "https://fcm.googleapis.com@other.example/a",
        "https://fcm.googleapis.com:443@other.example/a",
        "https://fcm.googleapis.com\\@other.example/a",
        "https://fcm.googleapis.com/a\r\nHost: other.example",
        "https://other.example/.push.apple.com/a",
        "https://other.example#.push.apple.com/a",
        "https://other.example?.push.apple.com/a",
        "https://other.example%2f.push.apple.com/a",
        "https://notpush.apple.com/a",
        "https://push.apple.com/a",
        "https://web.push.apple.com:22/a",
        "https://127.0.0.1:9000/a",
        "http://127.0.0.1:90001/a",
        "http://127.0.0.1/a",
        "https://[::1]/a",
    };
    for (size_t i = 0; i < COUNT_OF(allowed); i++) {
        assert_int_equal(push_hosts_check(hosts, allowed[i]), OK);
        assert_int_equal(push_hosts_check("", allowed[i]), ERR_BAD_REQUEST);
    }
    for (size_t i = 0; i < COUNT_OF(refused); i++) {
        if (push_hosts_check(hosts, refused[i]) == OK)
            fail_msg("%s passed", refused[i]);
    }
}

TEST(a_mistyped_list_of_hosts_is_refused)
{
    assert_int_equal(push_hosts_validate(PUSH_USUAL_HOSTS ", https://push.example:8443"), OK);
    static const char *const wrong[] = {"*",        "*.",           "*example",     "a.example:80",
                                        "https://", "Push.example", "https://a.b/c"};
    for (size_t i = 0; i < COUNT_OF(wrong); i++)
        assert_int_equal(push_hosts_validate(wrong[i]), ERR_USAGE);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_message_is_encrypted_as_in_the_rfc),
        cmocka_unit_test(keys_of_the_wrong_size_or_off_the_curve_are_refused),
        cmocka_unit_test(only_the_listed_hosts_pass_the_check),
        cmocka_unit_test(a_mistyped_list_of_hosts_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
