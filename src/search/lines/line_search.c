#include "search/lines/line_search.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"

enum {
    WIN = 30000,                  /* less the plies that it takes */
    PROVEN = WIN - 2 * MAX_CELLS, /* scores beyond this are wins */
    MAX_ESTIMATE = 10000,
    HALF_WON = 200, /* the estimate that is reported as a value of 0.5 */
    TABLE_BUCKETS = 1 << 19,
    MAX_HISTORY = 1 << 12,
    FULL_MOVES = 3, /* tried to the full depth before any is reduced */
};

enum bound {
    BOUND_LOWER = 1,
    BOUND_UPPER = 2
};

struct line_entry {
    uint64_t key;
    int16_t score; /* with a win's plies counted from this position */
    cell_t best;
    int8_t depth;
    uint8_t bounds;
    uint8_t generation;
};

struct line_bucket {
    struct line_entry deepest, latest;
};

struct node {
    int depth, ply;
    int alpha, beta;
};

void line_search_init(struct line_search *search, const struct line_game *game)
{
    search->game = game;
    search->table = memory_alloc(TABLE_BUCKETS * sizeof *search->table);
}

void line_search_finish(struct line_search *search)
{
    free(search->table);
}

/* NULL if nothing is known of the board's position. */
static const struct line_entry *recall(const struct line_search *search)
{
    uint64_t key = search->board.key;
    const struct line_bucket *bucket = &search->table[key % TABLE_BUCKETS];
    if (bucket->deepest.key == key)
        return &bucket->deepest;
    return bucket->latest.key == key ? &bucket->latest : NULL;
}

/* Moves a win or a loss that many plies further away. */
static int delayed(int score, int plies)
{
    if (abs(score) < PROVEN)
        return score;
    return score > 0 ? score - plies : score + plies;
}

static bool settles(const struct line_entry *entry, struct node node)
{
    int score = delayed(entry->score, node.ply);
    bool deep = entry->depth >= node.depth;
    bool at_least = (entry->bounds & BOUND_LOWER) && (deep || score >= PROVEN);
    bool at_most = (entry->bounds & BOUND_UPPER) && (deep || score <= -PROVEN);
    return (at_least && score >= node.beta) || (at_most && score <= node.alpha) ||
           (at_least && at_most);
}

static void remember(struct line_search *search, struct node node, int score, cell_t best)
{
    struct line_bucket *bucket = &search->table[search->board.key % TABLE_BUCKETS];
    const struct line_entry *deepest = &bucket->deepest;
    bool displaces = deepest->key == search->board.key || deepest->depth <= node.depth ||
                     deepest->generation != search->generation;
    *(displaces ? &bucket->deepest : &bucket->latest) = (struct line_entry){
        .generation = search->generation,
        .key = search->board.key,
        .score = (int16_t)delayed(score, -node.ply),
        .best = best,
        .depth = (int8_t)node.depth,
        .bounds = (score > node.alpha ? BOUND_LOWER : 0) | (score < node.beta ? BOUND_UPPER : 0),
    };
}

static void reward(struct line_search *search, cell_t cell, int depth)
{
    int *history = search->history[search->board.turn];
    history[cell] += depth * depth;
    if (history[cell] > MAX_HISTORY)
        for (int i = 0; i < search->board.cells; i++)
            history[i] /= 2;
}

static int list_ranked(const struct line_search *search, struct line_move *moves, cell_t hint)
{
    int count = search->game->list_moves(&search->board, moves);
    for (int i = 0; i < count; i++) {
        int bonus = search->history[search->board.turn][moves[i].cell] / 128;
        moves[i].rank = (int16_t)(moves[i].cell == hint ? INT16_MAX : moves[i].rank + bonus);
    }
    return count;
}

/* Most nodes end after a move or two, so the list is sorted only as far as it is used. */
static cell_t take_next(struct line_move *moves, int from, int count)
{
    int best = from;
    for (int i = from + 1; i < count; i++)
        if (moves[i].rank > moves[best].rank)
            best = i;
    cell_t cell = moves[best].cell;
    moves[best] = moves[from];
    return cell;
}

static int negamax(struct line_search *search, struct node node);

static int score_reply(struct line_search *search, struct node node, int depth, int beta)
{
    return -negamax(search, (struct node){depth, node.ply + 1, -beta, -node.alpha});
}

