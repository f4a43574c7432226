/*
 * A level never plays at random. It scores every move by what it is able to see, misjudges each a
 * little, and plays the one that then looks best. So it errs where moves are close or the danger is
 * beyond its sight, as people do.
 */
#include "search/ultimate/levels.h"

enum {
    OPENING_MOVES = 4,
    FIRST_MOVE_VAGUENESS = 20, /* at least, for each side, so that games vary */
    CENTRE = 4,
};

struct level {
    int depth;     /* of its search; at 0 it goes by rules of thumb */
    bool wary;     /* whether those rules include where a move sends the opponent */
    int vagueness; /* the standard deviation of its misjudgement, as a score */
};

static const struct level levels[MAX_LEVEL + 1] = {
    [1] = {.vagueness = 300},
    [2] = {.wary = true, .vagueness = 100},
    [3] = {.depth = 1, .vagueness = 40},
    [4] = {.depth = 3, .vagueness = 20},
    [5] = {.depth = 7, .vagueness = 8},
    [6] = {.depth = 12, .vagueness = 4}, /* only in the opening */
};

/* What a beginner sees: the small board in which the move is made. */
static int appeal(const struct node *node, ultimate_move_t move)
{
    const struct ultimate *game = &node->game;
    unsigned board = ultimate_board_of(move);
    unsigned square = ultimate_square_of(move);
    unsigned empty = ultimate_empty_squares(game, board);
    unsigned own = prospects_rank(prospects_of(game->marks[game->turn][board], empty), square);
    unsigned other = prospects_rank(prospects_of(game->marks[!game->turn][board], empty), square);

    int score = square == CENTRE ? 30 : 0;
    if (own == RANK_FINAL)
        return score + (node->large[game->turn].final >> board & 1 ? 600 : 250);
    return score + (own == RANK_NEAR ? 40 : 0) + (other == RANK_FINAL ? 80 : 0);
}

/* What the next level sees too: a move can give away a board, a free choice, or the game. */
static int danger(const struct node *node, ultimate_move_t move)
{
    struct node next;
    node_play(&next, node, move);
    if (ultimate_is_over(&next.game))
        return ultimate_winner(&next.game) == next.game.turn ? 300 : 0;

    unsigned playable = ultimate_playable(&next.game);
    int score = next.game.target == ULTIMATE_ANY ? 60 : 0;
    if (next.winnable[next.game.turn] & playable)
        score += 130;
    if (node_deciding_boards(&next, next.game.turn) & playable)
        score += 300;
    return score;
}

static int weigh_by_thumb(const struct ultimate *game, bool wary, struct candidate *candidates)
{
    struct node node = node_of(game);
    ultimate_move_t moves[ULTIMATE_CELLS];
    int count = ultimate_moves(game, moves);
    for (int i = 0; i < count; i++) {
        int score = appeal(&node, moves[i]) - (wary ? danger(&node, moves[i]) : 0);
        candidates[i] = (struct candidate){moves[i], score};
    }
    return count;
}

/* Bell-shaped with a standard deviation of 1, and never beyond 3. */
static double misjudgement(struct rng *rng)
{
    double sum = 0;
    for (int i = 0; i < 3; i++)
        sum += 2 * rng_unit(rng) - 1;
    return sum;
}

bool levels_is_opening(const struct ultimate *game)
{
    return ultimate_ply(game) < OPENING_MOVES;
}

ultimate_move_t levels_choose(struct alphabeta *search, const struct ultimate *game, int level,
                              uint64_t seed, const struct search_limits *limits)
{
    const struct level *style = &levels[level];
    struct candidate candidates[ULTIMATE_CELLS] = {0};
    int count;
    if (style->depth == 0) {
        count = weigh_by_thumb(game, style->wary, candidates);
    } else {
        alphabeta_clear(search);
        count = alphabeta_weigh(search, game, style->depth, limits, candidates);
    }

    struct rng rng = {seed};
    int vagueness = MAX(style->vagueness, ultimate_ply(game) < 2 ? FIRST_MOVE_VAGUENESS : 0);
    int best = 0;
    for (int i = 0; i < count; i++) {
        candidates[i].score += (int)(vagueness * misjudgement(&rng));
        if (candidates[i].score > candidates[best].score)
            best = i;
    }
    return candidates[best].move;
}
