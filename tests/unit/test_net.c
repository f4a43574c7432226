#include "unit.h"

#include <stdio.h>
#include <string.h>
#include <sys/epoll.h>
#include <sys/eventfd.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/rng.h"
#include "base/threads/pool.h"
#include "net/address/address.h"
#include "net/address/rate_limit.h"
#include "net/loop.h"

enum {
    ITEMS = 2000
};

struct item {
    struct run *run;
    struct task task;
    struct timer timer;
    struct watch watch;
    int64_t not_before_us;
};

/* It stops its loop once `left` things have happened. */
struct run {
    struct loop *loop;
    struct item items[ITEMS];
    int left;
    int64_t latest_due_ms;
};

static void start_run(struct run *run, int left)
{
    *run = (struct run){.left = left};
    assert_int_equal(loop_create(&run->loop), OK);
    for (int i = 0; i < ITEMS; i++)
        run->items[i].run = run;
}

static void count(struct run *run)
{
    if (--run->left == 0)
        loop_stop(run->loop);
}

static void finish_run(struct run *run)
{
    loop_run(run->loop);
    assert_int_equal(run->left, 0);
    loop_destroy(run->loop);
}

static void check_timer(struct timer *timer)
{
    struct item *item = CONTAINER_OF(timer, struct item, timer);
    assert_true(clock_now_us() >= item->not_before_us);
    assert_true(timer->due_ms >= item->run->latest_due_ms);
    item->run->latest_due_ms = timer->due_ms;
    count(item->run);
}

TEST(timers_fire_in_order_and_never_early_however_they_are_moved)
{
    struct run run;
    start_run(&run, ITEMS / 2);
    struct rng rng = {1};
    for (int i = 0; i < 3 * ITEMS; i++) {
        struct item *item = &run.items[i % ITEMS];
        int64_t delay_ms = rng_below(&rng, 30);
        item->timer.fire = check_timer;
        item->not_before_us = clock_now_us() + 1000 * delay_ms;
        loop_start_timer(run.loop, &item->timer, delay_ms);
    }
    for (int i = 0; i < ITEMS; i += 2) {
        run.items[i].not_before_us = INT64_MAX;
        loop_stop_timer(run.loop, &run.items[i].timer);
    }
    finish_run(&run);
}

static void check_task(struct task *task)
{
    struct item *item = CONTAINER_OF(task, struct item, task);
    assert_int_equal(item - item->run->items, ITEMS - item->run->left);
    count(item->run);
}

static void *post_all(void *argument)
{
    struct run *run = argument;
    for (int i = 0; i < ITEMS; i++) {
        run->items[i].task.run = check_task;
        loop_post(run->loop, &run->items[i].task);
    }
    return NULL;
}

TEST(tasks_from_another_thread_wake_the_loop_and_run_in_order)
{
    struct run run;
    start_run(&run, ITEMS);
    pthread_t poster = pool_start_thread("poster", post_all, &run);
    loop_run(run.loop);
    pthread_join(poster, NULL);
    assert_int_equal(run.left, 0);
    loop_destroy(run.loop);
}

static void unwatch_both(struct watch *watch, uint32_t epoll_events)
{
    assert_int_equal(epoll_events, EPOLLIN);
    struct run *run = CONTAINER_OF(watch, struct item, watch)->run;
    loop_unwatch(run->loop, &run->items[0].watch);
    loop_unwatch(run->loop, &run->items[1].watch);
    count(run);
}

TEST(an_ended_watch_misses_an_event_of_the_same_turn)
{
    struct run run;
    start_run(&run, 1);
    for (int i = 0; i < 2; i++) {
        run.items[i].watch = (struct watch){unwatch_both, eventfd(1, 0)};
        loop_watch(run.loop, &run.items[i].watch, EPOLLIN);
    }
    finish_run(&run);
    close(run.items[0].watch.fd);
    close(run.items[1].watch.fd);
}

