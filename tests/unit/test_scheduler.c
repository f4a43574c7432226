#include "unit.h"

#include <semaphore.h>
#include <string.h>

#include "base/clock.h"
#include "base/macros.h"
#include "base/threads/scheduler.h"

enum {
    MAX_JOBS = 16,
    ENDLESS_TURN_MS = DAY_MS,
    SHORT_TURN_MS = 5,
};

struct named_job {
    struct scheduled_job job;
    struct bench *bench;
    char name;
};

/* One thread, and the names of the jobs in the order in which they ran. */
struct bench {
    struct scheduler *scheduler;
    struct named_job jobs[MAX_JOBS];
    size_t job_count;
    char order[MAX_JOBS + 1];
    sem_t started;
    sem_t finished;
};

static void *no_tool(void *context)
{
    return context;
}

static void keep_tool(void *tool)
{
    (void)tool;
}

/* A job with a capital letter runs until it is stopped. */
static void run(struct scheduled_job *job, void *tool)
{
    struct bench *bench = tool;
    char name = CONTAINER_OF(job, struct named_job, job)->name;
    bench->order[strlen(bench->order)] = name;
    sem_post(&bench->started);
    while (name < 'a' && !job->stop)
        clock_sleep_ms(1);
}

static void finish(struct scheduled_job *job)
{
    sem_post(&CONTAINER_OF(job, struct named_job, job)->bench->finished);
}

static bool submit(struct bench *bench, char name, int64_t due_ms, uint64_t group, uint64_t member)
{
    struct named_job *named = &bench->jobs[bench->job_count];
    *named = (struct named_job){
        {.run = run, .finish = finish, .due_ms = due_ms, .owner = {group, member}}, bench, name};
    bool accepted = scheduler_submit(bench->scheduler, &named->job);
    bench->job_count += accepted;
    return accepted;
}

/* The thread is left running job A, which member 1 of group 1 owns and which is due at 100. */
static void start(struct bench *bench, int turn_ms)
{
    *bench = (struct bench){0};
    sem_init(&bench->started, 0, 0);
    sem_init(&bench->finished, 0, 0);
    bench->scheduler = scheduler_create(&(struct scheduler_config){
        .pool = {"test", 1, 8, .create_tool = no_tool, .destroy_tool = keep_tool, .context = bench},
        .max_waiting = {5, 3},
        .turn_ms = turn_ms,
    });
    assert_true(submit(bench, 'A', 100, 1, 1));
    sem_wait(&bench->started);
}

static void assert_order(struct bench *bench, const char *order)
{
    for (size_t i = 0; i < bench->job_count; i++)
        sem_wait(&bench->finished);
    scheduler_destroy(bench->scheduler);
    assert_string_equal(bench->order, order);
}

TEST(the_job_that_is_due_first_runs_first)
{
    struct bench bench;
    start(&bench, ENDLESS_TURN_MS);
    submit(&bench, 'b', 300, 1, 1);
    submit(&bench, 'c', 200, 1, 1);
    submit(&bench, 'd', 50, 1, 1);
    bench.jobs[0].job.stop = true;
    assert_order(&bench, "Adcb");
}

TEST(groups_take_turns_and_so_do_the_members_of_each)
{
    struct bench bench;
    start(&bench, ENDLESS_TURN_MS);
    submit(&bench, 'a', 100, 1, 1);
    submit(&bench, 'a', 100, 1, 1);
    submit(&bench, 'b', 100, 1, 2);
    submit(&bench, 'b', 100, 1, 2);
    submit(&bench, 'x', 100, 2, 1);
    submit(&bench, 'x', 100, 2, 1);
    bench.jobs[0].job.stop = true;
    assert_order(&bench, "Axbxaba");
}

TEST(one_owner_cannot_fill_the_queue)
{
    struct bench bench;
    start(&bench, ENDLESS_TURN_MS);
    for (int i = 0; i < 4; i++)
        assert_int_equal(submit(&bench, 'a', 100, 1, 1), i < 3);
    for (int i = 0; i < 3; i++)
        assert_int_equal(submit(&bench, 'b', 100, 1, 2), i < 2);
    assert_true(submit(&bench, 'x', 100, 2, 1));
    bench.jobs[0].job.stop = true;
    assert_order(&bench, "Axbabaa");
}

TEST(a_long_job_gives_way_to_another_owner_or_an_earlier_deadline)
{
    static const struct {
        int64_t due_ms;
        uint64_t group;
        uint64_t member;
    } rivals[] = {{100, 2, 1}, {100, 1, 2}, {99, 1, 1}};
    for (size_t i = 0; i < COUNT_OF(rivals); i++) {
        struct bench bench;
        start(&bench, SHORT_TURN_MS);
        submit(&bench, 'b', rivals[i].due_ms, rivals[i].group, rivals[i].member);
        assert_order(&bench, "Ab");
    }
}

TEST(a_long_job_does_not_give_way_to_its_own_owner_or_a_later_deadline)
{
    struct bench bench;
    start(&bench, SHORT_TURN_MS);
    submit(&bench, 'a', 100, 1, 1);
    submit(&bench, 'b', 101, 2, 1);
    clock_sleep_ms(20 * (int64_t)SHORT_TURN_MS);
    assert_false(bench.jobs[0].job.stop);
    scheduler_hurry(bench.scheduler);
    assert_order(&bench, "Aab");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_job_that_is_due_first_runs_first),
        cmocka_unit_test(groups_take_turns_and_so_do_the_members_of_each),
        cmocka_unit_test(one_owner_cannot_fill_the_queue),
        cmocka_unit_test(a_long_job_gives_way_to_another_owner_or_an_earlier_deadline),
        cmocka_unit_test(a_long_job_does_not_give_way_to_its_own_owner_or_a_later_deadline),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
