#include "search/ultimate/alphabeta.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "search/budget.h"
#include "search/crew.h"
#include "search/pace.h"
#include "search/ultimate/correction.h"
#include "search/ultimate/evaluator.h"
#include "search/ultimate/move_history.h"
#include "search/ultimate/ultimate_table.h"

enum {
    MAX_DEPTH = 2000 * PLY,
    NO_MOVE = UINT8_MAX,
    LEAD_WORTH = 4, /* see worth_of_lead; larger terms scored worse in matches */
};

/* A score, or a bound on it if it is outside the window. */
struct result {
    int score;
    bool sure; /* no estimate went into it, so it is proven */
};

struct window {
    int alpha;
    int beta;
};

struct choice {
    ultimate_move_t move;
    bool sure;
    int16_t estimate; /* for the side that makes the move */
};

/* A choice among those of a position that is searched further. */
struct option {
    struct choice choice;
    int16_t order; /* its estimate, and what the histories add */
    int16_t doubt; /* how much less deep to search it, if it comes late */
};

/* One position of the line that is being searched. */
struct frame {
    struct sums sums[2]; /* as each side sees it */
    struct node node;
    int ply; /* of the game */
    ultimate_move_t best;
};

struct alphabeta {
    struct evaluator evaluator;
    struct frame frames[ULTIMATE_CELLS + 2];
    int16_t history[2][ULTIMATE_BOARDS << 4];
    struct move_history by_marks;
    struct correction correction;
    struct habits habits;
    struct table table;
    struct budget budget;
    struct alphabeta *crew[MAX_CREW]; /* made when first needed; they borrow the table */
};

_Static_assert(sizeof(struct alphabeta) <= THREAD_MEMORY_MB << 20, "it must fit a thread's memory");

/* What the extra threads of a search are given. */
struct assignment {
    struct alphabeta *owner;
    struct table table;
    const struct ultimate *game;
};

static struct result negated(struct result result)
{
    return (struct result){-result.score, result.sure};
}

static bool can_win_now(const struct node *node)
{
    return node_deciding_boards(node, node->game.turn) & ultimate_playable(&node->game);
}

static ultimate_move_t winning_move(const struct node *node)
{
    const struct ultimate *game = &node->game;
    unsigned board =
        ultimate_member(node_deciding_boards(node, game->turn) & ultimate_playable(game), 0);
    unsigned squares =
        ultimate_completions(game->marks[game->turn][board]) & ultimate_empty_squares(game, board);
    return ultimate_move(board, ultimate_member(squares, 0));
}

/* Fills the next frame far enough to judge it. */
static inline void step(struct alphabeta *search, struct frame *frame, ultimate_move_t move)
{
    struct frame *next = frame + 1;
    unsigned side = !frame->node.game.turn;
    node_play(&next->node, &frame->node, move);
    evaluator_step(&search->evaluator, &frame->node.game, &next->node.game, ultimate_board_of(move),
                   side, &frame->sums[side], &next->sums[side]);
}

/* Fills all of the next frame. */
static void descend(struct alphabeta *search, struct frame *frame, ultimate_move_t move)
{
    struct frame *next = frame + 1;
    step(search, frame, move);
    node_rehash(&next->node, &frame->node, move);
    __builtin_prefetch(table_bucket(&search->table, node_hash(&next->node)));
    unsigned side = frame->node.game.turn;
    evaluator_step(&search->evaluator, &frame->node.game, &next->node.game, ultimate_board_of(move),
                   side, &frame->sums[side], &next->sums[side]);
    next->ply = frame->ply + 1;
}

/*
 * The network was trained for the rule under which a game with no line is a draw. This is the
 * worth of a lead in boards, which grows as the lines on the large board get blocked.
 */
static int worth_of_lead(const struct node *node)
{
    unsigned side = node->game.turn;
    int blocked = 2 * ULTIMATE_BOARDS - (int)ultimate_size(node->large[side].open) -
                  (int)ultimate_size(node->large[!side].open);
    return ultimate_lead(&node->game, side) * blocked * LEAD_WORTH;
}

/* The mover's score, from the mover's sums alone. */
static inline int estimate_of(struct alphabeta *search, const struct frame *frame)
{
    const struct node *node = &frame->node;
    int score = evaluator_score(&search->evaluator, node, &frame->sums[node->game.turn]);
    if (node->game.counts_boards)
        score += worth_of_lead(node);
    if (search->habits.corrects)
        score += correction_of(&search->correction, &node->game);
    return MIN(MAX(score, -MAX_ESTIMATE), MAX_ESTIMATE);
}

