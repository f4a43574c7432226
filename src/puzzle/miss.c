#include "puzzle/miss.h"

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

static struct probes start_probes(struct prover *prover, struct miss miss, uint64_t nodes)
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
                .nodes_left = nodes / (REACH_ALL + 1 - game->least_reach),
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

/* Returns whether the line can go on: a search whose nodes ran out gives no move. */
static bool extend(struct position *position, struct cells *line, cell_t move)
{
    if (move == NO_CELL)
        return false;
    position_play_legal(position, move);
    line->at[line->count++] = move;
    return position->outcome.ending == ENDING_NONE;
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
    for (int most_moves = win.moves; most_moves > 0; most_moves--) {
        struct finding finding = {TRUTH_FALSE, NO_CELL};
        for (win.moves = 0; finding.truth == TRUTH_FALSE && win.moves < most_moves;) {
            win.moves++;
            finding = prover_test(prover, &position, win);
        }
        if (finding.truth != TRUTH_TRUE || !extend(&position, line, finding.move))
            return;
        cell_t defence = NO_CELL;
        for (win.moves -= 2; defence == NO_CELL; win.moves--)
            defence = step_hold(prover, &position, win);
        extend(&position, line, defence);
    }
}

static void trace_draw(struct prover *prover, struct position position, struct cells *line)
{
    for (bool goes_on = position.outcome.ending == ENDING_NONE; goes_on;) {
        enum mark other = mark_other(position_turn(&position));
        struct claim win = {other, prover_room(prover, &position, other), REACH_ALL};
        cell_t move = prover_test(prover, &position, win).move;
        goes_on =
            extend(&position, line, move != NO_CELL ? move : step_hold(prover, &position, win));
    }
}

/* The most natural defence if it is proved soon, or else the search's own. NO_CELL if neither is.
 */
static cell_t find_defence(struct prover *prover, const struct position *position, struct claim win)
{
    uint64_t nodes = prover_game_of(prover)->effort / SHOWN_PLIES;
    prover_allow(prover, nodes);
    cell_t defence = step_hold(prover, position, win);
    prover_allow(prover, nodes);
    return defence != NO_CELL ? defence : prover_test(prover, position, win).move;
}

/* The solver's most natural tries, each with a defence that is proved. */
static void trace_defence(struct prover *prover, struct position position,
                          const struct probe *solver, struct cells *line)
{
    struct claim win = solver->claim;
    cell_t defence = solver->defence == NO_CELL ? step_hold(prover, &position, win)
                                                : find_defence(prover, &position, win);
    bool goes_on = extend(&position, line, defence != NO_CELL ? defence : solver->defence);

    while (goes_on && line->count < SHOWN_PLIES && --win.moves > 0) {
        cell_t attack = most_natural(prover, &position);
        struct position after = step_after(&position, attack);
        defence = after.outcome.ending == ENDING_NONE ? find_defence(prover, &after, win) : NO_CELL;
        if (defence == NO_CELL)
            return;
        extend(&position, line, attack);
        goes_on = extend(&position, line, defence);
    }
}

/* Fills in all but the refutation, and returns the probe whose claim the verdict states. */
static struct probe weigh(struct prover *prover, struct miss miss, uint64_t nodes,
                          struct try_verdict *verdict)
{
    *verdict =
        (struct try_verdict){.status = TRY_FAILED, .failing = FAILING_DRAWS, .reply = NO_CELL};
    if (miss.after->outcome.ending != ENDING_NONE)
        return (struct probe){0};

    struct probes probes = start_probes(prover, miss, nodes);
    const struct probe *opponent = &probes.at[probes.count - 2];
    const struct probe *solver = &probes.at[probes.count - 1];
    struct claim win;
    bool is_decided = find_win(prover, miss.after, &probes, &win);
    prover_allow(prover, PROVER_UNLIMITED);

    if (is_decided) {
        bool is_slower = win.side == solver->claim.side;
        verdict->status = is_slower ? TRY_SLOWER : TRY_FAILED;
        verdict->failing = is_slower ? FAILING_NONE : FAILING_LOSES;
        verdict->plies = 2 * win.moves + is_slower;
        return (struct probe){.claim = win};
    }
    if (!is_complete(opponent) || !is_complete(solver)) {
        verdict->failing = FAILING_NO_QUICK_WIN;
        verdict->plies = 2 * solver->claim.moves + 1;
    }
    return *solver;
}

void miss_weigh(struct prover *prover, struct miss miss, uint64_t nodes,
                struct try_verdict *verdict)
{
    weigh(prover, miss, nodes, verdict);
}

void miss_judge(struct prover *prover, struct miss miss, uint64_t trace_nodes,
                struct try_verdict *verdict)
{
    struct probe proved = weigh(prover, miss, prover_game_of(prover)->effort, verdict);
    prover_allow(prover, trace_nodes);
    if (verdict->failing == FAILING_LOSES)
        trace_loss(prover, *miss.after, proved.claim, &verdict->refutation);
    else if (verdict->failing == FAILING_DRAWS)
        trace_draw(prover, *miss.after, &verdict->refutation);
    else if (verdict->failing == FAILING_NO_QUICK_WIN)
        trace_defence(prover, *miss.after, &proved, &verdict->refutation);
    prover_allow(prover, PROVER_UNLIMITED);
}
