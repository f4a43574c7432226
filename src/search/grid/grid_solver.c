#include "search/grid/grid_solver.h"

#include "base/rng.h"

enum {
    CERTAINTY = 1 << MAX_CONNECT
};

/* What the side to move is trying for. */
enum aim {
    AIM_DRAW,
    AIM_WIN
};

/* A run's weight is the chance that it is filled if a coin toss decides each empty cell. */
struct weighing {
    uint64_t cells;
    int total;                     /* the weight of the runs of the side that needs a win */
    int attack[SOLVER_CELLS];      /* of those of them that pass through a cell */
    int defence[SOLVER_CELLS];     /* the same for the other side */
    uint64_t common[SOLVER_CELLS]; /* the cells that every run through this one has */
};

static uint64_t bit_of(int index)
{
    return (uint64_t)1 << index;
}

/* The cell's bit, which it is given on first use, or 0 when there are no more. */
static uint64_t claim_bit(struct solver *solver, cell_t cell)
{
    int index = 0;
    while (index < solver->cell_count && solver->cells[index] != cell)
        index++;
    if (index == SOLVER_CELLS)
        return 0;
    solver->cells[index] = cell;
    solver->cell_count = MAX(solver->cell_count, index + 1);
    return bit_of(index);
}

/* Adds the run of K cells from `first`, unless the other side is in it. False if out of room. */
static bool add_run(struct solver *solver, const struct position *position, enum mark side,
                    int first, int step)
{
    const uint8_t *marks = position->state.grid.at;
    for (int i = 0; i < position->mode.connect; i++)
        if (marks[first + i * step] == mark_other(side))
            return true;
    struct race *race = &solver->races[0];
    struct runs *runs = side == position_turn(position) ? &race->own : &race->other;
    if (runs->count == SOLVER_RUNS)
        return false;
    uint64_t gaps = 0;
    for (int i = 0; i < position->mode.connect; i++) {
        if (marks[first + i * step] == side)
            continue;
        uint64_t bit = claim_bit(solver, (cell_t)(first + i * step));
        if (!bit)
            return false;
        gaps |= bit;
    }
    runs->gaps[runs->count] = gaps;
    runs->lacks[runs->count++] = (uint8_t)__builtin_popcountll(gaps);
    return true;
}

bool solver_load(struct solver *solver, const struct position *position)
{
    struct mode mode = position->mode;
    solver->cell_count = solver->races[0].own.count = solver->races[0].other.count = 0;
    for (int cell = 0; cell < mode.width * mode.height; cell++) {
        for (int way = 0; way < FLAT_STEPS; way++) {
            int column = cell % mode.width + (mode.connect - 1) * grid_steps[way].column;
            int row = cell / mode.width + (mode.connect - 1) * grid_steps[way].row;
            if (column < 0 || column >= mode.width || row < 0 || row >= mode.height)
                continue;
            int step = grid_steps[way].row * mode.width + grid_steps[way].column;
            if (!add_run(solver, position, MARK_X, cell, step) ||
                !add_run(solver, position, MARK_O, cell, step))
                return false;
        }
    }
    return true;
}

/* The cells that would fill a run. */
static uint64_t winning_cells(const struct runs *runs)
{
    uint64_t cells = 0;
    for (int i = 0; i < runs->count; i++)
        cells |= runs->lacks[i] == 1 ? runs->gaps[i] : 0;
    return cells;
}

static uint64_t key_of(const struct runs *runs, uint64_t salt)
{
    salt = rng_next(&(struct rng){salt});
    uint64_t key = salt;
    for (int i = 0; i < runs->count; i++)
        key += rng_next(&(struct rng){runs->gaps[i] ^ salt});
    return key;
}

static void play(const struct race *race, uint64_t move, struct race *next)
{
    next->other.count = race->own.count;
    for (int i = 0; i < race->own.count; i++) {
        next->other.gaps[i] = race->own.gaps[i] & ~move;
        next->other.lacks[i] = race->own.lacks[i] - ((race->own.gaps[i] & move) != 0);
    }
    int count = 0;
    for (int i = 0; i < race->other.count; i++) {
        next->own.gaps[count] = race->other.gaps[i];
        next->own.lacks[count] = race->other.lacks[i];
        count += !(race->other.gaps[i] & move);
    }
    next->own.count = count;
}

/* Returns the weight of all the runs. */
static int weigh(const struct runs *runs, struct weighing *weighing,
                 int weights[static SOLVER_CELLS])
{
    int total = 0;
    for (int i = 0; i < runs->count; i++) {
        int weight = CERTAINTY >> runs->lacks[i];
        total += weight;
        weighing->cells |= runs->gaps[i];
        for (uint64_t gaps = runs->gaps[i]; gaps; gaps &= gaps - 1) {
            weights[__builtin_ctzll(gaps)] += weight;
            weighing->common[__builtin_ctzll(gaps)] &= runs->gaps[i];
        }
    }
    return total;
}

