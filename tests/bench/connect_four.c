/* Measures the Connect Four solver, and plays level 6 against a defender that cannot be fooled. */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#include "base/text.h"
#include "search/gravity/gravity_solver.h"

enum {
    TABLE_MB = 22, /* as in the engine */
    REFEREE_TABLE_MB = 256,
    DEFENDER_TABLE_MB = 1,
    DEFENDER_NODES = 20000,
};

static double cpu_ms(void)
{
    return 1000.0 * (double)clock() / CLOCKS_PER_SEC;
}

static struct position empty_board(void)
{
    struct mode mode;
    if (mode_parse("gravity", &mode) != OK)
        abort();
    struct position position;
    position_start(&position, mode, MARK_X);
    return position;
}

static bool play_columns(struct position *position, const char *digits)
{
    for (; *digits; digits++) {
        struct cells legal;
        position_legal_moves(position, &legal);
        int i = 0;
        while (i < legal.count && legal.at[i] % position->mode.width != *digits - '1')
            i++;
        if (i == legal.count)
            return false;
        position_play_legal(position, legal.at[i]);
    }
    return position->outcome.ending == ENDING_NONE;
}

/* For each line of column digits, prints its value, nodes and CPU ms: no book, and an empty table.
 */
static int solve_lines(void)
{
    struct gravity_solver solver;
    gravity_solver_init(&solver, TABLE_MB);
    char digits[64];
    bool is_legal = true;
    while (is_legal && scanf("%63s", digits) == 1) {
        struct position position = empty_board();
        is_legal = play_columns(&position, digits);
        if (!is_legal) {
            fprintf(stderr, "%s is not a game in progress.\n", digits);
            continue;
        }
        gravity_solver_forget(&solver);
        double started_ms = cpu_ms();
        struct budget budget = budget_start(&(struct search_limits){0});
        enum proof proven = gravity_solver_solve(&solver, &position, &budget).proven;
        printf("%s %.0f %" PRIu64 " %.2f\n", digits, proof_value(proven), budget.nodes,
               cpu_ms() - started_ms);
        fflush(stdout);
    }
    gravity_solver_finish(&solver);
    return !is_legal;
}

struct contest {
    struct search_limits limits;
    struct gravity_solver defender, referee;
    struct rng rng;
    double slowest_ms;
};

/* From a new searcher, since on the site any thread may get any move. */
static cell_t attack(struct contest *contest, const struct position *position)
{
    struct searcher *searcher = searcher_create();
    double started_ms = cpu_ms();
    cell_t cell =
        search_choose(searcher, position, MAX_LEVEL, rng_next(&contest->rng), &contest->limits);
    double spent_ms = cpu_ms() - started_ms;
    contest->slowest_ms = MAX(contest->slowest_ms, spent_ms);
    searcher_destroy(searcher);
    return cell;
}

/* The nodes that it takes to find the win after a defence, up to DEFENDER_NODES. */
static double difficulty(struct contest *contest, struct position position, cell_t defence)
{
    position_play_legal(&position, defence);
    struct budget budget = budget_start(&(struct search_limits){.nodes = DEFENDER_NODES});
    gravity_solver_forget(&contest->defender);
    gravity_solver_find_move(&contest->defender, &position, GOAL_WIN, &budget);
    return (double)budget.nodes;
}

/* No move of a lost position is better than another, so this favours those that are hard to beat.
 */
static cell_t defend(struct contest *contest, const struct position *position)
{
    struct cells legal;
    position_legal_moves(position, &legal);
    cell_t best = legal.at[0];
    double hardest = 0;
    for (int i = 0; i < legal.count; i++) {
        double felt = difficulty(contest, *position, legal.at[i]) * rng_unit(&contest->rng);
        if (felt > hardest) {
            hardest = felt;
            best = legal.at[i];
        }
    }
    return best;
}

/* The referee has no book and no limit. A game is over as soon as it finds the defender a draw. */
static bool keeps_the_win(struct contest *contest, struct position *position)
{
    for (;;) {
        position_play_legal(position, attack(contest, position));
        if (position->outcome.ending != ENDING_NONE)
            return position->outcome.winner == MARK_X;
        struct budget budget = budget_start(&(struct search_limits){0});
        if (gravity_solver_find_move(&contest->referee, position, GOAL_DRAW, &budget) != NO_CELL)
            return false;
        position_play_legal(position, defend(contest, position));
    }
}

static int play_games(int64_t games, int64_t time_ms)
{
    struct contest contest = {.limits = {.time_ms = (int)time_ms}, .rng = {1}};
    gravity_solver_init(&contest.defender, DEFENDER_TABLE_MB);
    gravity_solver_init(&contest.referee, REFEREE_TABLE_MB);
    int64_t wins = 0;
    for (int64_t game = 0; game < games; game++) {
        struct position position = empty_board();
        bool won = keeps_the_win(&contest, &position);
        wins += won;
        for (int ply = 0; ply < position.moves.count; ply++)
            putchar('1' + position.moves.at[ply] % position.mode.width);
        puts(won ? "" : " lets the win go");
    }
    printf("Won %" PRId64 " of %" PRId64 ". The slowest move took %.0f ms of CPU time.\n", wins,
           games, contest.slowest_ms);
    gravity_solver_finish(&contest.referee);
    gravity_solver_finish(&contest.defender);
    return wins < games;
}

int main(int argc, char **argv)
{
    int64_t games, time_ms;
    if (argc == 2 && text_equal(argv[1], "solve"))
        return solve_lines();
    if (argc == 4 && text_equal(argv[1], "play") && text_to_integer(argv[2], 1, 100000, &games) &&
        text_to_integer(argv[3], 1, 60000, &time_ms))
        return play_games(games, time_ms);
    fputs("Usage: connect_four solve < POSITIONS\n       connect_four play GAMES MS\n", stderr);
    return 2;
}
