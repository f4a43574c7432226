#include "search/grid/pvs.h"

#include <stdlib.h>

#include "base/memory.h"
#include "base/rng.h"
#include "search/pace.h"

enum {
    PLY = 16, /* depth is counted in parts of one */
    MAX_LINE = 40,
};

/*
 * Scores are in the evaluation's units, and depths in parts of a ply. A prior says how promising a
 * move looks, and its gap is how far its prior is below the best one.
 */
enum {
    ASPIRATION = 40,  /* the first window's reach to either side */
    DEFENCE_COST = 8, /* of a move against an open three, which leaves few choices */

    /* An estimate this far above beta, or below alpha, stands in for a search. */
    FUTILITY_BASE = 20,
    FUTILITY_PER_PLY = 60,
    RAZOR_BASE = 60,
    RAZOR_PER_PLY = 100,

    /* A move is searched less deep for coming late, and for a low prior. */
    LATE_FACTOR = 4,
    GAP_FACTOR = 6,
    MORE_IF_CUTTING = 4,
    LESS_IF_PRINCIPAL = 8,
    LEAST_REDUCED = 8,

    /* Moves are left untried after so many, or once their priors are this far down. */
    COUNT_BASE = 3,
    COUNT_PER_TWO_PLIES = 3,
    GAP_BASE = 70,
    GAP_PER_PLY = 16,
    LOST_BASE = 10, /* the count while every move tried has lost */
    LOST_PER_PLY = 4,
    ROOT_EXTRA = 3 * PLY, /* the root prunes as if it were this much deeper */
};

/* One call of pvs_search. */
struct run {
    struct pvs *pvs;
    struct field *field;
    const struct pvs_request *request;
    struct budget *budget;
    struct history *history; /* or NULL */
    uint64_t salt;
    int root_ply;
    cell_t best;
    struct cell_set near[MAX_CELLS + 1]; /* by ply: the cells around the marks */
};

/* One position while its moves are tried. */
struct node {
    int alpha;
    int beta;
    int depth;
    cell_t hint;
    bool is_defending;
    bool should_cut;
    int best_score;
    cell_t best_move;
    int tried;
    int held; /* those of the tried moves that did not lose */
};

/* What the extra threads of a search are given. */
struct assignment {
    struct pvs *owner;
    struct table table;
    const struct position *position;
    const struct pvs_request *request;
};

_Static_assert(sizeof(struct pvs) + sizeof(struct eval) <= THREAD_MEMORY_MB << 20,
               "they must fit a thread's memory");

static struct pvs *create_without_table(void)
{
    struct pvs *pvs = memory_alloc(sizeof *pvs);
    field_init(&pvs->field);
    pvs->eval = memory_alloc_aligned(sizeof *pvs->eval);
    return pvs;
}

static void destroy_without_table(struct pvs *pvs)
{
    free(pvs->eval);
    free(pvs);
}

struct pvs *pvs_create(void)
{
    struct pvs *pvs = create_without_table();
    table_resize(&pvs->table, 0);
    return pvs;
}

void pvs_destroy(struct pvs *pvs)
{
    for (int i = 0; i < MAX_CREW; i++)
        if (pvs->crew[i])
            destroy_without_table(pvs->crew[i]);
    free(pvs->table.slots);
    destroy_without_table(pvs);
}

void pvs_load(struct pvs *pvs, const struct position *position, struct networks networks)
{
    field_load(&pvs->field, position);
    eval_load(pvs->eval, &pvs->field, networks);
}

static int win_in(const struct field *field, int plies)
{
    return SCORE_WIN - field->ply - plies;
}

static int evaluate(struct run *run)
{
    struct rng rng = {field_frame(run->field)->key ^ run->request->seed};
    int noise = run->request->noise;
    return eval_position(run->pvs->eval, run->field) + (int)rng_below(&rng, 2 * noise + 1) - noise;
}

static void play(struct run *run, cell_t move, int depth)
{
    struct field *field = run->field;
    if (depth > 0) {
        table_prefetch(&run->pvs->table, field_key_after(field, move) ^ run->salt);
        run->near[field->ply + 1] = run->near[field->ply];
        set_unite(&run->near[field->ply + 1], &field->around[move]);
    }
    field_play(field, move);
}

static int search(struct run *run, int alpha, int beta, int depth, bool should_cut);

/* The base 2 logarithm, times four. */
static int log_2(int number)
{
    int whole = 31 - __builtin_clz((unsigned)number);
    return 4 * whole + (4 * number >> whole) - 4;
}