static void weigh_cells(const struct race *race, enum aim aim, struct weighing *weighing)
{
    *weighing = (struct weighing){0};
    for (int i = 0; i < SOLVER_CELLS; i++)
        weighing->common[i] = ~bit_of(i);
    weighing->total = weigh(aim == AIM_WIN ? &race->own : &race->other, weighing, weighing->attack);
    weigh(aim == AIM_WIN ? &race->other : &race->own, weighing, weighing->defence);
}

/*
 * The moves worth trying. A cell is no better than another that lies in all of its runs. And by the
 * Erdős-Selfridge theorem, a defender who is to move can block every run if their weights add up
 * to less than CERTAINTY.
 */
static uint64_t useful_moves(const struct weighing *weighing, enum aim aim)
{
    uint64_t moves = weighing->cells;
    for (uint64_t cells = moves; cells; cells &= cells - 1) {
        int cell = __builtin_ctzll(cells);
        bool is_hopeless = aim == AIM_WIN && weighing->total + weighing->attack[cell] < CERTAINTY;
        if (is_hopeless || (weighing->common[cell] & moves))
            moves &= ~bit_of(cell);
    }
    return moves;
}

static uint64_t heaviest(const struct weighing *weighing, uint64_t moves)
{
    int most = -1;
    uint64_t best = 0;
    for (; moves; moves &= moves - 1) {
        int cell = __builtin_ctzll(moves);
        int weight = 3 * weighing->attack[cell] + 2 * weighing->defence[cell];
        best = weight > most ? bit_of(cell) : best;
        most = MAX(most, weight);
    }
    return best;
}

static bool achieves(struct solver *solver, struct race *race, enum aim aim, struct budget *budget);

static bool move_achieves(struct solver *solver, struct race *race, uint64_t move, enum aim aim,
                          struct budget *budget)
{
    play(race, move, race + 1);
    return !achieves(solver, race + 1, aim == AIM_WIN ? AIM_DRAW : AIM_WIN, budget);
}

static bool any_move_achieves(struct solver *solver, struct race *race, enum aim aim,
                              struct budget *budget)
{
    struct weighing weighing;
    weigh_cells(race, aim, &weighing);
    if (aim == AIM_DRAW && weighing.total < CERTAINTY)
        return true;
    for (uint64_t moves = useful_moves(&weighing, aim); moves && !budget->spent;) {
        uint64_t move = heaviest(&weighing, moves);
        if (move_achieves(solver, race, move, aim, budget))
            return true;
        moves &= ~move;
    }
    return false;
}

/* Whether the side to move gets at least its aim. Meaningless once the budget is spent. */
static bool achieves(struct solver *solver, struct race *race, enum aim aim, struct budget *budget)
{
    if (budget_spend(budget) || winning_cells(&race->own))
        return true;
    uint64_t blocks = winning_cells(&race->other);
    if (blocks)
        return !(blocks & (blocks - 1)) && move_achieves(solver, race, blocks, aim, budget);

    uint64_t key = key_of(&race->own, aim) + key_of(&race->other, 2 + aim);
    uint64_t *known = &solver->known[(key >> 1) % SOLVER_KEYS];
    if ((*known | 1) == (key | 1))
        return *known & 1;
    bool answer = any_move_achieves(solver, race, aim, budget);
    if (!budget->spent)
        *known = (key & ~(uint64_t)1) | answer;
    return answer;
}

/* Adds the moves that achieve the aim, and returns whether it found one. */
static bool collect(struct solver *solver, enum aim aim, struct budget *budget,
                    struct cell_set *moves)
{
    struct race *race = &solver->races[0];
    struct weighing weighing;
    weigh_cells(race, aim, &weighing);
    uint64_t wins = winning_cells(&race->own);
    bool found = false;
    for (uint64_t left = wins ? wins : weighing.cells; left;) {
        uint64_t move = heaviest(&weighing, left);
        left &= ~move;
        if ((wins || move_achieves(solver, race, move, aim, budget)) && !budget->spent) {
            set_add(moves, solver->cells[__builtin_ctzll(move)]);
            found = true;
        }
    }
    return found;
}

struct solution solver_solve(struct solver *solver, const struct position *position,
                             struct budget *budget)
{
    struct solution solution = {.proven = PROOF_NONE};
    if (collect(solver, AIM_WIN, budget, &solution.moves)) {
        solution.proven = PROOF_WIN;
    } else if (collect(solver, AIM_DRAW, budget, &solution.moves)) {
        solution.proven = PROOF_DRAW;
    } else if (!budget->spent) {
        solution.proven = solver->cell_count == 0 ? PROOF_DRAW : PROOF_LOSS;
        for (int cell = 0; cell < mode_cell_count(position->mode); cell++)
            if (position->state.grid.at[cell] == MARK_NONE)
                set_add(&solution.moves, (cell_t)cell);
    }
    return solution;
}
