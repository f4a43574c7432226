/* Checks one mode's puzzles against the naive solver, and times the judge on them. */
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#include "base/memory.h"
#include "base/text.h"
#include "puzzle/steps.h"
#include "puzzle/stock.h"
#include "puzzle_check.h"

enum {
    NATURAL_MOVES = 8, /* a sampled try is one of so many, in the prover's order */
};

struct count {
    int passed, tried;
};

struct report {
    int64_t nodes; /* for each check */
    struct count wins, lengths, whole, steps, misses;
    int failures;
    int slower, failings[FAILING_NO_QUICK_WIN + 1];
    double *times_ms;
    int time_count;
};

static bool note(struct report *report, struct count *count, const struct puzzle *puzzle,
                 const char *what, enum check check)
{
    count->tried++;
    count->passed += check == CHECK_PASSED;
    if (check == CHECK_FAILED) {
        printf("WRONG: %s of %s\n", what, puzzle->id);
        report->failures++;
    }
    return check == CHECK_PASSED;
}

/* From the last step backwards, until one is too deep. */
static void check_steps(struct report *report, const struct puzzle *puzzle)
{
    bool passes = true;
    for (int moves = 1; moves <= (puzzle->plies + 1) / 2; moves++)
        passes = note(report, &report->steps, puzzle, "a step",
                      passes ? check_step(puzzle, moves, report->nodes) : CHECK_TOO_DEEP);
    report->whole.tried++;
    report->whole.passed += passes;
}

static double cpu_ms(void)
{
    return 1000.0 * (double)clock() / CLOCKS_PER_SEC;
}

/* A natural move at a random step. */
static void judge_sample(struct report *report, const struct puzzle *puzzle, struct rng *rng)
{
    int moves = 1 + (int)rng_below(rng, (uint32_t)(puzzle->plies + 1) / 2);
    struct position played = check_position(puzzle, moves);
    struct prover *prover = prover_create(puzzle->mode, puzzle->first);
    struct cells ranked;
    prover_rank(prover, &played, &ranked);
    prover_destroy(prover);
    position_play_legal(&played, ranked.at[rng_below(rng, MIN(ranked.count, NATURAL_MOVES))]);

    struct try_verdict verdict = {0};
    double started_ms = cpu_ms();
    report->failures += judge_try(puzzle, &played, &verdict) != OK;
    report->times_ms[report->time_count++] = cpu_ms() - started_ms;
    if (verdict.status != TRY_SLOWER && verdict.status != TRY_FAILED)
        return;
    report->slower += verdict.status == TRY_SLOWER;
    report->failings[verdict.failing]++;
    note(report, &report->misses, puzzle, "a verdict",
         check_miss(&played, &verdict, report->nodes));
}

static int compare_times(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static void print_report(struct report *report)
{
    const struct {
        const char *what;
        struct count count;
    } rows[] = {
        {"Wins, against every defence", report->wins},  {"Lengths", report->lengths},
        {"Steps, with every move", report->steps},      {"Puzzles, with every step", report->whole},
        {"Verdicts on sampled misses", report->misses},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++)
        printf("%-28s %5d of %5d\n", rows[i].what, rows[i].count.passed, rows[i].count.tried);
    printf("Those misses: %d slower, %d lose, %d draw, %d with no quick win\n", report->slower,
           report->failings[FAILING_LOSES], report->failings[FAILING_DRAWS],
           report->failings[FAILING_NO_QUICK_WIN]);

    double *times = report->times_ms;
    int count = report->time_count;
    qsort(times, (size_t)count, sizeof *times, compare_times);
    printf("CPU time of a verdict: median %.1f ms, 99th percentile %.1f, most %.1f\n",
           times[count / 2], times[count * 99 / 100], times[count - 1]);
    printf("Wrong: %d. CPU time in all: %.0f s\n", report->failures, cpu_ms() / 1000);
}

int main(int argc, char **argv)
{
    struct mode mode;
    struct report report = {0};
    if (argc != 3 || mode_parse(argv[1], &mode) != OK || !prover_knows(mode) ||
        !text_to_integer(argv[2], 1, INT64_MAX, &report.nodes)) {
        fputs("Usage: puzzles MODE NODES, for a mode that has puzzles\n", stderr);
        return 2;
    }
    struct stock *stock = stock_create();
    struct puzzle_list list = stock_of_mode(stock, mode);
    report.times_ms = memory_alloc((size_t)list.count * sizeof *report.times_ms);
    struct rng rng = {1};
    for (const struct puzzle *puzzle = list.at; puzzle < list.at + list.count; puzzle++) {
        /* Advised wins are cheap to check, so the few long ones may take much more. */
        note(&report, &report.wins, puzzle, "the win", check_win(puzzle, 100 * report.nodes));
        note(&report, &report.lengths, puzzle, "the length", check_length(puzzle, report.nodes));
        check_steps(&report, puzzle);
        judge_sample(&report, puzzle, &rng);
    }
    print_report(&report);
    free(report.times_ms);
    stock_destroy(stock);
    return report.failures > 0;
}