static int reduction(const struct node *node, int gap)
{
    int late = log_2(1 + MAX(node->depth, 0) / PLY) * log_2(node->tried) * LATE_FACTOR / 16;
    int cut =
        node->beta - node->alpha > 1 ? -LESS_IF_PRINCIPAL : node->should_cut * MORE_IF_CUTTING;
    return MAX(late + gap * GAP_FACTOR / PRIOR_SCALE + cut, 0);
}

static int search_move(struct run *run, const struct node *node, cell_t move, int gap)
{
    int alpha = node->alpha;
    bool makes_four = run->field->threats[run->field->turn][move] & THREAT_ANY_FOUR;
    int depth = node->depth - (node->is_defending && !makes_four ? DEFENCE_COST : PLY);
    int score = 0;
    bool is_pv = node->beta - alpha > 1;
    play(run, move, depth);
    if (node->tried > 1) {
        int reduced = MAX(depth - reduction(node, gap), MIN(depth, LEAST_REDUCED));
        score = -search(run, -alpha - 1, -alpha, reduced, true);
        if (score > alpha && reduced < depth)
            score = -search(run, -alpha - 1, -alpha, depth, !node->should_cut);
    }
    if (node->tried == 1 || (score > alpha && score < node->beta))
        score = -search(run, -node->beta, -alpha, depth, !is_pv && !node->should_cut);
    field_undo(run->field);
    return score;
}

/* Whether to leave the other moves untried. Never while a proof of loss is what is asked for. */
static bool has_tried_enough(const struct node *node, int depth, int gap)
{
    if (node->held == 0)
        return node->alpha >= -SCORE_LIKELY &&
               node->tried >= LOST_BASE + LOST_PER_PLY * depth / PLY;
    return node->tried >= COUNT_BASE + COUNT_PER_TWO_PLIES * depth / (2 * PLY) ||
           gap > GAP_BASE + GAP_PER_PLY * depth / PLY;
}

static struct cell_set allowed_moves(const struct run *run)
{
    struct cell_set moves = threats_sound_moves(run->field);
    if (run->field->ply == run->root_ply && run->request->only)
        set_intersect(&moves, run->request->only);
    return moves;
}

static void start_picking(const struct run *run, cell_t hint, struct picker *picker)
{
    struct cell_set moves = allowed_moves(run);
    picker_start(picker, &(struct picking){.field = run->field,
                                           .eval = run->pvs->eval,
                                           .moves = &moves,
                                           .near = &run->near[run->field->ply],
                                           .hint = hint,
                                           .history = run->history});
}

static void try_moves(struct run *run, struct node *node)
{
    struct field *field = run->field;
    bool is_root = field->ply == run->root_ply;
    struct picker picker;
    start_picking(run, node->hint, &picker);
    node->best_score = -win_in(field, 4); /* to an open four, if there is no defence */
    node->best_move = NO_CELL;
    cell_t tried[MAX_CELLS];

    for (cell_t move; (move = picker_next(&picker)) != NO_CELL;) {
        if (has_tried_enough(node, MAX(node->depth, 0) + is_root * ROOT_EXTRA, picker.gap)) {
            node->best_score = MAX(node->best_score, -SCORE_LIKELY);
            return;
        }
        tried[node->tried++] = move;
        int score = search_move(run, node, move, picker.gap);
        if (run->budget->spent)
            return;
        node->held += score > -SCORE_LIKELY;
        node->best_score = MAX(node->best_score, score);
        if (score <= node->alpha)
            continue;
        node->alpha = score;
        node->best_move = move;
        if (is_root)
            run->best = move;
        if (score < node->beta)
            continue;
        if (run->history)
            history_record(run->history, field, tried, node->tried, (node->depth + PLY / 2) / PLY);
        return;
    }
}

static void remember(struct run *run, const struct node *node)
{
    enum bound bound = node->best_move == NO_CELL ? BOUND_UPPER : BOUND_EXACT;
    if (node->best_score >= node->beta)
        bound = BOUND_LOWER;
    struct entry entry = {
        .key = field_frame(run->field)->key ^ run->salt,
        .score = (int16_t)node->best_score,
        .depth = (int16_t)node->depth,
        .move = node->best_move,
        .bound = bound,
    };
    table_store(&run->pvs->table, entry);
}

