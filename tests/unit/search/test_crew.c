/* Searches on several threads. CI also runs this under ThreadSanitizer. */
#include <sched.h>

#include "positions.h"
#include "search/crew.h"
#include "search/grid/grid_table.h"

enum {
    THREADS = 3
};

static uint64_t wait_to_be_stopped(void *context, int index, const struct search_limits *limits)
{
    ((bool *)context)[index] = true;
    while (!atomic_load(limits->stop))
        sched_yield();
    return 10;
}

TEST(a_crew_has_the_threads_beside_the_callers_and_counts_their_nodes)
{
    for (int threads = 0; threads <= THREADS; threads++) {
        bool ran[THREADS] = {0};
        struct crew crew;
        crew_start(&crew, &(struct search_limits){.threads = threads}, wait_to_be_stopped, ran);
        assert_int_equal(crew_finish(&crew), 10 * MAX(threads - 1, 0));
        for (int i = 0; i < THREADS; i++)
            assert_int_equal(ran[i], i < threads - 1);
    }
}

TEST(an_entry_that_two_threads_wrote_at_once_is_found_for_neither_position)
{
    const struct entry won = {.key = 0xa1U << 20, .score = 19000, .bound = BOUND_LOWER};
    const struct entry open = {.key = 0xb2U << 20, .score = 12, .bound = BOUND_EXACT};
    struct table table = {0};
    table_resize(&table, 1);
    struct shared_slot *slot = &table.slots[table_bucket(&table, open.key)];
    struct shared_slot rival;
    shared_slot_write(slot, &open);
    shared_slot_write(&rival, &won);
    assert_int_equal(table_find(&table, open.key).score, open.score);

    slot->data = rival.data;
    assert_int_equal(table_find(&table, open.key).bound, 0);
    assert_int_equal(table_find(&table, won.key).bound, 0);
    free(table.slots);
}

/* Plays a game, and analyses each position on one thread and on several. */
static void compare_over_a_game(const char *mode, const char *opening)
{
    struct searcher *searchers[2] = {searcher_create(), searcher_create()};
    struct position position = position_after(mode, opening);
    int agreed = 0;
    uint64_t most_nodes = 0;
    while (position.outcome.ending == ENDING_NONE) {
        struct analysis alone;
        struct analysis together;
        search_analyse(searchers[0], &position, &(struct search_limits){.nodes = 8000}, &alone);
        search_analyse(searchers[1], &position,
                       &(struct search_limits){.nodes = 8000, .threads = THREADS}, &together);
        if (alone.proven && together.proven) {
            assert_int_equal(together.proven, alone.proven);
            agreed++;
        }
        most_nodes = MAX(most_nodes, together.nodes);
        assert_int_equal(position_play(&position, together.best), OK);
    }
    assert_true(agreed > 0);
    /* However late a thread starts, it searches 256 nodes before it first looks at `stop`. */
    assert_true(most_nodes >= 8000 + 256);
    searcher_destroy(searchers[0]);
    searcher_destroy(searchers[1]);
}

TEST(several_threads_search_more_and_prove_what_one_proves)
{
    compare_over_a_game("ultimate", "e5 d6 c7 g1 b2 e4 f3 i7 g2 b6 f8 g6 b7 e1 e3 e8 f6 g8 c5 h5");
    compare_over_a_game("gomoku", "h8 a1 i8 a15");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_crew_has_the_threads_beside_the_callers_and_counts_their_nodes),
        cmocka_unit_test(an_entry_that_two_threads_wrote_at_once_is_found_for_neither_position),
        cmocka_unit_test(several_threads_search_more_and_prove_what_one_proves),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
