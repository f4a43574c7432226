#include "review/reviewer.h"

#include <assert.h>
#include <math.h>
#include <string.h>

#include "base/text.h"

/*
 * Every position gets a glance. One where the glance suggests a fault gets a second look, so that
 * no move is blamed on a glance alone.
 */
enum {
    SECOND_LOOK_GLANCES = 4,
    STEP_GLANCES = 12,
    USUAL_MOVES = 50, /* a longer game shares out the nodes of this many */
    DOUBT = MISTAKE_DROP / 2,
};

/* The nodes of a glance, by family: each takes about as long. */
static uint64_t glance_nodes(const struct position *game)
{
    static const struct {
        const char *family;
        uint64_t nodes;
    } glances[] = {{"ultimate", 45000}, {"gravity", 100000}, {"qubic", 50000}};

    uint64_t nodes = mode_is_five_in_a_row(game->mode) ? 12000 : 18000; /* a larger network */
    for (size_t i = 0; i < COUNT_OF(glances); i++) {
        if (text_equal(glances[i].family, mode_family(game->mode)))
            nodes = glances[i].nodes;
    }
    return nodes * USUAL_MOVES / (uint64_t)MAX(USUAL_MOVES, game->moves.count);
}

/* The searches of one step, which share their tables. */
struct work {
    struct searcher *searcher;
    uint64_t glance; /* in nodes */
    uint64_t spent;
};

static struct position position_before(const struct review *review, int ply)
{
    struct position position = review->game;
    position_rewind(&position, ply);
    return position;
}

static struct finding finding_at_end(const struct position *position)
{
    enum mark winner = position->outcome.winner;
    enum proof proven = winner == position_turn(position) ? PROOF_WIN : PROOF_LOSS;
    if (winner == MARK_NONE)
        proven = PROOF_DRAW;
    return (struct finding){.worth = {(int)proof_value(proven) * VALUE_WON, proven}};
}

static struct finding look(struct work *work, const struct position *position, uint64_t nodes)
{
    if (position->outcome.ending != ENDING_NONE)
        return finding_at_end(position);

    struct analysis analysis;
    const struct search_limits limits = {.nodes = MAX(nodes, 1), .is_steady = true};
    search_analyse(work->searcher, position, &limits, &analysis);
    work->spent += analysis.nodes;

    long most = analysis.proven ? VALUE_WON : VALUE_WON - 1;
    struct finding finding = {
        .worth = {(int)MAX(-most, MIN(most, lround(analysis.value * VALUE_WON))), analysis.proven},
        .line_count = MIN(analysis.line.count, REVIEW_LINE_PLIES),
    };
    memcpy(finding.line, analysis.line.at, (size_t)finding.line_count * sizeof(cell_t));
    return finding;
}

/* What a move leads to, seen from before it. */
static struct finding finding_through(cell_t move, const struct finding *after)
{
    struct finding finding = {
        .worth = worth_reversed(after->worth),
        .line_count = MIN(after->line_count + 1, REVIEW_LINE_PLIES),
        .line = {move},
    };
    memcpy(&finding.line[1], after->line, (size_t)(finding.line_count - 1) * sizeof(cell_t));
    return finding;
}

static struct finding try_move(struct work *work, struct position position, cell_t move,
                               uint64_t nodes)
{
    position_play_legal(&position, move);
    struct finding after = look(work, &position, nodes);
    return finding_through(move, &after);
}

/* Ties go to the first. */
static int leader_of(const struct finding *moves, int count)
{
    int leader = 0;
    for (int i = 1; i < count; i++) {
        if (moves[i].worth.value > moves[leader].worth.value)
            leader = i;
    }
    return leader;
}

/* A position from one of its moves, when others may be better: only a win stays a proof. */
static struct finding at_least(struct finding move)
{
    if (move.worth.proven != PROOF_WIN)
        move.worth.proven = PROOF_NONE;
    return move;
}

/*
 * For a position where the engine would play the game's move, which is known to be worse than it
 * thinks. Every other move gets a short search, and whichever leads gets a long one, until the lead
 * survives that or the nodes run out.
 */
