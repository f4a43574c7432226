/* Times the pairing of every round of a full Swiss, and of a full arena whose games end together.
 */
#include <stdlib.h>
#include <time.h>

#include "../unit/support/simulated_event.h"

static double cpu_ms(void)
{
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6;
}

static void measure(enum system system, int size, int rounds)
{
    struct tournament_settings settings = {.system = system, .rounds = rounds, .minutes = 60};
    struct event event;
    event_init(&event, settings, size, size * rounds, 1);

    double total_ms = 0;
    double slowest_ms = 0;
    for (int round = 1; round <= rounds; round++) {
        struct arena memory = {0};
        double start_ms = cpu_ms();
        struct plan plan = schedule_next(&event.tournament, &memory);
        double taken_ms = cpu_ms() - start_ms;
        if (plan.kind != PLAN_PAIR || plan.pairs.count < size / 2)
            abort();
        total_ms += taken_ms;
        slowest_ms = MAX(slowest_ms, taken_ms);

        event_follow_plan(&event, plan);
        event_end_games(&event, 100);
        arena_finish(&memory);
    }
    printf("%-5s %4d players, %2d rounds: mean %5.1f ms, slowest %5.1f ms of CPU\n",
           system_names[system], size, rounds, total_ms / rounds, slowest_ms);
    event_finish(&event);
}

int main(void)
{
    measure(SYSTEM_SWISS, MAX_ENTRANTS, 10);
    measure(SYSTEM_SWISS, MAX_ENTRANTS - 1, MAX_SWISS_ROUNDS);
    measure(SYSTEM_ARENA, MAX_ENTRANTS - 1, 30);
    return 0;
}