/*
 * A later move need only be shown to be no better, and by a shallower search. A search that reaches
 * the full board is never reduced, which makes its draws proofs too.
 */
static int score_move(struct line_search *search, struct node node, cell_t cell, int order)
{
    bool may_reduce = order >= FULL_MOVES && node.depth >= 3 && node.depth < search->board.empty;
    int depth = node.depth - 1;
    line_board_place(&search->board, cell);
    int score = node.alpha + 1;
    if (may_reduce && search->game->is_quiet(&search->board))
        score =
            score_reply(search, node, depth - (order >= 4 * FULL_MOVES ? 2 : 1), node.alpha + 1);
    if (score > node.alpha && order > 0 && node.beta > node.alpha + 1)
        score = score_reply(search, node, depth, node.alpha + 1);
    if (score > node.alpha)
        score = score_reply(search, node, depth, node.beta);
    line_board_lift(&search->board, cell);
    return score;
}

static int score_moves(struct line_search *search, struct node node, cell_t hint)
{
    struct line_move moves[MAX_CELLS];
    int count = list_ranked(search, moves, hint);
    if (count == 0)
        return -(WIN - node.ply - 2);

    struct node rest = node;
    if (count == 1 && node.depth > 0 && search->skill.reach > 0)
        rest.depth++; /* a forced move is free */
    int best_score = -WIN;
    cell_t best = NO_CELL;
    for (int i = 0; i < count && best_score < node.beta; i++) {
        cell_t cell = take_next(moves, i, count);
        int score = score_move(search, rest, cell, i);
        if (search->budget.spent)
            return 0;
        if (score > best_score) {
            best_score = score;
            best = cell;
            rest.alpha = MAX(rest.alpha, score);
        }
    }
    if (best_score >= node.beta)
        reward(search, best, MAX(node.depth, 0));
    remember(search, node, best_score, best);
    return best_score;
}

/* The score for the side to move. It means nothing once the budget is spent. */
static int negamax(struct line_search *search, struct node node)
{
    const struct line_board *board = &search->board;
    const struct line_game *game = search->game;
    if (budget_spend(&search->budget) || board->live_windows == 0)
        return 0;
    node.depth = MIN(node.depth, board->empty);

    bool is_leaf = node.depth <= 0 && (node.depth <= -search->skill.reach || game->is_quiet(board));
    const struct line_entry *entry = is_leaf ? NULL : recall(search);
    if (entry && settles(entry, node))
        return delayed(entry->score, node.ply);

    struct line_win win = game->find_win(search, false);
    if (win.plies > 0)
        return WIN - node.ply - win.plies;
    if (!is_leaf)
        return score_moves(search, node, entry ? entry->best : NO_CELL);
    int estimate = game->evaluate(board);
    return MAX(-MAX_ESTIMATE, MIN(MAX_ESTIMATE, estimate));
}

/* When every move loses, a block at least makes the opponent find the other win. */
static cell_t last_resort(const struct line_board *board, const struct position *position)
{
    struct cells legal;
    position_legal_moves(position, &legal);
    for (int i = 0; i < legal.count; i++)
        if (board->threats_at[!board->turn][legal.at[i]])
            return legal.at[i];
    return legal.at[0];
}

static void conclude(struct line_search *search, cell_t cell, enum proof proof)
{
    search->choices[0] = (struct line_choice){.cell = cell};
    search->choice_count = 1;
    search->proven = proof;
}

static void list_choices(struct line_search *search, struct rng *rng)
{
    struct line_move moves[MAX_CELLS];
    int noises[MAX_CELLS];
    int count = search->game->list_moves(&search->board, moves);
    for (int i = 0; i < count; i++) {
        noises[moves[i].cell] = (int)rng_below(rng, (uint32_t)search->skill.noise + 1);
        moves[i].rank = (int16_t)(moves[i].rank + noises[moves[i].cell]);
    }
    for (int i = 0; i < count; i++) {
        cell_t cell = take_next(moves, i, count);
        search->choices[i] = (struct line_choice){.cell = cell, .noise = noises[cell]};
    }
    search->choice_count = count;
}