/* Judges a move without searching. It never makes a line of boards, as those are seen earlier. */
static struct choice judge(struct alphabeta *search, struct frame *frame, ultimate_move_t move)
{
    budget_spend(&search->budget);
    step(search, frame, move);
    const struct node *node = &frame[1].node;
    if (can_win_now(node))
        return (struct choice){move, true, (int16_t)(frame->ply + 2 - SCORE_WIN)};

    unsigned side = node->game.turn;
    int theirs = node_best_result(node, side);
    int ours = node_best_result(node, !side);
    if (ours + theirs <= 0) {
        int last_ply = ultimate_is_over(&node->game) ? frame->ply + 1 : ULTIMATE_CELLS;
        return (struct choice){move, true, (int16_t)(ours * (SCORE_WIN - last_ply))};
    }

    return (struct choice){move, false, (int16_t)-estimate_of(search, frame + 1)};
}

static void reward(struct alphabeta *search, unsigned side, ultimate_move_t move, int bonus)
{
    move_history_nudge(&search->history[side][move], bonus);
}

/* The last of the options that were `tried` ended a search. */
static void record_cut(struct alphabeta *search, const struct frame *frame,
                       const struct option *tried, int count, int depth)
{
    const struct ultimate *game = &frame->node.game;
    reward(search, game->turn, frame->best, search->habits.cut_reward);
    int step = MIN(depth * MARKS_STEP_PER_DEPTH, MARKS_MAX_STEP);
    for (int i = 0; i < count && search->habits.weighs_up; i++)
        move_history_nudge(move_history_entry(&search->by_marks, game, tried[i].choice.move),
                           i == count - 1 ? step : -step);
}

/* The last move of a line: the best estimate, trying first the moves that have done well. */
static struct result search_leaves(struct alphabeta *search, struct frame *frame, int beta)
{
    ultimate_move_t moves[ULTIMATE_CELLS];
    unsigned side = frame->node.game.turn;
    const int16_t *history = search->history[side];
    struct result best = {-SCORE_WIN, true};

    for (int left = ultimate_moves(&frame->node.game, moves); left > 0; left--) {
        int pick = 0;
        for (int i = 0; i < left; i++)
            pick = MAX(pick, (history[moves[i]] + 16384) << 8 | i);
        struct choice choice = judge(search, frame, moves[pick & 255]);
        moves[pick & 255] = moves[left - 1];

        reward(search, side, choice.move, choice.estimate >= beta ? 256 : -64);
        if (choice.estimate >= beta)
            return (struct result){choice.estimate, choice.sure};
        best = (struct result){MAX(best.score, choice.estimate), best.sure && choice.sure};
    }
    return best;
}

/* Judges a move, and adds what the histories and the replies to it suggest. */
static struct option weigh_up(struct alphabeta *search, struct frame *frame, ultimate_move_t move)
{
    struct choice choice = judge(search, frame, move);
    if (!search->habits.weighs_up || choice.sure)
        return (struct option){choice, choice.estimate, 0};

    const struct ultimate *game = &frame->node.game;
    const struct ultimate *next = &frame[1].node.game;
    int by_marks = *move_history_entry(&search->by_marks, game, move);
    int by_cell = search->history[game->turn][move];
    int order = (by_marks * ORDER_BY_MARKS + by_cell * ORDER_BY_CELL) / MOVE_HISTORY_LIMIT;
    int doubt = FREE_CHOICE_COST;
    if (next->target != ULTIMATE_ANY) {
        int replies = (int)ultimate_size(ultimate_empty_squares(next, next->target));
        doubt = (replies - USUAL_REPLIES) * COST_PER_REPLY;
    }
    doubt -= (next->closed != game->closed) * CLOSING_BONUS;
    doubt -= (by_marks * DEPTH_BY_MARKS + by_cell * DEPTH_BY_CELL) / MOVE_HISTORY_LIMIT;
    return (struct option){choice, (int16_t)(choice.estimate + order), (int16_t)doubt};
}

/* Judges every move but `skipped`, and lists them from the best down. */
static int list_options(struct alphabeta *search, struct frame *frame, ultimate_move_t skipped,
                        struct option *options)
{
    ultimate_move_t moves[ULTIMATE_CELLS];
    int count = ultimate_moves(&frame->node.game, moves);
    int listed = 0;
    for (int i = 0; i < count; i++) {
        if (moves[i] == skipped)
            continue;
        struct option option = weigh_up(search, frame, moves[i]);
        int at = listed++;
        for (; at > 0 && options[at - 1].order < option.order; at--)
            options[at] = options[at - 1];
        options[at] = option;
    }
    assert(listed > 0 || skipped != NO_MOVE);
    return listed;
}

