/* The checks run from the cheapest to the dearest, as most positions fail one. */
#include "puzzle/maker/vetting.h"

#include "puzzle/miss.h"
#include "puzzle/steps.h"

enum {
    MIN_CHOICES = 4, /* for the first move */
    MAX_FIRST_ANSWERS = 2,
    MAX_STEPS = 40,       /* in the tree of all quickest wins */
    TOTAL_EFFORTS = 60,   /* that one puzzle may cost to vet */
    SAMPLED_MOVES = 8,    /* of an open board: the most natural first moves */
    SAMPLE_THRIFT = 10,   /* each gets this many times less than the judge would give it */
    MAX_FORCED_MOVES = 1, /* those of the solver that only keep it from losing at once */
};

struct vetting {
    struct prover *prover;
    uint64_t budget;    /* for one try */
    uint64_t last_node; /* for the whole vetting */
    bool is_solvable;   /* the game is small enough to prove the result of every move */
    int steps;
    struct main_line *line;
};

static bool loses_at_once(struct prover *prover, const struct position *position, cell_t move)
{
    struct position after = step_after(position, move);
    struct claim win = {position_turn(&after), 1, REACH_ALL};
    return prover_test(prover, &after, win).truth == TRUTH_TRUE;
}

/* Whether at most one move does not lose at once. */
static bool is_forced(struct prover *prover, const struct position *position)
{
    struct cells legal;
    position_legal_moves(position, &legal);
    int safe = 0;
    for (int i = 0; i < legal.count && safe < 2; i++)
        safe += !loses_at_once(prover, position, legal.at[i]);
    return safe < 2;
}

/* Also sees that the judge can give the whole solution within its budget. */
static bool trace_main_line(struct vetting *vetting, int moves)
{
    struct main_line *line = vetting->line;
    struct position position = line->start;
    int forced = 0;
    prover_allow(vetting->prover, vetting->budget);
    for (line->plies.count = 0; position.outcome.ending == ENDING_NONE; line->plies.count++) {
        bool is_solver = line->plies.count % 2 == 0;
        forced += is_solver && moves > 1 && is_forced(vetting->prover, &position);
        cell_t move = is_solver ? step_solve(vetting->prover, &position, moves)
                                : step_reply(vetting->prover, &position, moves--);
        if (move == NO_CELL)
            return false;
        line->plies.at[line->plies.count] = move;
        position_play_legal(&position, move);
    }
    return forced <= MAX_FORCED_MOVES + (vetting->is_solvable ? line->plies.count / 6 : 0);
}

enum result {
    RESULT_WINS,
    RESULT_FAILS,
    RESULT_OPEN,
    RESULT_TOO_DEAR
};

static enum result result_of(struct vetting *vetting, const struct position *position, int moves,
                             cell_t move)
{
    prover_allow(vetting->prover, vetting->budget);
    struct finding finding = step_test(vetting->prover, position, moves, move);
    if (finding.truth != TRUTH_FALSE)
        return finding.truth == TRUTH_TRUE ? RESULT_WINS : RESULT_TOO_DEAR;
    struct position after = step_after(position, move);
    struct try_verdict verdict;
    uint64_t effort = prover_game_of(vetting->prover)->effort;
    miss_weigh(vetting->prover, (struct miss){&after, moves, finding.move},
               vetting->is_solvable ? effort : effort / SAMPLE_THRIFT, &verdict);
    if (verdict.status == TRY_SLOWER)
        return RESULT_WINS;
    return verdict.failing == FAILING_NO_QUICK_WIN ? RESULT_OPEN : RESULT_FAILS;
}

/* A position is dull if most moves win. On an open board, the least natural stands for the rest. */
static bool few_moves_win(struct vetting *vetting, const struct position *position, int moves)
{
    struct cells ranked;
    prover_rank(vetting->prover, position, &ranked);
    if (ranked.count < MIN_CHOICES)
        return false;
    if (!vetting->is_solvable &&
        result_of(vetting, position, moves, ranked.at[ranked.count - 1]) == RESULT_WINS)
        return false;
    int tried = vetting->is_solvable ? ranked.count : MIN(ranked.count, SAMPLED_MOVES);
    int most = MIN(MAX_ANSWERS, tried / 2);
    int wins = 0;
    struct cells *undecided = &vetting->line->undecided;
    undecided->count = 0;
    for (int i = 0; i < tried && wins <= most; i++) {
        enum result result = result_of(vetting, position, moves, ranked.at[i]);
        if (result == RESULT_TOO_DEAR || (result == RESULT_OPEN && vetting->is_solvable))
            return false;
        wins += result == RESULT_WINS;
        if (result == RESULT_OPEN)
            undecided->at[undecided->count++] = ranked.at[i];
    }
    return wins <= most;
}

