#include "wire.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#include <zlib.h>

#include "api/site/site.h"
#include "base/text.h"

#define FILE_OF(name, text)                                                                        \
    {                                                                                              \
        name, (const unsigned char *)(text), sizeof(text) - 1                                      \
    }
#define SCRIPT "play();play();play();play();play();play();play();play();play();play();"

static const struct embedded_file files[] = {
    FILE_OF("app.js", SCRIPT),
    FILE_OF("endless.html", "<!--#include endless.html-->"),
    FILE_OF("game.html", "<!--#include parts/head.html--><a href=\"{{url}}\">{{title}}</a>"),
    FILE_OF("image.html", "{{origin}}/assets/app.js"),
    FILE_OF("locales/de.json", "{\"help\": {\"bye\": \"Ciao\"}}"),
    FILE_OF("locales/en.json",
            "{\"help\": {\"bye\": \"</script>\\\"\", \"html\": {\"more\": "
            "\"<api>See</api> <em>it</em> <img> & {{url}}\"}}}"),
    FILE_OF("manifest.webmanifest", "\"/assets/app.js"),
    FILE_OF("parts/head.html", "<p title=\"{{description}}\">"),
    FILE_OF("sentence.html", "{{t:help.html.more api=<a href=\"/reference\">}}"),
    FILE_OF("unsaid.html", "{{t:help.nothing}}"),
    FILE_OF("words.html", "{{words:help}}"),
};

/* It serves /NAME.html as a page, with the query's values, and all else as an asset. */
struct visit {
    struct wire wire;
    struct site *site;
    char script_path[100];
};

static void handle(void *context, struct http_exchange *exchange)
{
    const struct visit *visit = context;
    const char *path = http_request(exchange)->path;
    struct site_values values = {http_query(exchange, "origin"), http_query(exchange, "title"),
                                 "A game", "/g/1"};
    struct arena arena = {0};
    struct http_reply reply = {0};
    enum error error = strstr(path, ".html") && !strchr(path + 1, '/')
                           ? site_page(visit->site, exchange, path + 1, &values, &arena, &reply)
                           : site_asset(visit->site, exchange, path, &arena, &reply);
    if (error != OK)
        reply.status = error_status(error);
    http_send(exchange, &reply);
    arena_finish(&arena);
}

static int get(struct visit *visit, const char *path, const char *header)
{
    return wire_ask(&visit->wire, "GET %s HTTP/1.1\r\n%s\r\n\r\n", path,
                    header ? header : "Host: test");
}

static void start(struct visit *visit, struct site *site)
{
    visit->site = site;
    wire_start(&visit->wire, (struct http_config){.handle = handle, .context = visit});
}

static void start_with(struct visit *visit, const struct embedded_folder *folder)
{
    start(visit, site_create_from(folder, (struct site_settings){0}));
    assert_int_equal(get(visit, "/manifest.webmanifest", NULL), HTTP_OK);
    text_copy(visit->script_path, sizeof visit->script_path, visit->wire.body + 1);
}

static void stop(struct visit *visit)
{
    wire_stop(&visit->wire);
    site_destroy(visit->site);
}

static const struct embedded_folder folder = {files, COUNT_OF(files)};

TEST(a_page_is_filled_in_and_values_stay_text)
{
    struct visit visit;
    start_with(&visit, &folder);
    assert_int_equal(get(&visit, "/game.html?title=<b>%26'\"/assets/{{url}}", NULL), HTTP_OK);
    assert_string_equal(visit.wire.body,
                        "<p title=\"A game\"><a href=\"/g/1\">"
                        "&#60;b&#62;&#38;&#39;&#34;/assets/{{url}}</a>");
    assert_int_equal(get(&visit, "/image.html", NULL), HTTP_OK);
    assert_string_equal(visit.wire.body, visit.script_path);
    assert_int_equal(get(&visit, "/endless.html", NULL), 500);
    stop(&visit);
}