/* Whether an entry makes a search unnecessary. A proof holds at any depth. */
static bool settles(const struct entry *entry, const struct node *node)
{
    if (score_is_proven(entry->score))
        return true;
    if (entry->depth < node->depth || node->beta - node->alpha > 1)
        return false;
    return entry->bound & (entry->score >= node->beta ? BOUND_LOWER : BOUND_UPPER);
}

static int search_leaf(struct run *run, int beta)
{
    int score = evaluate(run);
    if (score >= beta)
        return score;
    struct forced_win win = threats_linked_fours(run->field, run->budget);
    return win.plies > 0 ? win_in(run->field, win.plies) : score;
}

/* The evaluation, unless an earlier search has shown it to be too low or too high. */
static int estimate(struct run *run, const struct entry *entry)
{
    int score = evaluate(run);
    if (!entry->bound || abs(entry->score) >= SCORE_LIKELY)
        return score;
    return entry->bound & (entry->score > score ? BOUND_LOWER : BOUND_UPPER) ? entry->score : score;
}

static int search_inner(struct run *run, struct node *node)
{
    struct field *field = run->field;
    struct entry entry = table_find(&run->pvs->table, field_frame(field)->key ^ run->salt);
    if (entry.bound && settles(&entry, node))
        return entry.score;
    node->hint = entry.move;
    node->is_defending = field_threats(field, mark_other(field->turn), THREAT_OPEN_FOUR);

    int score = estimate(run, &entry);
    bool may_guess = node->beta - node->alpha == 1 && abs(node->beta) < EVAL_LIMIT;
    if (may_guess && score - FUTILITY_BASE - FUTILITY_PER_PLY * node->depth / PLY >= node->beta)
        return score;
    if (!entry.bound) {
        struct forced_win win = threats_linked_fours(field, run->budget);
        if (win.plies > 0)
            return win_in(field, win.plies);
    }
    if (may_guess && score + RAZOR_BASE + RAZOR_PER_PLY * node->depth / PLY <= node->alpha)
        return score;

    try_moves(run, node);
    if (!run->budget->spent)
        remember(run, node);
    return node->best_score;
}

/* Against a five there is one move, or in caro a few, so they cost no depth. */
static int search_blocks(struct run *run, int alpha, int beta, int depth, bool should_cut)
{
    struct field *field = run->field;
    struct cells blocks;
    field_blocks(field, &blocks);
    int best = -win_in(field, 2); /* if the only block is forbidden */
    for (int i = 0; i < blocks.count && best < beta; i++) {
        play(run, blocks.at[i], depth);
        int score = -search(run, -beta, -MAX(alpha, best), depth, beta - alpha == 1 && !should_cut);
        field_undo(field);
        bool is_better = score > best && (score > alpha || score_is_proven(best));
        if (is_better && field->ply == run->root_ply && !run->budget->spent)
            run->best = blocks.at[i];
        best = MAX(best, score);
    }
    return best;
}

/* Once the budget is spent, the result means nothing. */
static int search(struct run *run, int alpha, int beta, int depth, bool should_cut)
{
    struct field *field = run->field;
    if (budget_spend(run->budget) || field_is_drawn(field))
        return 0;
    struct forced_win win = threats_plain_win(field);
    if (win.plies > 0)
        return win_in(field, win.plies);

    if (field_threats(field, mark_other(field->turn), THREAT_FIVE))
        return search_blocks(run, alpha, beta, depth, should_cut);
    if (depth <= 0)
        return search_leaf(run, beta);
    struct node node = {.alpha = alpha, .beta = beta, .depth = depth, .should_cut = should_cut};
    return search_inner(run, &node);
}

static int search_root(struct run *run, int alpha, int beta, int depth)
{
    struct field *field = run->field;
    if (field_threats(field, mark_other(field->turn), THREAT_FIVE))
        return search(run, alpha, beta, depth, false);
    struct node node = {
        .alpha = alpha,
        .beta = beta,
        .depth = depth,
        .hint = run->best,
        .is_defending = field_threats(field, mark_other(field->turn), THREAT_OPEN_FOUR),
    };
    try_moves(run, &node);
    return node.best_score;
}

/*
 * Starts with a narrow window around the last score, and opens it until the score is inside. No
 * window includes a proven score, so the first proof that is found ends the search of a position.
 */