/* How much less deep to search a move, for coming late and for looking too poor to matter. */
static int reduction(const struct habits *habits, int depth, int rank, struct option option,
                     struct window window)
{
    int limit = 4 * SCORE_UNIT;
    int shortfall = MIN(window.alpha, limit) - MAX(option.choice.estimate, -limit);
    int total = MAX(shortfall, 0) * PLY / habits->shortfall_per_ply;
    if (rank > 0) {
        int late = habits->late_base + habits->late_per_rank * MIN(rank, 8);
        total += late * MIN(depth, habits->late_full_depth) / (4 * PLY) + option.doubt;
        total += habits->weighs_up && window.beta > window.alpha + 1 ? PRINCIPAL_COST : 0;
    }
    return MIN(MAX(total, 0), depth * habits->most_share / 16 + habits->most_extra);
}

static struct result search_node(struct alphabeta *search, struct frame *frame, int depth,
                                 struct window window);

static struct result search_next(struct alphabeta *search, struct frame *frame, int depth,
                                 int alpha, int beta)
{
    return negated(search_node(search, frame + 1, depth, (struct window){-beta, -alpha}));
}

/* Searches one move, shallowly and with a narrow window first, and in full only if it holds up. */
static struct result search_move(struct alphabeta *search, struct frame *frame,
                                 struct option option, int rank, int depth, struct window window)
{
    struct choice choice = option.choice;
    int alpha = window.alpha;
    int full = depth - PLY;
    int reduced = full - reduction(&search->habits, depth, rank, option, window);
    if (choice.sure || (reduced <= 0 && choice.estimate <= alpha))
        return (struct result){choice.estimate, choice.sure};

    descend(search, frame, choice.move);
    struct result result;
    bool narrow = window.beta == alpha + 1;
    if (reduced > 0 && reduced < full) {
        result = search_next(search, frame, reduced, alpha, alpha + 1);
        if (result.score <= alpha || result.score >= SCORE_PROVEN)
            return result;
    }
    if (rank > 0 && !narrow) {
        result = search_next(search, frame, full, alpha, alpha + 1);
        if (result.score <= alpha || result.score >= window.beta)
            return result;
    }
    return search_next(search, frame, full, alpha, window.beta);
}

/* Searches the moves, `first` before the others are even judged. Sets the frame's best move. */
static struct result search_moves(struct alphabeta *search, struct frame *frame,
                                  ultimate_move_t first, int depth, struct window window)
{
    const struct habits *habits = &search->habits;
    struct option options[ULTIMATE_CELLS];
    int count = 0;
    if (first == NO_MOVE) {
        count = list_options(search, frame, NO_MOVE, options);
        if (count == 1 ||
            options[0].choice.estimate - options[1].choice.estimate > habits->clear_lead)
            depth += habits->clear_choice_extension;
    } else {
        struct choice choice = judge(search, frame, first);
        if (!choice.sure)
            choice.estimate = (int16_t)MAX(choice.estimate, window.alpha);
        options[count++] = (struct option){.choice = choice};
        depth += frame == search->frames ? 0 : habits->known_extension;
    }

    struct result best = {-SCORE_WIN, true};
    frame->best = options[0].choice.move;
    for (int rank = 0; rank < count; rank++) {
        struct result result = search_move(search, frame, options[rank], rank, depth, window);
        if (search->budget.spent)
            break;
        if (result.score > best.score &&
            (result.score > window.alpha || best.score <= -SCORE_PROVEN))
            frame->best = options[rank].choice.move;
        if (result.score >= window.beta) {
            record_cut(search, frame, options, rank + 1, depth);
            return result;
        }
        best = (struct result){MAX(best.score, result.score), best.sure && result.sure};
        window.alpha = MAX(window.alpha, result.score);
        if (rank == 0 && first != NO_MOVE)
            count += list_options(search, frame, first, options + 1);
    }
    return best;
}

static enum bound bound_of(int score, struct window window)
{
    if (score >= window.beta)
        return BOUND_LOWER;
    return score <= window.alpha ? BOUND_UPPER : BOUND_EXACT;
}

static bool settles(const struct entry *entry, int depth, struct window window)
{
    return (entry->sure || entry->depth >= depth) &&
           (entry->bound == BOUND_EXACT || entry->bound == bound_of(entry->score, window));
}

