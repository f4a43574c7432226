#include "puzzle_check.h"

#include "naive_solver.h"
#include "puzzle/steps.h"

static enum check outcome_of(const struct naive_solver *naive, bool is_right)
{
    if (naive->nodes_left < 0)
        return CHECK_TOO_DEEP;
    return is_right ? CHECK_PASSED : CHECK_FAILED;
}

/* A quick win where one is easy to find, as that leaves the fewest defences to try. */
static cell_t advise(void *prover, const struct position *position, int moves)
{
    const struct prover_game *game = prover_game_of(prover);
    struct claim win = {position_turn(position), moves, REACH_ALL};
    for (win.reach = game->least_reach; win.reach <= REACH_ALL; win.reach++) {
        prover_allow(prover, game->effort);
        for (win.moves = 1; win.moves <= moves; win.moves++) {
            struct finding finding = prover_test(prover, position, win);
            if (finding.truth == TRUTH_TRUE)
                return finding.move;
        }
    }
    prover_allow(prover, PROVER_UNLIMITED);
    return prover_test(prover, position, (struct claim){win.side, moves, REACH_ALL}).move;
}

static enum check check_advised(const struct position *position, enum mark side, int moves,
                                int64_t nodes)
{
    struct prover *prover = prover_create(position->mode, position->first);
    struct naive_solver naive = {.nodes_left = nodes, .adviser = advise, .context = prover};
    bool wins = naive_wins(&naive, position, side, moves);
    prover_destroy(prover);
    return outcome_of(&naive, wins);
}

enum check check_win(const struct puzzle *puzzle, int64_t nodes)
{
    struct position position;
    puzzle_position(puzzle, &position);
    return check_advised(&position, position_turn(&position), (puzzle->plies + 1) / 2, nodes);
}

enum check check_length(const struct puzzle *puzzle, int64_t nodes)
{
    struct position position;
    puzzle_position(puzzle, &position);
    struct naive_solver naive = {.nodes_left = nodes};
    bool is_quicker = naive_wins(&naive, &position, position_turn(&position), puzzle->plies / 2);
    return outcome_of(&naive, !is_quicker);
}

struct position check_position(const struct puzzle *puzzle, int moves)
{
    struct position position;
    puzzle_position(puzzle, &position);
    struct cells solution;
    judge_solution(puzzle, &position, &solution);
    for (int ply = 0; ply < solution.count - (2 * moves - 1); ply++)
        position_play_legal(&position, solution.at[ply]);
    return position;
}

static bool is_well_answered(const struct puzzle *puzzle, struct naive_solver *naive,
                             struct position played, int moves)
{
    enum mark solver = mark_other(position_turn(&played));
    struct try_verdict verdict;
    if (judge_try(puzzle, &played, &verdict) != OK)
        return false;
    if (moves == 1)
        return verdict.status == TRY_SOLVED;
    return verdict.status == TRY_CONTINUE && position_play(&played, verdict.reply) == OK &&
           !naive_wins(naive, &played, solver, moves - 2);
}

/* For a miss it asks only the judge's first question, as a whole verdict on each takes too long. */
enum check check_step(const struct puzzle *puzzle, int moves, int64_t nodes)
{
    struct position position = check_position(puzzle, moves);
    struct prover *prover = prover_create(puzzle->mode, puzzle->first);
    struct naive_solver naive = {.nodes_left = nodes};
    struct cells legal;
    position_legal_moves(&position, &legal);
    bool is_right = true;
    int answers = 0;
    for (int i = 0; i < legal.count && is_right && naive.nodes_left >= 0; i++) {
        struct position played = step_after(&position, legal.at[i]);
        bool wins = naive_wins(&naive, &played, position_turn(&position), moves - 1);
        answers += wins;
        is_right = wins ? is_well_answered(puzzle, &naive, played, moves)
                        : step_test(prover, &position, moves, legal.at[i]).truth == TRUTH_FALSE;
    }
    prover_destroy(prover);
    return outcome_of(&naive, is_right && answers > 0);
}

static bool is_refutation(struct position position, const struct try_verdict *verdict)
{
    enum mark opponent = position_turn(&position);
    const struct cells *line = &verdict->refutation;
    for (int i = 0; i < line->count; i++)
        if (position_play(&position, line->at[i]) != OK)
            return false;
    if (verdict->failing == FAILING_LOSES)
        return position.outcome.winner == opponent && line->count < verdict->plies;
    if (verdict->failing == FAILING_DRAWS)
        return position.outcome.ending != ENDING_NONE && position.outcome.winner == MARK_NONE;
    return line->count > 0 && position.outcome.winner != mark_other(opponent);
}

enum check check_miss(const struct position *played, const struct try_verdict *verdict,
                      int64_t nodes)
{
    enum mark opponent = position_turn(played);
    enum mark solver = mark_other(opponent);
    if (verdict->status == TRY_SLOWER)
        return check_advised(played, solver, verdict->plies / 2, nodes);
    if (verdict->status != TRY_FAILED || !is_refutation(*played, verdict))
        return CHECK_FAILED;
    if (verdict->failing == FAILING_LOSES)
        return check_advised(played, opponent, verdict->plies / 2, nodes);

    struct naive_solver naive = {.nodes_left = nodes};
    if (verdict->failing == FAILING_DRAWS)
        return outcome_of(&naive, !naive_wins(&naive, played, solver, MAX_CELLS) &&
                                      !naive_wins(&naive, played, opponent, MAX_CELLS));
    struct position refuted = step_after(played, verdict->refutation.at[0]);
    return outcome_of(&naive, !naive_wins(&naive, &refuted, solver, verdict->plies / 2));
}