/* Tests every move as the judge would, and notes what each answer costs. */
static bool find_answers(struct vetting *vetting, const struct position *position, int moves,
                         uint64_t budget, struct answers *answers,
                         uint64_t costs[static MAX_ANSWERS])
{
    struct prover *prover = vetting->prover;
    bool is_first = position->moves.count == vetting->line->start.moves.count;
    struct cells ranked;
    prover_rank(prover, position, &ranked);
    answers->count = 0;
    for (int i = 0; i < ranked.count; i++) {
        uint64_t before = prover_nodes(prover);
        prover_allow(prover, budget);
        enum truth truth = step_test(prover, position, moves, ranked.at[i]).truth;
        if (truth == TRUTH_UNKNOWN || prover_nodes(prover) > vetting->last_node)
            return false;
        if (truth == TRUTH_TRUE) {
            if (answers->count == (is_first ? MAX_FIRST_ANSWERS : MAX_ANSWERS))
                return false;
            costs[answers->count] = prover_nodes(prover) - before;
            answers->at[answers->count++] = ranked.at[i];
        } else if (vetting->is_solvable && !is_first &&
                   result_of(vetting, position, moves, ranked.at[i]) == RESULT_OPEN) {
            return false;
        }
    }
    return true;
}

/* Follows every try from a step, with `budget` nodes left for each. */
static bool vet_step(struct vetting *vetting, const struct position *position, int moves,
                     uint64_t budget, bool is_main)
{
    struct prover *prover = vetting->prover;
    struct answers answers;
    uint64_t costs[MAX_ANSWERS];
    if (++vetting->steps > MAX_STEPS ||
        !find_answers(vetting, position, moves, budget, &answers, costs))
        return false;
    prover_allow(prover, budget);
    if (step_solve(prover, position, moves) == NO_CELL)
        return false;

    int ply = position->moves.count - vetting->line->start.moves.count;
    if (is_main)
        vetting->line->answers[ply / 2] = answers;
    for (int i = 0; i < answers.count && moves > 1; i++) {
        struct position after = step_after(position, answers.at[i]);
        uint64_t before = prover_nodes(prover);
        prover_allow(prover, budget - costs[i]);
        cell_t reply = step_reply(prover, &after, moves);
        if (reply == NO_CELL)
            return false;
        position_play_legal(&after, reply);
        uint64_t left = budget - costs[i] - (prover_nodes(prover) - before);
        if (!vet_step(vetting, &after, moves - 1, left,
                      is_main && answers.at[i] == vetting->line->plies.at[ply]))
            return false;
    }
    return true;
}

static struct vetting vetting_start(struct prover *prover, struct main_line *line)
{
    const struct prover_game *game = prover_game_of(prover);
    return (struct vetting){
        .prover = prover,
        .budget = JUDGE_EFFORTS * game->effort,
        .last_node = prover_nodes(prover) + TOTAL_EFFORTS * game->effort,
        .is_solvable = game->least_reach == REACH_ALL,
        .line = line,
    };
}

bool vetting_trace(struct prover *prover, const struct position *position, int moves,
                   struct main_line *line)
{
    struct vetting vetting = vetting_start(prover, line);
    line->start = *position;
    prover_allow(prover, vetting.budget);
    struct claim quicker = {position_turn(position), moves - 1, REACH_ALL};
    return !is_forced(prover, position) &&
           prover_test(prover, position, quicker).truth == TRUTH_FALSE &&
           trace_main_line(&vetting, moves);
}

bool vetting_passes(struct prover *prover, struct main_line *line)
{
    struct vetting vetting = vetting_start(prover, line);
    int moves = (line->plies.count + 1) / 2;
    return few_moves_win(&vetting, &line->start, moves) &&
           vet_step(&vetting, &line->start, moves, vetting.budget, true);
}
