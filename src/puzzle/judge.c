#include "puzzle/judge.h"

#include <assert.h>

#include "puzzle/miss.h"
#include "puzzle/steps.h"

enum {
    TRACE_EFFORTS = 10 /* what a refutation may cost, as a multiple of the game's effort */
};

/* A try, as far as it has been followed. */
struct walk {
    struct prover *prover;
    struct position position;
    enum mark solver;
    int moves;              /* that the solver has left, with its last one until that is answered */
    struct finding finding; /* whether its last move kept the quickest win */
};

const char *try_status_name(enum try_status status)
{
    static const char *const names[] = {"continue", "solved", "slower", "failed"};
    return names[status];
}

const char *failing_name(enum failing failing)
{
    static const char *const names[] = {NULL, "loses", "draws", "no_quick_win"};
    return names[failing];
}

static void walk_start(struct walk *walk, const struct puzzle *puzzle)
{
    walk->prover = prover_create(puzzle->mode, puzzle->first);
    puzzle_position(puzzle, &walk->position);
    walk->solver = position_turn(&walk->position);
    walk->moves = (puzzle->plies + 1) / 2;
    walk->finding = (struct finding){TRUTH_TRUE, NO_CELL};
}

static bool is_solvers_turn(const struct walk *walk)
{
    return position_turn(&walk->position) == walk->solver;
}

/* The solution's next move, for either side. */
static cell_t next_move(struct walk *walk)
{
    cell_t move = is_solvers_turn(walk) ? step_solve(walk->prover, &walk->position, walk->moves)
                                        : step_reply(walk->prover, &walk->position, walk->moves);
    assert(move != NO_CELL);
    return move;
}

static void advance(struct walk *walk, cell_t move)
{
    walk->moves -= !is_solvers_turn(walk);
    position_play_legal(&walk->position, move);
}

static enum error check_sound(const struct walk *walk)
{
    if (walk->finding.truth == TRUTH_TRUE)
        return OK;
    char name[CELL_NAME_SIZE];
    const struct cells *moves = &walk->position.moves;
    mode_cell_name(walk->position.mode, moves->at[moves->count - 1], name);
    return FAIL_BECAUSE(ERR_BAD_REQUEST, "try_over",
                        "The try ended with %s, which misses the quickest win.", name);
}

/* Another reply could be weaker, and could lead where proofs take too long. */
static enum error check_reply(struct walk *walk, cell_t move)
{
    TRY(check_sound(walk));
    cell_t reply = next_move(walk);
    if (move == reply)
        return OK;
    char given[CELL_NAME_SIZE];
    char expected[CELL_NAME_SIZE];
    mode_cell_name(walk->position.mode, move, given);
    mode_cell_name(walk->position.mode, reply, expected);
    return FAIL_BECAUSE(ERR_BAD_REQUEST, "wrong_reply", "The site's reply is %s, not %s.", expected,
                        given);
}

static enum error follow(struct walk *walk, const struct position *played)
{
    for (int ply = walk->position.moves.count; ply < played->moves.count; ply++) {
        cell_t move = played->moves.at[ply];
        if (is_solvers_turn(walk))
            walk->finding = step_test(walk->prover, &walk->position, walk->moves, move);
        else
            TRY(check_reply(walk, move));
        advance(walk, move);
    }
    return OK;
}

static void give_verdict(struct walk *walk, bool has_moved, struct try_verdict *verdict)
{
    if (walk->finding.truth != TRUTH_TRUE) {
        struct miss miss = {&walk->position, walk->moves, walk->finding.move};
        miss_judge(walk->prover, miss, TRACE_EFFORTS * prover_game_of(walk->prover)->effort,
                   verdict);
    } else if (walk->position.outcome.ending != ENDING_NONE) {
        *verdict = (struct try_verdict){.status = TRY_SOLVED, .plies = 1, .reply = NO_CELL};
    } else if (is_solvers_turn(walk)) {
        int plies = has_moved ? 2 * walk->moves + 1 : 0;
        *verdict = (struct try_verdict){.status = TRY_CONTINUE, .plies = plies, .reply = NO_CELL};
    } else {
        *verdict = (struct try_verdict){
            .status = TRY_CONTINUE, .plies = 2 * walk->moves - 1, .reply = next_move(walk)};
    }
}

enum error judge_try(const struct puzzle *puzzle, const struct position *played,
                     struct try_verdict *verdict)
{
    struct walk walk;
    walk_start(&walk, puzzle);
    bool has_moved = played->moves.count > walk.position.moves.count;
    enum error error = follow(&walk, played);
    if (error == OK)
        give_verdict(&walk, has_moved, verdict);
    prover_destroy(walk.prover);
    return error;
}

enum error judge_solution(const struct puzzle *puzzle, const struct position *played,
                          struct cells *line)
{
    struct walk walk;
    walk_start(&walk, puzzle);
    enum error error = follow(&walk, played);
    if (error == OK)
        error = check_sound(&walk);
    line->count = 0;
    while (error == OK && walk.position.outcome.ending == ENDING_NONE) {
        cell_t move = next_move(&walk);
        line->at[line->count++] = move;
        advance(&walk, move);
    }
    prover_destroy(walk.prover);
    return error;
}
