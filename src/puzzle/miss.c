#include "puzzle/miss.h"

#include <assert.h>

#include "puzzle/steps.h"

enum {
    MAX_NARROW_MOVES = 20, /* for a search that cannot prove a draw however far it goes */
    SHOWN_PLIES = 5,       /* of a refutation that does not end the game */
};

/* A search for one side's win, which is made one move longer at a time. */
struct probe {
    struct claim claim; /* the longest that was false */
    int most_moves;
    uint64_t nodes_left;
    cell_t defence; /* against that claim, if the solver makes it */
};

struct probes {
    int count;
    struct probe at[2 * (REACH_ALL + 1)]; /* the last two have every reach: opponent, then solver */
};

static struct probes start_probes(struct prover *prover, struct miss miss)
{
    const struct prover_game *game = prover_game_of(prover);
    enum mark opponent = position_turn(miss.after);
    struct probes probes = {0};
    for (enum reach reach = game->least_reach; reach <= REACH_ALL; reach++) {
        struct claim claims[] = {{opponent, 0, reach},
                                 {mark_other(opponent), miss.moves - 1, reach}};
        for (size_t i = 0; i < COUNT_OF(claims); i++) {
            int room = prover_room(prover, miss.after, claims[i].side);
            probes.at[probes.count++] = (struct probe){
                .claim = claims[i],
                .most_moves = reach == REACH_ALL ? room : MIN(room, MAX_NARROW_MOVES),
                .nodes_left = game->effort / (REACH_ALL + 1 - game->least_reach),
                .defence = miss.defence,
            };
        }
    }
    return probes;
}

static bool is_complete(const struct probe *probe)
{
    return probe->claim.moves >= probe->most_moves;
}

/* The one that has searched least, so that a cheap win does not wait for a dear search. */
static struct probe *next_probe(struct probes *probes)
{
    struct probe *next = NULL;
    for (int i = 0; i < probes->count; i++) {
        struct probe *probe = &probes->at[i];
        if (!is_complete(probe) && probe->nodes_left > (next ? next->nodes_left : 0))
            next = probe;
    }
    return next;
}

/* Returns whether either side was found to win, and how. */
static bool find_win(struct prover *prover, const struct position *position, struct probes *probes,
                     struct claim *win)
{
    for (struct probe *probe; (probe = next_probe(probes));) {
        *win = probe->claim;
        win->moves++;
        uint64_t before = prover_nodes(prover);
        prover_allow(prover, probe->nodes_left);
        struct finding finding = prover_test(prover, position, *win);
        if (finding.truth == TRUTH_TRUE)
            return true;
        probe->nodes_left -= prover_nodes(prover) - before;
        if (finding.truth == TRUTH_FALSE) {
            probe->claim = *win;
            probe->defence = finding.move;
        }
    }
    return false;
}

static void extend(struct position *position, struct cells *line, cell_t move)
{
    assert(move != NO_CELL);
    position_play_legal(position, move);
    line->at[line->count++] = move;
}

static cell_t most_natural(struct prover *prover, const struct position *position)
{
    struct cells ranked;
    prover_rank(prover, position, &ranked);
    return ranked.at[0];
}

/* The winner is to move. The loser lasts as long as it can within the claim's reach. */
static void trace_loss(struct prover *prover, struct position position, struct claim win,
                       struct cells *line)
{
    for (;;) {
        struct finding finding = {TRUTH_FALSE, NO_CELL};
        for (win.moves = 0; finding.truth != TRUTH_TRUE;) {
            win.moves++;
            finding = prover_test(prover, &position, win);
        }
        extend(&position, line, finding.move);
        if (position.outcome.ending != ENDING_NONE)
            return;
        cell_t defence = NO_CELL;
        for (win.moves -= 2; defence == NO_CELL; win.moves--)
            defence = step_hold(prover, &position, win);
        extend(&position, line, defence);
    }
}

static void trace_draw(struct prover *prover, struct position position, struct cells *line)
{
    while (position.outcome.ending == ENDING_NONE) {
        enum mark other = mark_other(position_turn(&position));
        struct claim win = {other, prover_room(prover, &position, other), REACH_ALL};
        cell_t move = prover_test(prover, &position, win).move;
        extend(&position, line, move != NO_CELL ? move : step_hold(prover, &position, win));
    }
}

/* The solver's most natural tries, each with a defence that is proved, while the nodes last. */
static void trace_defence(struct prover *prover, struct position position,
                          const struct probe *solver, struct cells *line)
{
    struct claim win = solver->claim;
    if (solver->defence != NO_CELL)
        prover_allow(prover, prover_game_of(prover)->effort / 2);
    cell_t defence = step_hold(prover, &position, win);
    extend(&position, line, defence != NO_CELL ? defence : solver->defence);

    while (line->count < SHOWN_PLIES && --win.moves > 0 && position.outcome.ending == ENDING_NONE) {
        cell_t attack = most_natural(prover, &position);
        struct position after = step_after(&position, attack);
        defence = after.outcome.ending == ENDING_NONE ? step_hold(prover, &after, win) : NO_CELL;
        if (defence == NO_CELL)
            return;
        extend(&position, line, attack);
        extend(&position, line, defence);
    }
}

void miss_judge(struct prover *prover, struct miss miss, struct try_verdict *verdict)
{
    *verdict =
        (struct try_verdict){.status = TRY_FAILED, .failing = FAILING_DRAWS, .reply = NO_CELL};
    if (miss.after->outcome.ending != ENDING_NONE)
        return;

    struct probes probes = start_probes(prover, miss);
    const struct probe *opponent = &probes.at[probes.count - 2];
    const struct probe *solver = &probes.at[probes.count - 1];
    struct claim win;
    bool is_decided = find_win(prover, miss.after, &probes, &win);
    prover_allow(prover, PROVER_UNLIMITED);

    if (is_decided && win.side == solver->claim.side) {
        verdict->status = TRY_SLOWER;
        verdict->failing = FAILING_NONE;
        verdict->plies = 2 * win.moves + 1;
    } else if (is_decided) {
        verdict->failing = FAILING_LOSES;
        verdict->plies = 2 * win.moves;
        trace_loss(prover, *miss.after, win, &verdict->refutation);
    } else if (is_complete(opponent) && is_complete(solver)) {
        trace_draw(prover, *miss.after, &verdict->refutation);
    } else {
        verdict->failing = FAILING_NO_QUICK_WIN;
        verdict->plies = 2 * solver->claim.moves + 1;
        trace_defence(prover, *miss.after, solver, &verdict->refutation);
        prover_allow(prover, PROVER_UNLIMITED);
    }
}