TEST(a_sentence_has_only_the_markup_that_its_page_gives_it)
{
    struct visit visit;
    start_with(&visit, &folder);
    assert_int_equal(get(&visit, "/sentence.html", NULL), HTTP_OK);
    assert_string_equal(visit.wire.body,
                        "<a href=\"/reference\">See</a> <em>it</em> &#60;img&#62; &#38; {{url}}");
    assert_int_equal(get(&visit, "/words.html", NULL), HTTP_OK);
    assert_string_equal(visit.wire.body, "{\"help.bye\":\"\\u003c/script>\\u0022\"}");
    assert_int_equal(get(&visit, "/unsaid.html", NULL), 500);
    stop(&visit);
}

TEST(a_page_may_reach_only_its_own_host)
{
    struct visit visit;
    start_with(&visit, &folder);
    get(&visit, "/game.html?origin=http://lan:8080", NULL);
    assert_true(wire_head_has(
        &visit.wire, "default-src 'self'; connect-src 'self' ws://lan:8080 wss://lan:8080;"));
    get(&visit, "/game.html?origin=http://lan;script-src+*", NULL);
    assert_true(wire_head_has(&visit.wire, "connect-src 'self'; img-src"));
    stop(&visit);
}

TEST(an_asset_is_cached_for_good_under_a_hash_of_all_the_files)
{
    struct visit before;
    start_with(&before, &folder);
    assert_int_equal(get(&before, before.script_path, NULL), HTTP_OK);
    assert_string_equal(before.wire.body, SCRIPT);
    assert_true(wire_head_has(&before.wire, "immutable"));
    assert_true(wire_head_has(&before.wire, "text/javascript"));
    assert_int_equal(get(&before, "/assets/app.js", NULL), HTTP_NOT_FOUND);
    assert_int_equal(get(&before, "/app.js", NULL), HTTP_NOT_FOUND);
    stop(&before);

    struct embedded_file changed[COUNT_OF(files)];
    memcpy(changed, files, sizeof files);
    changed[1].length--;
    struct embedded_folder upgraded = {changed, COUNT_OF(changed)};
    struct visit after;
    start_with(&after, &upgraded);
    assert_int_equal(get(&after, before.script_path, NULL), HTTP_NOT_FOUND);
    assert_int_equal(get(&after, after.script_path, NULL), HTTP_OK);
    stop(&after);
}

/* zlib checks the length and the checksum too. */
static void assert_unpacks_to(const struct wire *wire, const char *expected)
{
    assert_true(wire_head_has(wire, "Content-Encoding: gzip"));
    char plain[200] = "";
    z_stream stream = {
        .next_in = (Bytef *)wire->body,
        .avail_in = (uInt)wire->body_length,
        .next_out = (Bytef *)plain,
        .avail_out = sizeof plain - 1,
    };
    assert_int_equal(inflateInit2(&stream, MAX_WBITS + 16), Z_OK);
    assert_int_equal(inflate(&stream, Z_FINISH), Z_STREAM_END);
    inflateEnd(&stream);
    assert_string_equal(plain, expected);
}

TEST(gzip_goes_only_to_a_client_that_takes_it)
{
    struct visit visit;
    start_with(&visit, &folder);
    get(&visit, visit.script_path, "Accept-Encoding: gzip;q=0.0, br;q=1");
    assert_string_equal(visit.wire.body, SCRIPT);
    assert_true(wire_head_has(&visit.wire, "Vary: Accept-Encoding"));

    get(&visit, visit.script_path, "Accept-Encoding: br, gzip;q=0.5");
    assert_unpacks_to(&visit.wire, SCRIPT);
    stop(&visit);
}

TEST(a_page_that_was_compressed_once_takes_the_values_of_each_request)
{
    struct visit visit;
    start_with(&visit, &folder);
    get(&visit, "/game.html?title=A%26B", "Accept-Encoding: gzip");
    assert_unpacks_to(&visit.wire, "<p title=\"A game\"><a href=\"/g/1\">A&#38;B</a>");
    get(&visit, "/game.html", "Accept-Encoding: gzip");
    assert_unpacks_to(&visit.wire, "<p title=\"A game\"><a href=\"/g/1\"></a>");
    get(&visit, "/image.html", "Accept-Encoding: gzip"); /* which starts with a gap */
    assert_unpacks_to(&visit.wire, visit.script_path);
    stop(&visit);
}