/* A bound shows an error only if the estimate is on its wrong side. */
static void learn(struct alphabeta *search, const struct frame *frame, int depth,
                  struct result result, struct window window)
{
    if (!search->habits.corrects || result.sure || abs(result.score) >= MAX_ESTIMATE)
        return;
    int error = result.score - estimate_of(search, frame);
    if (bound_of(result.score, window) & (error > 0 ? BOUND_LOWER : BOUND_UPPER))
        correction_learn(&search->correction, &frame->node.game, error, (depth + PLY / 2) / PLY);
}

/* The mover has a move, and none that wins at once. Meaningless once the budget is spent. */
static struct result search_node(struct alphabeta *search, struct frame *frame, int depth,
                                 struct window window)
{
    /* A side that can no longer win can at best draw. */
    const struct node *node = &frame->node;
    if (window.alpha >= 0 && node_best_result(node, node->game.turn) < 1)
        return (struct result){0, true};
    if (window.beta <= 0 && node_best_result(node, !node->game.turn) < 1)
        return (struct result){0, true};
    if (depth <= PLY)
        return search_leaves(search, frame, window.beta);

    uint64_t hash = node_hash(node);
    struct entry entry;
    bool is_known = table_find(&search->table, hash, &entry);
    if (is_known && settles(&entry, depth, window))
        return (struct result){entry.score, entry.sure};

    struct result result =
        search_moves(search, frame, is_known ? entry.move : NO_MOVE, depth, window);
    if (!search->budget.spent) {
        learn(search, frame, depth, result, window);
        table_store(&search->table, (struct entry){
                                        .hash = hash,
                                        .score = (int16_t)result.score,
                                        .depth = (int16_t)depth,
                                        .move = frame->best,
                                        .bound = (uint8_t)bound_of(result.score, window),
                                        .sure = result.sure,
                                    });
    }
    return result;
}

static enum proof proof_of(struct result result, struct window window)
{
    if (result.score >= SCORE_PROVEN)
        return PROOF_WIN;
    if (result.score <= -SCORE_PROVEN)
        return PROOF_LOSS;
    return result.sure && bound_of(result.score, window) == BOUND_EXACT ? PROOF_DRAW : PROOF_NONE;
}

/*
 * Searches to one depth, in a window about the last score that widens until the score is inside.
 * No window reaches the proven scores, so any win ends a node's search, however slow a win it is.
 */
static void deepen(struct alphabeta *search, int depth, struct verdict *verdict)
{
    struct frame *root = search->frames;
    for (int margin = search->habits.first_margin;; margin *= 3) {
        struct window window = {MAX(verdict->score - margin, -SCORE_PROVEN),
                                MIN(verdict->score + margin, SCORE_PROVEN)};
        struct result result = search_moves(search, root, verdict->best, depth, window);
        if (search->budget.spent) {
            verdict->best = root->best; /* it changes only for a move that was searched in full */
            return;
        }
        if (result.score > window.alpha)
            verdict->best = root->best;
        verdict->score = result.score;
        verdict->proven = proof_of(result, window);
        if (verdict->proven || bound_of(result.score, window) == BOUND_EXACT) {
            verdict->depth = depth / PLY;
            return;
        }
    }
}

static struct frame *begin(struct alphabeta *search, const struct ultimate *game,
                           const struct search_limits *limits)
{
    search->budget = budget_start(limits);
    search->table.age++;
    if (search->habits.corrects)
        correction_fade(&search->correction);

    struct frame *root = search->frames;
    root->node = node_of(game);
    root->ply = ultimate_ply(game);
    for (unsigned side = MARK_X; side <= MARK_O; side++)
        evaluator_sum(&search->evaluator, game, side, &root->sums[side]);
    return root;
}

static struct verdict run_alone(struct alphabeta *search, const struct ultimate *game,
                                const struct search_limits *limits)
{
    struct frame *root = begin(search, game, limits);
    if (can_win_now(&root->node))
        return (struct verdict){winning_move(&root->node), SCORE_WIN - root->ply - 1, PROOF_WIN, 1,
                                1};

    struct option options[ULTIMATE_CELLS];
    list_options(search, root, NO_MOVE, options);
    struct verdict verdict = {
        .best = options[0].choice.move, .score = options[0].choice.estimate, .depth = 1};
    verdict.score = MIN(MAX(verdict.score, -MAX_ESTIMATE), MAX_ESTIMATE);
    alphabeta_recall(search, game, &verdict.best);
    struct pace pace = pace_start(&search->budget);
    for (int depth = 2 * PLY; depth < MAX_DEPTH && !verdict.proven && !search->budget.spent;
         depth += PLY) {
        deepen(search, depth, &verdict);
        if (pace_is_done(&pace, &search->budget, verdict.best, (double)verdict.score / SCORE_UNIT))
            break;
    }
    verdict.nodes = search->budget.nodes;
    return verdict;
}

