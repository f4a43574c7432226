#include "wire.h"

#include <microhttpd.h>
#include <netinet/in.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <unistd.h>

#include "base/text.h"

#define GET(target) "GET " target " HTTP/1.1\r\nHost: test\r\n"
#define POST "POST / HTTP/1.1\r\nHost: test\r\n"
#define END "\r\n"

/* A server that says what it was sent, and keeps a request for /later unanswered. */
struct echo {
    struct wire wire;
    struct http_exchange *held;
    int hangups;
};

static const char *or_none(const char *text)
{
    return text ? text : "none";
}

static void describe(struct http_exchange *exchange)
{
    const struct http_request *request = http_request(exchange);
    struct buffer body = {0};
    buffer_printf(&body, "%s %s q=%s c=%s from %s, %zu:%.5s", request->method, request->path,
                  or_none(http_query(exchange, "q")), or_none(http_cookie(exchange, "c")),
                  request->peer, request->body_length, request->body);
    struct http_reply reply = {
        .status = request->refusal == OK ? HTTP_OK : error_status(request->refusal),
        .body = body.data,
        .body_length = body.length,
    };
    http_send(exchange, &reply);
    buffer_finish(&body);
}

static void count_hangup(void *context)
{
    struct echo *echo = context;
    echo->hangups++;
}

static void handle(void *context, struct http_exchange *exchange)
{
    struct echo *echo = context;
    if (!text_equal(http_request(exchange)->path, "/later")) {
        describe(exchange);
        return;
    }
    echo->held = exchange;
    http_on_hangup(exchange, count_hangup, echo);
}

static struct wire *start(struct echo *echo, struct http_config config)
{
    *echo = (struct echo){0};
    config.handle = handle;
    config.context = echo;
    wire_start(&echo->wire, config);
    return &echo->wire;
}

static int send_request(struct wire *wire, const char *text)
{
    int fd = wire_connect(wire);
    assert_true(wire_send_text(wire, fd, text));
    return fd;
}

static int send_held_request(struct echo *echo)
{
    int fd = send_request(&echo->wire, GET("/later") END);
    WAIT_UNTIL(&echo->wire, echo->held);
    return fd;
}

TEST(a_request_reaches_the_handler_whole)
{
    struct echo echo;
    struct wire *wire = start(&echo, (struct http_config){0});
    assert_int_equal(wire_ask(wire, "%s",
                              "POST /a%2Fb%00?x&q=%C3%A9+%2B&q=2 HTTP/1.1\r\nHost: test\r\n"
                              "Cookie: odd=\"; bare; C=other; c=mine \r\n"
                              "Content-Length: 3\r\n" END "abc"),
                     HTTP_OK);
    assert_string_equal(wire->body, "POST /a%2Fb%00 q=é + c=mine from 127.0.0.1, 3:abc");
    wire_stop(wire);
}

TEST(a_query_that_is_not_text_is_refused)
{
    static const char *const queries[] = {"q=a%00b", "q=%ff", "q=100%", "%zz=1", "q=\xff"};
    struct echo echo;
    struct wire *wire = start(&echo, (struct http_config){0});
    for (size_t i = 0; i < COUNT_OF(queries); i++)
        assert_int_equal(wire_ask(wire, GET("/?%s") END, queries[i]), 400);
    wire_stop(wire);
}

TEST(requests_on_one_connection_are_answered_in_order)
{
    struct echo echo;
    struct wire *wire = start(&echo, (struct http_config){0});
    int fd = send_request(wire, GET("/later?q=1") "Cookie: c=1\r\n" END GET("/next") END);
    WAIT_UNTIL(wire, echo.held);
    assert_int_equal(http_server_counts(wire->server).unanswered, 1);
    describe(echo.held);
    assert_int_equal(wire_read_reply(wire, fd), HTTP_OK);
    assert_string_equal(wire->body, "GET /later q=1 c=1 from 127.0.0.1, 0:");
    assert_int_equal(wire_read_reply(wire, fd), HTTP_OK);
    assert_string_equal(wire->body, "GET /next q=none c=none from 127.0.0.1, 0:");
    close(fd);
    WAIT_UNTIL(wire, http_server_counts(wire->server).connections == 0);
    assert_int_equal(echo.hangups, 0);
    wire_stop(wire);
}