TEST(a_page_is_kept_for_each_language)
{
    struct visit visit;
    start_with(&visit, &folder);
    for (int i = 0; i < 2; i++) {
        get(&visit, "/words.html", "Accept-Language: de-AT");
        assert_string_equal(visit.wire.body, "{\"help.bye\":\"Ciao\"}");
        get(&visit, "/words.html", "Accept-Language: fr");
        assert_null(strstr(visit.wire.body, "Ciao"));
    }
    stop(&visit);
}

TEST(a_page_that_the_client_has_is_not_sent_again)
{
    struct visit visit;
    start_with(&visit, &folder);
    get(&visit, "/game.html?title=Ada", NULL);
    const char *etag = strstr(visit.wire.reply.data, "ETag: ") + strlen("ETag: ");
    char condition[100];
    snprintf(condition, sizeof condition, "If-None-Match: %.*s", (int)strcspn(etag, "\r"), etag);
    assert_int_equal(get(&visit, "/game.html?title=Ada", condition), HTTP_NOT_MODIFIED);
    assert_int_equal(get(&visit, "/game.html?title=Lin", condition), HTTP_OK);
    stop(&visit);
}

static void write_file(const char *path, const char *text)
{
    FILE *stream = fopen(path, "w");
    assert_non_null(stream);
    fputs(text, stream);
    fclose(stream);
}

TEST(a_live_folder_is_read_on_each_request_and_cannot_be_left)
{
    char root[] = "/tmp/noughts-site-XXXXXX";
    assert_non_null(mkdtemp(root));
    struct arena arena = {0};
    const char *script = arena_printf(&arena, "%s/app.js", root);
    struct visit visit;
    start(&visit, site_create(root, (struct site_settings){0}));

    static const char *const versions[] = {"one", "two"};
    for (size_t i = 0; i < COUNT_OF(versions); i++) {
        write_file(script, versions[i]);
        assert_int_equal(get(&visit, "/assets/live/app.js", NULL), HTTP_OK);
        assert_string_equal(visit.wire.body, versions[i]);
        assert_true(wire_head_has(&visit.wire, "no-cache"));
    }
    const char *roundabout = arena_printf(&arena, "/assets/live/..%s/app.js", strrchr(root, '/'));
    assert_int_equal(get(&visit, roundabout, NULL), HTTP_NOT_FOUND);
    assert_int_equal(get(&visit, "/assets/live/", NULL), HTTP_NOT_FOUND);

    stop(&visit);
    unlink(script);
    rmdir(root);
    arena_finish(&arena);
}

TEST(the_program_holds_its_site)
{
    static const char *const paths[] = {"/index.html", "/favicon.ico", "/robots.txt",
                                        "/api/openapi.json"};
    struct visit visit;
    start(&visit, site_create(NULL, (struct site_settings){0}));
    for (size_t i = 0; i < COUNT_OF(paths); i++) {
        assert_int_equal(get(&visit, paths[i], NULL), HTTP_OK);
        assert_true(visit.wire.body_length > 0);
    }
    stop(&visit);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_page_is_filled_in_and_values_stay_text),
        cmocka_unit_test(a_sentence_has_only_the_markup_that_its_page_gives_it),
        cmocka_unit_test(a_page_may_reach_only_its_own_host),
        cmocka_unit_test(an_asset_is_cached_for_good_under_a_hash_of_all_the_files),
        cmocka_unit_test(gzip_goes_only_to_a_client_that_takes_it),
        cmocka_unit_test(a_page_that_was_compressed_once_takes_the_values_of_each_request),
        cmocka_unit_test(a_page_is_kept_for_each_language),
        cmocka_unit_test(a_page_that_the_client_has_is_not_sent_again),
        cmocka_unit_test(a_live_folder_is_read_on_each_request_and_cannot_be_left),
        cmocka_unit_test(the_program_holds_its_site),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
