/* Plays a mode's engine against the engine of its plain game, whose answers are filtered. */
#include <math.h>
#include <stdio.h>

#include "base/text.h"
#include "search/swap2.h"

enum {
    OPENING_NODES = 20000,
    RANDOM_PLIES = 2,
    FALLBACK_LEVEL = 3, /* the best of those that do not look ahead */
};

struct contest {
    struct mode mode;
    struct mode plain;
    struct search_limits limits;
    struct searcher *aware;
    struct searcher *filtered;
    struct rng rng;
    double first_movers_points;
};

static cell_t winning_move(const struct position *position, const struct cells *legal)
{
    for (int i = 0; i < legal->count; i++) {
        struct position next = *position;
        position_play_legal(&next, legal->at[i]);
        if (next.outcome.winner == position_turn(position))
            return legal->at[i];
    }
    return NO_CELL;
}

/* The filter takes a real win, and replaces a forbidden move or a false win. */
static cell_t filtered_move(struct contest *contest, const struct position *position)
{
    struct cells legal;
    position_legal_moves(position, &legal);
    cell_t cell = winning_move(position, &legal);
    if (cell != NO_CELL)
        return cell;

    struct position plain = *position;
    plain.mode = contest->plain;
    position_rewind(&plain, plain.moves.count);
    plain.outcome = position->outcome;
    uint64_t seed = rng_next(&contest->rng);
    cell = search_choose(contest->filtered, &plain, MAX_LEVEL, seed, &contest->limits);
    position_play_legal(&plain, cell);
    if (cells_contain(&legal, cell) && plain.outcome.ending != ENDING_LINE)
        return cell;
    return search_choose(contest->filtered, position, FALLBACK_LEVEL, seed, &contest->limits);
}

/* The score of the engine that knows the rule, which plays `side`. */
static double play(struct contest *contest, struct position position, enum mark side)
{
    while (position.outcome.ending == ENDING_NONE)
        position_play_legal(&position,
                            position_turn(&position) == side
                                ? search_choose(contest->aware, &position, MAX_LEVEL,
                                                rng_next(&contest->rng), &contest->limits)
                                : filtered_move(contest, &position));
    enum mark winner = position.outcome.winner;
    contest->first_movers_points += winner == MARK_NONE ? 0.5 : winner == position.first;
    return winner == MARK_NONE ? 0.5 : winner == side;
}

/* Five in a row starts from three balanced marks, and any other game from random ones. */
static struct position opening(struct contest *contest)
{
    struct position position;
    position_start(&position, contest->mode, MARK_X);
    const struct search_limits limits = {.nodes = OPENING_NODES};
    while (mode_is_five_in_a_row(contest->mode) && position.moves.count < SWAP2_FIRST_MARKS)
        position_play_legal(&position, swap2_place(contest->aware, &position, MAX_LEVEL,
                                                   rng_next(&contest->rng), &limits));
    while (position.moves.count < RANDOM_PLIES)
        position_play_random(&position, &contest->rng);
    return position;
}

static void play_pairs(struct contest *contest, double pairs)
{
    double sum = 0;
    double squares = 0;
    for (int pair = 0; pair < pairs; pair++) {
        struct position start = opening(contest);
        double score = play(contest, start, MARK_X) / 2;
        score += play(contest, start, MARK_O) / 2;
        sum += score;
        squares += score * score;
    }
    double error = 1.96 * sqrt((squares - sum * sum / pairs) / (pairs - 1) / pairs);
    printf("knowing the rule scores %.1f%% ± %.1f; the first mover scores %.0f%%\n",
           100 * sum / pairs, 100 * error, 50 * contest->first_movers_points / pairs);
}

int main(int argc, char **argv)
{
    struct contest contest = {.rng = {1}};
    int64_t pairs;
    int64_t nodes;
    if (argc != 4 || mode_parse(argv[1], &contest.mode) != OK ||
        mode_with_rule(contest.mode, RULE_PLAIN, &contest.plain) != OK ||
        !text_to_integer(argv[2], 2, INT32_MAX, &pairs) ||
        !text_to_integer(argv[3], 1, INT64_MAX, &nodes)) {
        fputs("Usage: rule_gain MODE PAIRS-OF-GAMES NODES-A-MOVE\n", stderr);
        return 2;
    }
    contest.limits.nodes = (uint64_t)nodes;
    contest.aware = searcher_create();
    contest.filtered = searcher_create();
    play_pairs(&contest, (double)pairs);
    searcher_destroy(contest.aware);
    searcher_destroy(contest.filtered);
    return 0;
}
