#include "unit.h"

#include <stdatomic.h>
#include <string.h>

#include "base/buffer.h"
#include "base/error.h"
#include "base/lru.h"
#include "base/secrets/secret.h"
#include "base/text.h"
#include "base/threads/pool.h"
#include "base/threads/queue.h"

TEST(a_detail_can_wrap_the_one_before)
{
    assert_int_equal(FAIL(ERR_BAD_CELL, "z9 is off the board."), ERR_BAD_CELL);
    error_explain("Move %d: %s", 3, error_detail());
    assert_string_equal(error_detail(), "Move 3: z9 is off the board.");
}

TEST(a_detail_cannot_steer_a_terminal)
{
    error_explain("%s", "a\x1b[2J\n\xff é");
    assert_string_equal(error_detail(), "a?[2J?? é");
}

TEST(only_whole_numbers_in_range_are_read)
{
    static const char *const refused[] = {"", " 1", "1 ", "+1", "1.5", "0x1", "-2", "11", "-"};
    int64_t number = 0;
    for (size_t i = 0; i < COUNT_OF(refused); i++)
        assert_false(text_to_integer(refused[i], -1, 10, &number));
    assert_false(text_to_integer("9223372036854775808", 0, INT64_MAX, &number));
    assert_true(text_to_integer("10", -1, 10, &number));
    assert_int_equal(number, 10);
}

TEST(width_counts_terminal_columns)
{
    assert_int_equal(text_width("Ada"), 3);
    assert_int_equal(text_width("李小龍"), 6);
    assert_int_equal(text_width("e\u0301"), 1);
    assert_int_equal(text_width("👩\u200d👩\u200d👧"), 2);
    assert_int_equal(text_width("🇳🇿"), 2);
    assert_int_equal(text_width("👍🏽"), 2);
    assert_int_equal(text_width("हिन्दी"), 5);
    assert_int_equal(text_width("น้ำ"), 2);
    assert_int_equal(text_width("ｶﾞｷﾞ"), 4);
    assert_int_equal(text_width("\u1112\u1161\u11ab"), 2);
}

TEST(a_buffer_grows_and_stays_ended)
{
    struct buffer buffer = {0};
    for (int i = 0; i < 1000; i++)
        buffer_printf(&buffer, "%03d", i);
    assert_int_equal(strlen(buffer_text(&buffer)), 3000);
    buffer_truncate(&buffer, 6);
    assert_string_equal(buffer_text(&buffer), "000001");
    buffer_finish(&buffer);
}

TEST(a_full_queue_refuses_and_keeps_its_order)
{
    int values[3];
    struct queue *queue = queue_create(2);
    assert_true(queue_push(queue, &values[0]));
    assert_true(queue_push(queue, &values[1]));
    assert_false(queue_push(queue, &values[2]));

    void *taken[3];
    assert_int_equal(queue_take(queue, taken, 3, 0), 2);
    assert_ptr_equal(taken[0], &values[0]);
    assert_ptr_equal(taken[1], &values[1]);
    queue_destroy(queue);
}

static void *share_context(void *context)
{
    return context;
}

static void keep_context(void *tool)
{
    (void)tool;
}

static void count_run(struct job *job, void *tool)
{
    (void)job;
    atomic_fetch_add((atomic_int *)tool, 1);
}

TEST(a_stopped_pool_has_run_every_job_and_takes_no_more)
{
    atomic_int runs = 0;
    struct job job = {count_run};
    struct pool *pool = pool_create(&(struct pool_config){.name = "test",
                                                          .threads = 3,
                                                          .queue_capacity = 100,
                                                          .create_tool = share_context,
                                                          .destroy_tool = keep_context,
                                                          .context = &runs});
    for (int i = 0; i < 100; i++)
        assert_true(pool_submit(pool, &job));
    pool_stop(pool);
    assert_int_equal(runs, 100);
    assert_false(pool_submit(pool, &job));
    pool_destroy(pool);
}

TEST(tokens_differ_and_so_do_their_hashes)
{
    assert_true(secret_init());
    char tokens[2][TOKEN_SIZE];
    secret_text(tokens[0], TOKEN_SIZE);
    secret_text(tokens[1], TOKEN_SIZE);
    assert_int_equal(strlen(tokens[0]), TOKEN_SIZE - 1);

    struct token_hash hashes[] = {secret_hash(tokens[0]), secret_hash(tokens[0]),
                                  secret_hash(tokens[1])};
    assert_true(secret_hash_equal(&hashes[0], &hashes[1]));
    assert_false(secret_hash_equal(&hashes[0], &hashes[2]));
}

TEST(a_full_lru_drops_the_least_recently_used)
{
    struct lru *lru = lru_create((struct lru_limits){sizeof(int), sizeof(int), 3, INT32_MAX});
    for (int key = 1; key <= 100; key++) {
        *(int *)lru_put(lru, &key) += 10 * key;
        assert_int_equal(*(int *)lru_find(lru, &(int){1}), 10);
    }
    assert_null(lru_find(lru, &(int){98}));
    assert_int_equal(*(int *)lru_put(lru, &(int){99}), 990);

    lru_remove(lru, &(int){99});
    assert_null(lru_find(lru, &(int){99}));
    assert_non_null(lru_find(lru, &(int){100}));
    lru_destroy(lru);
}

TEST(an_lru_drops_what_is_idle_though_it_has_room)
{
    struct lru *lru = lru_create((struct lru_limits){sizeof(int), sizeof(int), 3, 0});
    lru_put(lru, &(int){1});
    lru_put(lru, &(int){2});
    assert_null(lru_find(lru, &(int){1}));
    assert_non_null(lru_find(lru, &(int){2}));
    lru_destroy(lru);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_detail_can_wrap_the_one_before),
        cmocka_unit_test(a_detail_cannot_steer_a_terminal),
        cmocka_unit_test(only_whole_numbers_in_range_are_read),
        cmocka_unit_test(width_counts_terminal_columns),
        cmocka_unit_test(a_buffer_grows_and_stays_ended),
        cmocka_unit_test(a_full_lru_drops_the_least_recently_used),
        cmocka_unit_test(an_lru_drops_what_is_idle_though_it_has_room),
        cmocka_unit_test(a_full_queue_refuses_and_keeps_its_order),
        cmocka_unit_test(a_stopped_pool_has_run_every_job_and_takes_no_more),
        cmocka_unit_test(tokens_differ_and_so_do_their_hashes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