TEST(a_body_may_fill_the_limit_and_no_more)
{
    static const char sized[] = POST "Content-Length: %d\r\n" END "%*s";
    static const char chunked[] =
        POST "Transfer-Encoding: chunked\r\n" END "%x\r\n%*s\r\n0\r\n" END;
    static const int sizes[] = {HTTP_MAX_BODY, HTTP_MAX_BODY + 1, 3 * 1024 * 1024};
    struct echo echo;
    struct wire *wire = start(&echo, (struct http_config){0});
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        int status = sizes[i] <= HTTP_MAX_BODY ? HTTP_OK : 413;
        assert_int_equal(wire_ask(wire, sized, sizes[i], sizes[i], ""), status);
        assert_int_equal(wire_ask(wire, chunked, sizes[i], sizes[i], ""), status);
    }
    wire_stop(wire);
}

TEST(a_huge_length_is_refused_before_its_body)
{
    struct echo echo;
    struct wire *wire = start(&echo, (struct http_config){0});
    assert_int_equal(wire_ask(wire, POST "Content-Length: 9000000000\r\n" END), 413);
    assert_true(wire_head_has(wire, "Connection: close"));

    int fd = send_request(wire, GET("/later") "Content-Length: 9000000000\r\n" END);
    WAIT_UNTIL(wire, echo.held);
    describe(echo.held);
    assert_int_equal(wire_read_reply(wire, fd), 413);
    close(fd);
    wire_stop(wire);
}

TEST(a_body_with_two_possible_ends_is_refused)
{
    struct echo echo;
    struct wire *wire = start(&echo, (struct http_config){0});
    assert_int_equal(wire_ask(wire, POST "Content-Length: 1\r\nTransfer-Encoding: chunked\r\n" END),
                     400);

    /* From 1.0 on, libmicrohttpd refuses an unknown encoding itself. */
    int status = text_starts_with(MHD_get_version(), "0.") ? 400 : 501;
    assert_int_equal(wire_ask(wire, POST "Transfer-Encoding: gzip\r\n" END), status);
    wire_stop(wire);
}

TEST(large_cookies_work_up_to_the_limit_on_a_head)
{
    static const char request[] = GET("/") "Cookie: a=%0*d; c=mine\r\n" END;
    struct echo echo;
    struct wire *wire = start(&echo, (struct http_config){0});
    assert_int_equal(wire_ask(wire, request, HTTP_MAX_HEAD - 100, 0), HTTP_OK);
    assert_non_null(strstr(wire->body, "c=mine"));
    assert_int_equal(wire_ask(wire, request, HTTP_MAX_HEAD, 0), 413);
    assert_int_equal(wire_ask(wire, request, 100 * 1024, 0), 431);
    wire_stop(wire);
}

TEST(a_full_server_refuses_at_once_and_recovers)
{
    struct echo echo;
    struct wire *wire = start(&echo, (struct http_config){.max_connections = 1});
    int first = wire_connect(wire);
    assert_int_equal(wire_ask(wire, GET("/") END), 503);
    assert_true(text_starts_with(wire->body, "GET /"));

    int silent[40];
    for (size_t i = 0; i < COUNT_OF(silent); i++)
        silent[i] = wire_connect(wire);
    assert_int_equal(wire_ask(wire, GET("/") END), 503);
    assert_true(wire_head_has(wire, "Retry-After: 1"));

    close(first);
    WAIT_UNTIL(wire, http_server_counts(wire->server).connections == 0);
    assert_int_equal(wire_ask(wire, GET("/") END), HTTP_OK);
    for (size_t i = 0; i < COUNT_OF(silent); i++)
        close(silent[i]);
    wire_stop(wire);
}