void line_search_start(struct line_search *search, const struct position *position,
                       struct line_skill skill, uint64_t seed, struct budget budget)
{
    struct rng rng = {seed};
    struct eyesight eyesight = {skill.miss, rng_next(&rng)};
    line_board_init(&search->board, position, search->game->weights, eyesight);
    if (search->game->prepare)
        search->game->prepare(search);
    memset(search->history, 0, sizeof search->history);
    search->generation++;
    search->skill = skill;
    search->budget = budget;
    search->depth = search->score = 0;
    search->proven = PROOF_NONE;

    budget_spend(&search->budget);
    struct line_win win = search->game->find_win(search, true);
    if (win.plies > 0) {
        conclude(search, win.cell, PROOF_WIN);
        return;
    }
    list_choices(search, &rng);
    if (search->choice_count == 0)
        conclude(search, last_resort(&search->board, position), PROOF_LOSS);
    else if (search->board.live_windows == 0)
        search->proven = PROOF_DRAW;
}

static void promote(struct line_choice *choices, int index)
{
    struct line_choice choice = choices[index];
    memmove(&choices[1], &choices[0], (size_t)index * sizeof choice);
    choices[0] = choice;
}

/* Brings forward the first move that is not known to lose, or else the slowest loss. */
static void promote_survivor(struct line_search *search)
{
    int best = 0;
    for (int i = 1; i < search->choice_count; i++)
        if (search->choices[i].loss > search->choices[best].loss)
            best = i;
    promote(search->choices, best);
}

/* Searches the choices to one depth. Those that it finishes count, even if the budget runs out. */
static void search_choices(struct line_search *search, int depth)
{
    bool is_exact = depth >= search->board.empty;
    int best_felt = -PROVEN;
    int order = 0;
    for (int i = 0; i < search->choice_count && best_felt < PROVEN; i++) {
        struct line_choice *choice = &search->choices[i];
        if (choice->loss)
            continue;
        int noise = is_exact ? 0 : choice->noise;
        struct node node = {depth, 0, best_felt == -PROVEN ? -WIN : best_felt - noise, WIN};
        int score = score_move(search, node, choice->cell, best_felt == -PROVEN ? 0 : ++order);
        if (search->budget.spent)
            return;
        if (score <= -PROVEN) {
            choice->loss = score;
        } else if (score > node.alpha) {
            best_felt = score + noise;
            search->score = score;
            promote(search->choices, i);
        }
    }
    search->depth = depth;
}

void line_search_deepen(struct line_search *search)
{
    while (search->proven == PROOF_NONE && search->depth < search->skill.depth &&
           !search->budget.spent) {
        search_choices(search, search->depth + 1);
        promote_survivor(search);
        if (search->choices[0].loss)
            search->proven = PROOF_LOSS;
        else if (search->score >= PROVEN)
            search->proven = PROOF_WIN;
        else if (search->depth >= search->board.empty)
            search->proven = PROOF_DRAW;
    }
}

/* The move that the search expects, or NO_CELL. Its board must match `position`. */
static cell_t expected_move(struct line_search *search, const struct position *position)
{
    struct line_win win = search->game->find_win(search, true);
    if (win.plies > 0)
        return win.cell;
    struct line_move moves[MAX_CELLS];
    int count = search->game->list_moves(&search->board, moves);
    if (count <= 1)
        return count == 1 ? moves[0].cell : last_resort(&search->board, position);
    const struct line_entry *entry = recall(search);
    return entry ? entry->best : NO_CELL;
}

static void trace_line(struct line_search *search, struct position position, struct cells *line)
{
    int placed = 0;
    line->count = 0;
    cell_t cell = search->choices[0].cell;
    while (cell != NO_CELL && position_play(&position, cell) == OK) {
        line->at[line->count++] = cell;
        if (position.outcome.ending != ENDING_NONE)
            break;
        line_board_place(&search->board, cell);
        placed++;
        cell = expected_move(search, &position);
    }
    while (placed > 0)
        line_board_lift(&search->board, line->at[--placed]);
}

void line_search_report(struct line_search *search, const struct position *position,
                        struct analysis *analysis)
{
    analysis->best = search->choices[0].cell;
    analysis->proven = search->proven;
    analysis->value = search->proven ? proof_value(search->proven)
                                     : (double)search->score / (abs(search->score) + HALF_WON);
    trace_line(search, *position, &analysis->line);
    analysis->nodes = search->budget.nodes;
}
