/* Plays each bot level against the one below, and level 1 against a novice, in any mode. */
#include <math.h>
#include <stdio.h>

#include "base/text.h"
#include "search/search.h"

enum {
    NOVICE_LEVEL = 0,
    OPENING_PLIES = 2,
};

struct contest {
    struct mode mode;
    int64_t pairs;
    struct search_limits limits;
    struct searcher *searchers[2]; /* one each, so that no level reads another's tables */
    struct rng rng;
};

/* 1 if the move wins, -1 if it loses or a reply to it does, and else 0. */
static int glance(const struct position *position, cell_t cell)
{
    enum mark side = position_turn(position);
    struct position next = *position;
    position_play_legal(&next, cell);
    if (next.outcome.winner != MARK_NONE)
        return next.outcome.winner == side ? 1 : -1;
    struct cells replies;
    position_legal_moves(&next, &replies);
    for (int i = 0; i < replies.count; i++) {
        struct position last = next;
        position_play_legal(&last, replies.at[i]);
        if (last.outcome.winner == mark_other(side))
            return -1;
    }
    return 0;
}

/* The novice takes a win and blocks one, and has no plan at all. */
static cell_t novice_move(const struct position *position, struct rng *rng)
{
    struct cells legal;
    position_legal_moves(position, &legal);
    cell_t best = NO_CELL;
    double best_score = -2;
    for (int i = 0; i < legal.count; i++) {
        double score = glance(position, legal.at[i]) + rng_unit(rng);
        if (score > best_score) {
            best_score = score;
            best = legal.at[i];
        }
    }
    return best;
}

static double play(struct contest *contest, struct position position, int level, enum mark side)
{
    while (position.outcome.ending == ENDING_NONE) {
        int below = position_turn(&position) != side;
        cell_t cell = level - below == NOVICE_LEVEL
                          ? novice_move(&position, &contest->rng)
                          : search_choose(contest->searchers[below], &position, level - below,
                                          rng_next(&contest->rng), &contest->limits);
        position_play_legal(&position, cell);
    }
    return position.outcome.winner == MARK_NONE ? 0.5 : position.outcome.winner == side;
}

static void play_level(struct contest *contest, int level)
{
    double sum = 0;
    double squares = 0;
    for (int pair = 0; pair < contest->pairs; pair++) {
        struct position opening;
        position_start(&opening, contest->mode, MARK_X);
        for (int ply = 0; ply < OPENING_PLIES; ply++)
            position_play_random(&opening, &contest->rng);
        double score = play(contest, opening, level, MARK_X) / 2;
        score += play(contest, opening, level, MARK_O) / 2;
        sum += score;
        squares += score * score;
    }
    double pairs = (double)contest->pairs;
    double error = 1.96 * sqrt((squares - sum * sum / pairs) / (pairs - 1) / pairs);
    printf("level %d scores %.0f%% ± %.0f\n", level, 100 * sum / pairs, 100 * error);
    fflush(stdout);
}

int main(int argc, char **argv)
{
    struct contest contest = {.rng = {1}};
    int64_t nodes;
    if (argc != 4 || mode_parse(argv[1], &contest.mode) != OK ||
        !text_to_integer(argv[2], 2, INT32_MAX, &contest.pairs) ||
        !text_to_integer(argv[3], 1, INT64_MAX, &nodes)) {
        fputs("Usage: levels MODE PAIRS-OF-GAMES NODES-A-MOVE\n", stderr);
        return 2;
    }
    contest.limits.nodes = (uint64_t)nodes;
    for (int i = 0; i < 2; i++)
        contest.searchers[i] = searcher_create();
    for (int level = MIN_LEVEL; level <= MAX_LEVEL; level++)
        play_level(&contest, level);
    for (int i = 0; i < 2; i++)
        searcher_destroy(contest.searchers[i]);
    return 0;
}