TEST(a_server_without_file_descriptors_refuses_and_recovers)
{
    struct echo echo;
    struct wire *wire = start(&echo, (struct http_config){0});
    int fd = send_request(wire, GET("/") END);

    struct rlimit usual;
    getrlimit(RLIMIT_NOFILE, &usual);
    int lowest_free = dup(fd);
    close(lowest_free);
    setrlimit(RLIMIT_NOFILE, &(struct rlimit){(rlim_t)lowest_free, usual.rlim_max});
    int status = wire_read_reply(wire, fd);
    setrlimit(RLIMIT_NOFILE, &usual);

    assert_int_equal(status, 503);
    assert_int_equal(wire_ask(wire, GET("/") END), HTTP_OK);
    close(fd);
    wire_stop(wire);
}

TEST(the_limit_on_open_files_is_raised)
{
    struct rlimit files;
    getrlimit(RLIMIT_NOFILE, &files);
    setrlimit(RLIMIT_NOFILE, &(struct rlimit){100, files.rlim_max});
    struct echo echo;
    wire_stop(start(&echo, (struct http_config){0}));
    getrlimit(RLIMIT_NOFILE, &files);
    assert_true(files.rlim_cur > 100);
}

TEST(silent_and_dripping_clients_are_cut_off)
{
    struct echo echo;
    struct wire *wire = start(&echo, (struct http_config){.timing.request_ms = 30});
    int silent = wire_connect(wire);
    WAIT_UNTIL(wire, wire_is_closed(silent));
    close(silent);

    static const char *const starts[] = {"GET /",
                                         GET("/") "X: ", POST "Content-Length: 60000\r\n" END};
    for (size_t i = 0; i < COUNT_OF(starts); i++) {
        int fd = send_request(wire, starts[i]);
        WAIT_UNTIL(wire, !wire_send_text(wire, fd, "a") || wire_is_closed(fd));
        close(fd);
    }
    WAIT_UNTIL(wire, http_server_counts(wire->server).connections == 0);
    wire_stop(wire);
}

TEST(a_held_request_outlasts_the_time_limits_and_an_idle_connection_does_not)
{
    struct echo echo;
    struct wire *wire = start(&echo, (struct http_config){.timing = {500, 500, 0}});
    int fd = send_held_request(&echo);
    int later = wire_connect(wire);
    WAIT_UNTIL(wire, wire_is_closed(later));
    describe(echo.held);
    assert_int_equal(wire_read_reply(wire, fd), HTTP_OK);
    WAIT_UNTIL(wire, wire_is_closed(fd));
    close(later);
    close(fd);
    wire_stop(wire);
}

TEST(a_hangup_is_heard_once)
{
    struct echo echo;
    struct wire *wire = start(&echo, (struct http_config){0});
    close(send_held_request(&echo));
    WAIT_UNTIL(wire, echo.hangups > 0);
    wire_turn(wire);
    describe(echo.held);
    WAIT_UNTIL(wire, http_server_counts(wire->server).connections == 0);
    assert_int_equal(echo.hangups, 1);
    wire_stop(wire);
}

TEST(a_client_that_closes_its_sending_half_gets_its_reply)
{
    struct echo echo;
    struct wire *wire = start(&echo, (struct http_config){0});
    int fd = send_held_request(&echo);
    shutdown(fd, SHUT_WR);
    describe(echo.held);
    assert_int_equal(wire_read_reply(wire, fd), HTTP_OK);
    close(fd);
    wire_stop(wire);
}

TEST(a_last_reply_goes_out_as_the_server_stops)
{
    struct echo echo;
    struct wire *wire = start(&echo, (struct http_config){0});
    int fd = send_held_request(&echo);
    http_server_quiesce(wire->server);
    describe(echo.held);
    wire_stop(wire);

    char reply[400] = "";
    assert_true(recv(fd, reply, sizeof reply - 1, MSG_WAITALL) > 0);
    assert_non_null(strstr(reply, "Connection: close"));
    assert_non_null(strstr(reply, "GET /later"));
    close(fd);
}

