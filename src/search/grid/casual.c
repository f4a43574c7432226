#include "search/grid/casual.h"

#include <stdlib.h>

#include "base/rng.h"

enum {
    FIRST_DIAGONAL = 2
};

struct habits {
    double sees_four;  /* the chance to notice that a row or column is one mark from a loss */
    double sees_three; /* the same for lesser lines */
    double caution;    /* how much the other side's shapes count beside its own */
    double crossings;  /* how much a cell's other lines add to its best one */
    double noise;      /* the most that chance adds to a cell's appeal */
};

static const struct habits habits_by_level[CASUAL_LEVELS] = {
    {.sees_four = 0.8, .sees_three = 0.4, .caution = 0.5, .crossings = 0, .noise = 5},
    {.sees_four = 0.93, .sees_three = 0.9, .caution = 0.6, .crossings = 0.1, .noise = 4},
    {.sees_four = 1, .sees_three = 1, .caution = 0.75, .crossings = 0.8, .noise = 2},
};

static const double shape_appeal[SHAPE_FOUL + 1] = {0, 1, 2,  3,  3,  6,   6,    7,
                                                    7, 7, 13, 15, 13, 100, 1000, 0};
static const double pull_of_last_move = 0.3; /* for each cell of distance */

/* For each direction, the strongest of the other side's shapes that it overlooks at this move. */
static void roll_blind_spots(const struct habits *habits, struct rng *rng,
                             enum shape overlooked[static DIRECTIONS])
{
    for (int way = 0; way < DIRECTIONS; way++) {
        double lapse = rng_unit(rng);
        if (way >= FIRST_DIAGONAL)
            lapse = MAX(lapse, rng_unit(rng));
        overlooked[way] = lapse < habits->sees_three  ? SHAPE_DEAD
                          : lapse < habits->sees_four ? SHAPE_OPEN_FOUR
                                                      : SHAPE_FIVE;
    }
}

static double appeal_for(const struct field *field, enum mark side, cell_t cell,
                         const struct habits *habits, const enum shape overlooked[DIRECTIONS])
{
    if (!field_allows(field, side, cell))
        return 0;
    double best = 0;
    double sum = 0;
    for (int way = 0; way < DIRECTIONS; way++) {
        enum shape shape = field_shape(field, side, cell, way);
        double appeal = shape > overlooked[way] ? shape_appeal[shape] : 0;
        best = MAX(best, appeal);
        sum += appeal;
    }
    /* However many lines of the other side cross here, a win of its own comes first. */
    return best + habits->crossings * MIN(sum - best, shape_appeal[SHAPE_OPEN_FOUR]);
}

/* From the last move, or from the middle of an empty board. */
static int distance_from_play(const struct field *field, cell_t cell)
{
    int width = field->mode.width;
    int last = field->ply ? field_frame(field)->move : field_middle(field);
    return MAX(abs(cell % width - last % width), abs(cell / width - last / width));
}

cell_t casual_choose(const struct field *field, int level, uint64_t seed)
{
    const struct habits *habits = &habits_by_level[level - 1];
    struct rng rng = {seed ^ field_frame(field)->key};
    const enum shape nothing[DIRECTIONS] = {SHAPE_DEAD};
    enum shape overlooked[DIRECTIONS];
    roll_blind_spots(habits, &rng, overlooked);

    struct cells moves;
    set_list(&field->empty, &moves);
    cell_t best = NO_CELL;
    double most = 0;
    for (int i = 0; i < moves.count; i++) {
        cell_t cell = moves.at[i];
        if (!field_allows(field, field->turn, cell))
            continue;
        double appeal =
            appeal_for(field, field->turn, cell, habits, nothing) +
            habits->caution * appeal_for(field, mark_other(field->turn), cell, habits, overlooked) +
            habits->noise * (rng_unit(&rng) - pull_of_last_move * distance_from_play(field, cell));
        if (best == NO_CELL || appeal > most) {
            best = cell;
            most = appeal;
        }
    }
    return best;
}