static struct finding weigh_every_move(struct work *work, const struct position *position,
                                       const struct finding *played)
{
    struct cells legal;
    position_legal_moves(position, &legal);
    struct finding moves[MAX_CELLS] = {*played};
    bool is_checked[MAX_CELLS] = {true};
    int count = 1;
    for (int i = 0; i < legal.count; i++) {
        if (legal.at[i] != played->line[0])
            moves[count++] =
                try_move(work, *position, legal.at[i], 2 * work->glance / (uint64_t)legal.count);
    }

    uint64_t limit = work->spent + SECOND_LOOK_GLANCES * work->glance;
    int leader = leader_of(moves, count);
    while (!is_checked[leader] && !moves[leader].worth.proven && work->spent < limit) {
        moves[leader] = try_move(work, *position, moves[leader].line[0], work->glance);
        is_checked[leader] = true;
        leader = leader_of(moves, count);
    }

    for (int i = 0; i < count; i++) {
        if (!moves[i].worth.proven)
            return at_least(moves[leader]);
    }
    return moves[leader];
}

/* Whether the move played is clearly worse than a search of the position has promised. */
static bool falls_short(const struct finding *played, const struct finding *searched)
{
    if (searched->worth.proven)
        return false;
    return played->worth.proven == PROOF_LOSS ||
           searched->worth.value - played->worth.value >= DOUBT;
}

/* What is known of the move played comes from further on, so it beats an estimate of that move. */
static struct finding judge_position(struct work *work, const struct review *review, int ply)
{
    struct position position = position_before(review, ply);
    cell_t move = review->game.moves.at[ply];
    struct finding played = finding_through(move, &review->findings[ply + 1]);

    struct finding searched = look(work, &position, work->glance);
    if (falls_short(&played, &searched))
        searched = look(work, &position, SECOND_LOOK_GLANCES * work->glance);
    if (searched.worth.proven)
        return searched;
    if (searched.line[0] != move)
        return searched.worth.value > played.worth.value ? searched : at_least(played);
    return falls_short(&played, &searched) ? weigh_every_move(work, &position, &played)
                                           : at_least(played);
}

/* A new proof often holds one for the next position too, which the tables make cheap to find. */
static void carry_proof_forward(struct work *work, struct review *review, int ply)
{
    struct finding *findings = review->findings;
    while (findings[ply].worth.proven && ++ply <= review->game.moves.count &&
           !findings[ply].worth.proven) {
        struct position position = position_before(review, ply);
        struct finding found = look(work, &position, SECOND_LOOK_GLANCES * work->glance);
        if (found.worth.proven)
            findings[ply] = found;
    }
}

/* A proof that the move played could not be checked against must be compared like with like. */
static void measure_unseen(struct work *work, struct review *review, int ply)
{
    struct finding *finding = &review->findings[ply];
    if (!finding->worth.proven || review_move_worth(review, ply).proven)
        return;
    struct finding best = try_move(work, position_before(review, ply), finding->line[0],
                                   SECOND_LOOK_GLANCES * work->glance);
    finding->unseen = MAX(0, finding->worth.value - best.worth.value);
}

void reviewer_step(struct review *review)
{
    assert(!review_is_finished(review));
    struct work work = {searcher_create(), glance_nodes(&review->game), 0};
    int total = review->game.moves.count;
    if (review->done == 0)
        review->findings[total] = look(&work, &review->game, SECOND_LOOK_GLANCES * work.glance);
    do {
        int ply = total - ++review->done;
        review->findings[ply] = judge_position(&work, review, ply);
        carry_proof_forward(&work, review, ply);
        measure_unseen(&work, review, ply);
    } while (!review_is_finished(review) && work.spent < STEP_GLANCES * work.glance);
    searcher_destroy(work.searcher);
}

static struct finding look_after(const struct review *review, int ply, cell_t move)
{
    if (move == review->game.moves.at[ply])
        return review->findings[ply + 1];
    struct position position = position_before(review, ply);
    position_play_legal(&position, move);
    struct work work = {searcher_create(), glance_nodes(&review->game), 0};
    struct finding after = look(&work, &position, SECOND_LOOK_GLANCES * work.glance);
    searcher_destroy(work.searcher);
    return after;
}

struct alternative reviewer_try(const struct review *review, int ply, cell_t move)
{
    struct finding finding = review->findings[ply];
    if (move != finding.line[0]) {
        struct finding after = look_after(review, ply, move);
        finding = finding_through(move, &after);
        finding.worth = review_worth_of(review, ply, move, after.worth);
    }
    return (struct alternative){finding, review_verdict_instead(review, ply, move, finding.worth)};
}