TEST(a_port_in_use_is_explained_and_is_free_again_at_once)
{
    struct echo echo;
    struct wire *wire = start(&echo, (struct http_config){0});
    struct http_config same = {.host = "127.0.0.1", .port = http_server_port(wire->server)};
    struct http_server *second;
    assert_int_equal(http_server_create(wire->loop, &same, &second), ERR_UNAVAILABLE);
    assert_non_null(strstr(error_detail(), "is in use"));

    int fd = send_request(wire, GET("/") END);
    assert_int_equal(wire_read_reply(wire, fd), HTTP_OK);
    wire_stop(wire);
    close(fd);
    wire_stop(start(&echo, same));
}

TEST(a_forwarded_address_counts_only_from_a_trusted_proxy)
{
    static const char request[] =
        GET("/") "X-Forwarded-For: 192.0.2.1\r\nX-Forwarded-For: 192.0.2.2\r\n" END;
    struct echo echo;
    struct wire *wire = start(&echo, (struct http_config){0});
    assert_int_equal(wire_ask(wire, request), HTTP_OK);
    assert_non_null(strstr(wire->body, "from 127.0.0.1,"));
    wire_stop(wire);

    wire = start(&echo, (struct http_config){.trusted_proxies = "127.0.0.0/8"});
    assert_int_equal(wire_ask(wire, request), HTTP_OK);
    assert_non_null(strstr(wire->body, "from 192.0.2.2,"));
    wire_stop(wire);
}

static bool has_ipv6(void)
{
    struct sockaddr_in6 loopback = {.sin6_family = AF_INET6, .sin6_addr = IN6ADDR_LOOPBACK_INIT};
    int fd = socket(AF_INET6, SOCK_STREAM, 0);
    bool bound = fd >= 0 && bind(fd, (struct sockaddr *)&loopback, sizeof loopback) == 0;
    close(fd);
    return bound;
}

TEST(an_ipv6_host_is_served)
{
    if (!has_ipv6())
        skip();
    struct echo echo;
    struct wire *wire = start(&echo, (struct http_config){.host = "::1"});
    assert_int_equal(wire_ask(wire, GET("/") END), HTTP_OK);
    assert_non_null(strstr(wire->body, "from ::1,"));
    wire_stop(wire);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_request_reaches_the_handler_whole),
        cmocka_unit_test(a_query_that_is_not_text_is_refused),
        cmocka_unit_test(requests_on_one_connection_are_answered_in_order),
        cmocka_unit_test(a_body_may_fill_the_limit_and_no_more),
        cmocka_unit_test(a_huge_length_is_refused_before_its_body),
        cmocka_unit_test(a_body_with_two_possible_ends_is_refused),
        cmocka_unit_test(large_cookies_work_up_to_the_limit_on_a_head),
        cmocka_unit_test(a_full_server_refuses_at_once_and_recovers),
        cmocka_unit_test(a_server_without_file_descriptors_refuses_and_recovers),
        cmocka_unit_test(the_limit_on_open_files_is_raised),
        cmocka_unit_test(silent_and_dripping_clients_are_cut_off),
        cmocka_unit_test(a_held_request_outlasts_the_time_limits_and_an_idle_connection_does_not),
        cmocka_unit_test(a_hangup_is_heard_once),
        cmocka_unit_test(a_client_that_closes_its_sending_half_gets_its_reply),
        cmocka_unit_test(a_last_reply_goes_out_as_the_server_stops),
        cmocka_unit_test(a_port_in_use_is_explained_and_is_free_again_at_once),
        cmocka_unit_test(a_forwarded_address_counts_only_from_a_trusted_proxy),
        cmocka_unit_test(an_ipv6_host_is_served),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