/* Huge pages speed up long searches, and would waste memory on the plain style's short ones. */
static void *allocate(struct habits habits, size_t size)
{
    return habits.corrects ? memory_alloc_huge(size) : memory_alloc_aligned(size);
}

static struct alphabeta *create_without_table(const struct network *network, struct habits habits)
{
    struct alphabeta *search = allocate(habits, sizeof *search);
    evaluator_init(&search->evaluator, network, kernels_fastest());
    search->habits = habits;
    return search;
}

static uint64_t assist(void *context, int index, const struct search_limits *limits)
{
    const struct assignment *assignment = context;
    struct alphabeta **own = &assignment->owner->crew[index];
    if (!*own)
        *own =
            create_without_table(assignment->owner->evaluator.network, assignment->owner->habits);
    (*own)->table = assignment->table;
    (*own)->habits = assignment->owner->habits;
    return run_alone(*own, assignment->game, limits).nodes;
}

struct verdict alphabeta_run(struct alphabeta *search, const struct ultimate *game,
                             const struct search_limits *limits)
{
    struct assignment assignment = {search, search->table, game};
    struct crew crew;
    crew_start(&crew, limits, assist, &assignment);
    struct verdict verdict = run_alone(search, game, limits);
    verdict.nodes += crew_finish(&crew);
    return verdict;
}

int alphabeta_weigh(struct alphabeta *search, const struct ultimate *game, int depth,
                    const struct search_limits *limits,
                    struct candidate candidates[static ULTIMATE_CELLS])
{
    struct frame *root = begin(search, game, limits);
    if (can_win_now(&root->node)) {
        candidates[0] = (struct candidate){winning_move(&root->node), SCORE_WIN - root->ply - 1};
        return 1;
    }

    struct option options[ULTIMATE_CELLS];
    int count = list_options(search, root, NO_MOVE, options);
    int scores[ULTIMATE_CELLS];
    for (int i = 0; i < count; i++)
        scores[i] = options[i].choice.estimate;

    for (int reached = 1; reached == 1 || !search->budget.spent; reached++) {
        for (int i = 0; i < count; i++)
            candidates[i] = (struct candidate){options[i].choice.move, scores[i]};
        if (reached == depth)
            break;
        for (int i = 0; i < count && !search->budget.spent; i++) {
            if (options[i].choice.sure)
                continue;
            descend(search, root, options[i].choice.move);
            scores[i] = search_next(search, root, reached * PLY, -SCORE_PROVEN, SCORE_PROVEN).score;
        }
    }
    return count;
}

bool alphabeta_recall(const struct alphabeta *search, const struct ultimate *game,
                      ultimate_move_t *move)
{
    struct node node = node_of(game);
    if (can_win_now(&node)) {
        *move = winning_move(&node);
        return true;
    }
    struct entry entry;
    if (!table_find(&search->table, node_hash(&node), &entry))
        return false;
    *move = entry.move;
    return true;
}

struct alphabeta *alphabeta_create(const struct network *network, int table_bits,
                                   enum alphabeta_style style)
{
    struct alphabeta *search = create_without_table(network, habits_of(style));
    size_t buckets = (size_t)1 << (table_bits - 1);
    search->table.buckets = allocate(search->habits, buckets * sizeof(struct bucket));
    search->table.mask = buckets - 1;
    return search;
}

void alphabeta_set_style(struct alphabeta *search, enum alphabeta_style style)
{
    search->habits = habits_of(style);
}

void alphabeta_destroy(struct alphabeta *search)
{
    for (int i = 0; i < MAX_CREW; i++)
        free(search->crew[i]);
    free(search->table.buckets);
    free(search);
}

void alphabeta_clear(struct alphabeta *search)
{
    memset(search->table.buckets, 0, (search->table.mask + 1) * sizeof(struct bucket));
    memset(search->history, 0, sizeof search->history);
    memset(&search->by_marks, 0, sizeof search->by_marks);
    memset(&search->correction, 0, sizeof search->correction);
    search->table.age = 0;
}