static int search_around(struct run *run, int guess, int depth)
{
    int low = guess;
    int high = guess;
    for (int width = ASPIRATION;; width = MIN(2 * width, SCORE_LIKELY)) {
        int alpha = MAX(low - width, -SCORE_LIKELY - 1);
        int beta = MIN(high + width, SCORE_LIKELY + 1);
        int score = search_root(run, alpha, beta, depth);
        if (run->budget->spent || score_is_proven(score) || (score > alpha && score < beta))
            return score;
        low = MIN(low, score);
        high = MAX(high, score);
    }
}

/* The move to play if there is no time to search: one of those that look best, by the seed. */
static cell_t first_guess(const struct run *run)
{
    const struct field *field = run->field;
    enum mark other = mark_other(field->turn);
    if (field_threats(field, other, THREAT_FIVE))
        return threats_last_resort(field);
    struct picker picker;
    start_picking(run, NO_CELL, &picker);
    cell_t guess = picker_next(&picker);
    if (guess == NO_CELL)
        return threats_last_resort(field);
    struct rng rng = {run->request->seed};
    uint32_t equals = 1;
    for (cell_t move; (move = picker_next(&picker)) != NO_CELL && picker.gap == 0;)
        if (rng_below(&rng, ++equals) == 0)
            guess = move;
    return guess;
}

struct pvs_result pvs_search(struct pvs *pvs, const struct pvs_request *request,
                             struct budget *budget)
{
    struct field *field = &pvs->field;
    struct forced_win win = threats_plain_win(field);
    if (win.plies > 0)
        return (struct pvs_result){win.move, win_in(field, win.plies)};

    struct rng rng = {request->seed ^ field_frame(field)->key};
    struct run run = {pvs, field, request, budget, .root_ply = field->ply};
    run.salt = request->is_blank ? rng_next(&rng) : 0;
    if (request->has_history) {
        run.history = &pvs->history;
        history_fade(run.history);
    }
    run.near[field->ply] = field_near_marks(field);
    run.best = first_guess(&run);
    pvs->table.age++;

    struct pace pace = pace_start(budget);
    int score = evaluate(&run);
    for (int depth = 1; depth <= request->depth && !score_is_proven(score); depth++) {
        int deeper = search_around(&run, score, depth * PLY);
        if (budget->spent)
            break;
        score = deeper;
        if (pace_is_done(&pace, budget, run.best, (double)score / EVAL_SCALE))
            break;
    }
    return (struct pvs_result){run.best, score};
}

static uint64_t assist(void *context, int index, const struct search_limits *limits)
{
    const struct assignment *assignment = context;
    struct pvs **own = &assignment->owner->crew[index];
    if (!*own)
        *own = create_without_table();
    (*own)->table = assignment->table;
    pvs_load(*own, assignment->position, assignment->owner->eval->networks);
    struct budget budget = budget_start(limits);
    pvs_search(*own, assignment->request, &budget);
    return budget.nodes;
}

struct pvs_result pvs_search_together(struct pvs *pvs, const struct position *position,
                                      const struct pvs_request *request, struct budget *budget)
{
    struct assignment assignment = {pvs, pvs->table, position, request};
    struct crew crew;
    crew_start(&crew, &budget->limits, assist, &assignment);
    struct pvs_result result = pvs_search(pvs, request, budget);
    budget->nodes += crew_finish(&crew);
    return result;
}

static cell_t expected_move(struct pvs *pvs)
{
    struct field *field = &pvs->field;
    enum mark other = mark_other(field->turn);
    struct forced_win win = threats_plain_win(field);
    if (win.plies > 0)
        return win.move;
    if (field_threats(field, other, THREAT_FIVE))
        return threats_last_resort(field);

    struct budget budget = budget_start(&(struct search_limits){.nodes = 256});
    win = threats_linked_fours(field, &budget);
    if (win.plies > 0)
        return win.move;
    cell_t move = table_find(&pvs->table, field_frame(field)->key).move;
    if (move != NO_CELL && set_has(&field->empty, move) && field_allows(field, field->turn, move))
        return move;
    if (field_threats(field, other, THREAT_OPEN_FOUR))
        return threats_last_resort(field);
    return NO_CELL;
}

void pvs_line(struct pvs *pvs, cell_t first, struct cells *line)
{
    struct field *field = &pvs->field;
    line->count = 0;
    for (cell_t move = first; move != NO_CELL && line->count < MAX_LINE;) {
        bool wins = field->threats[field->turn][move] & THREAT_FIVE;
        line->at[line->count++] = move;
        field_play(field, move);
        move = wins ? NO_CELL : expected_move(pvs);
    }
    for (int i = 0; i < line->count; i++)
        field_undo(field);
}