TEST(the_client_is_the_last_address_that_is_not_a_trusted_proxy)
{
    static const struct {
        const char *peer, *forwarded_for, *client;
    } cases[] = {
        {"192.0.2.1", "198.51.100.1", "192.0.2.1"},
        {"10.127.0.1", "", "10.127.0.1"},
        {"10.127.0.1", "203.0.113.9, 198.51.100.1", "198.51.100.1"},
        {"10.128.0.1", "198.51.100.1", "10.128.0.1"},
        {"::ffff:10.0.0.1", "198.51.100.1:80,::1, 10.0.0.2", "198.51.100.1"},
        {"::1", "[2001:db8::1]:80", "2001:db8::1"},
        {"::1", "198.51.100.1, unknown", "::1"},
    };
    struct proxies proxies;
    assert_int_equal(proxies_parse("10.1.2.3/9, ::1", &proxies), OK);
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct address address;
        assert_true(address_parse(cases[i].peer, &address));
        address = proxies_find_client(&proxies, address, cases[i].forwarded_for);
        char client[ADDRESS_TEXT_SIZE];
        address_format(&address, client);
        assert_string_equal(client, cases[i].client);
    }
}

TEST(a_proxy_that_is_not_an_address_is_refused_by_name)
{
    static const char *const refused[] = {"nginx", "10.0.0.0/33", "10.0.0.0/", "::/129", "/8"};
    struct proxies proxies;
    for (size_t i = 0; i < COUNT_OF(refused); i++) {
        assert_int_equal(proxies_parse(refused[i], &proxies), ERR_USAGE);
        assert_non_null(strstr(error_detail(), refused[i]));
    }
}

TEST(a_bucket_empties_and_refills_at_its_rate)
{
    struct rate_limit *limit = rate_limit_create((struct rate){.burst = 3, .per_second = 0.5});
    assert_int_equal(rate_limit_spend(limit, "192.0.2.1", 3, 1000), 0);
    assert_int_equal(rate_limit_spend(limit, "192.0.2.1", 1, 1000), 2);
    assert_int_equal(rate_limit_spend(limit, "192.0.2.2", 1, 1000), 0);
    assert_int_equal(rate_limit_spend(limit, "192.0.2.1", 1, 2500), 1);
    assert_int_equal(rate_limit_spend(limit, "192.0.2.1", 1, 3000), 0);
    assert_int_equal(rate_limit_spend(limit, "192.0.2.1", 3, DAY_MS), 0);
    assert_int_equal(rate_limit_spend(limit, "192.0.2.1", 1, DAY_MS), 2);

    rate_limit_refund(limit, "192.0.2.1", 1, DAY_MS);
    assert_int_equal(rate_limit_spend(limit, "192.0.2.1", 2, DAY_MS), 2);
    rate_limit_refund(limit, "192.0.2.1", 100, DAY_MS);
    assert_int_equal(rate_limit_spend(limit, "192.0.2.1", 3, DAY_MS), 0);
    assert_int_equal(rate_limit_spend(limit, "192.0.2.1", 1, DAY_MS), 2);
    rate_limit_destroy(limit);
}

TEST(an_ipv6_network_shares_a_bucket_that_a_flood_of_keys_does_not_refill)
{
    struct rate_limit *limit = rate_limit_create((struct rate){.burst = 3, .per_second = 1});
    assert_int_equal(rate_limit_spend(limit, "2001:db8::1", 3, 0), 0);
    for (int i = 0; i < 100 * 1000; i++) {
        char key[20];
        snprintf(key, sizeof key, "key %d", i);
        assert_int_equal(rate_limit_spend(limit, key, 1, 0), 0);
    }
    assert_int_equal(rate_limit_spend(limit, "2001:db8::ffff:2", 1, 0), 1);
    assert_int_equal(rate_limit_spend(limit, "2001:db8:0:1::1", 1, 0), 0);
    rate_limit_destroy(limit);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(timers_fire_in_order_and_never_early_however_they_are_moved),
        cmocka_unit_test(tasks_from_another_thread_wake_the_loop_and_run_in_order),
        cmocka_unit_test(an_ended_watch_misses_an_event_of_the_same_turn),
        cmocka_unit_test(the_client_is_the_last_address_that_is_not_a_trusted_proxy),
        cmocka_unit_test(a_proxy_that_is_not_an_address_is_refused_by_name),
        cmocka_unit_test(a_bucket_empties_and_refills_at_its_rate),
        cmocka_unit_test(an_ipv6_network_shares_a_bucket_that_a_flood_of_keys_does_not_refill),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
