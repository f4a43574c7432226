#include "search/grid/endgame.h"

#include "base/rng.h"
#include "search/grid/threats.h"

enum {
    ENDGAME_CELLS = 25, /* with more empty cells than this it seldom finishes */
    TIE_BREAKS = 8,
};

/* One call of endgame_solve. */
struct attempt {
    struct endgame *endgame;
    struct field *field;
    struct budget *budget;
    uint64_t seed;
};

/* Whether `side` has room for a line anywhere. */
static bool can_still_win(const struct field *field, enum mark side)
{
    uint32_t shapes = 0;
    for (int cell = 0; cell < field->cell_count; cell++)
        shapes |= field->spots[cell].shapes;
    return (shapes >> (side * DIRECTIONS * SHAPE_BITS)) % PACKED_SHAPES != 0;
}

static int promise_of(const struct attempt *attempt, cell_t cell)
{
    int promise = 0;
    for (enum mark side = MARK_X; side <= MARK_O; side++)
        for (int way = 0; way < DIRECTIONS; way++)
            promise += (int)field_shape(attempt->field, side, cell, way) % SHAPE_FOUL;
    return promise * TIE_BREAKS + (int)rng_below(&(struct rng){attempt->seed + cell}, TIE_BREAKS);
}

/* The legal moves that do not lose at once, the most promising first. */
static void list_moves(const struct attempt *attempt, struct cells *moves)
{
    const struct field *field = attempt->field;
    if (field_threats(field, mark_other(field->turn), THREAT_FIVE)) {
        field_blocks(field, moves);
        return;
    }
    struct cell_set sound = threats_sound_moves(field);
    set_list(&sound, moves);
    int promises[MAX_CELLS];
    int count = 0;
    for (int i = 0; i < moves->count; i++) {
        cell_t cell = moves->at[i];
        if (!field_allows(field, field->turn, cell))
            continue;
        int promise = promise_of(attempt, cell);
        int at = count++;
        for (; at > 0 && promises[at - 1] < promise; at--) {
            promises[at] = promises[at - 1];
            moves->at[at] = moves->at[at - 1];
        }
        promises[at] = promise;
        moves->at[at] = cell;
    }
    moves->count = count;
}

static bool achieves(const struct attempt *attempt, bool needs_win);

/* A move that wins, or that at least draws, as asked. NO_CELL if there is none. */
static cell_t find_move(const struct attempt *attempt, bool needs_win)
{
    struct cells moves;
    list_moves(attempt, &moves);
    for (int i = 0; i < moves.count && !attempt->budget->spent; i++) {
        field_play(attempt->field, moves.at[i]);
        bool is_refuted = achieves(attempt, !needs_win);
        field_undo(attempt->field);
        if (!is_refuted)
            return moves.at[i];
    }
    return NO_CELL;
}

/* Whether the side to move gets a win, or at least a draw. Meaningless once the budget is spent. */
static bool achieves(const struct attempt *attempt, bool needs_win)
{
    const struct field *field = attempt->field;
    if (budget_spend(attempt->budget) || threats_plain_win(field).plies > 0)
        return true;
    enum mark attacker = needs_win ? field->turn : mark_other(field->turn);
    if (field_is_drawn(field) || !can_still_win(field, attacker))
        return !needs_win;

    uint64_t key = field_frame(field)->key ^ (uint64_t)needs_win << 1;
    uint64_t *known = &attempt->endgame->known[(key >> 1) % ENDGAME_KEYS];
    if ((*known | 1) == (key | 1))
        return *known & 1;
    bool answer = find_move(attempt, needs_win) != NO_CELL;
    if (!attempt->budget->spent)
        *known = (key & ~(uint64_t)1) | answer;
    return answer;
}

struct proven_move endgame_solve(struct endgame *endgame, struct field *field, uint64_t seed,
                                 struct budget *budget)
{
    const struct proven_move unknown = {PROOF_NONE, NO_CELL};
    struct forced_win win = threats_plain_win(field);
    if (win.plies > 0)
        return (struct proven_move){PROOF_WIN, win.move};
    if (field->cell_count - field->ply > ENDGAME_CELLS &&
        (can_still_win(field, MARK_X) || can_still_win(field, MARK_O)))
        return unknown;

    const struct attempt attempt = {endgame, field, budget, seed};
    struct proven_move found = {PROOF_WIN, find_move(&attempt, true)};
    if (found.move == NO_CELL)
        found = (struct proven_move){PROOF_DRAW, find_move(&attempt, false)};
    if (found.move == NO_CELL) {
        struct cells moves;
        list_moves(&attempt, &moves);
        found.proven = PROOF_LOSS;
        found.move = moves.count > 0 ? moves.at[0] : threats_last_resort(field);
    }
    return budget->spent ? unknown : found;
}
