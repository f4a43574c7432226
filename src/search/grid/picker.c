#include "search/grid/picker.h"

#include <string.h>

#include "search/grid/simd.h"

enum {
    INDEX_SPAN = 512,
    PRIOR_OFFSET = 1 << 20, /* keeps ranks positive */
};

void picker_start(struct picker *picker, const struct picking *picking)
{
    picker->field = picking->field;
    picker->eval = picking->eval;
    picker->near = picker->far = *picking->moves;
    set_intersect(&picker->near, picking->near);
    set_subtract(&picker->far, picking->near);
    bool is_move = picking->hint != NO_CELL && set_has(picking->moves, picking->hint) &&
                   field_allows(picking->field, picking->field->turn, picking->hint);
    picker->hint = is_move ? picking->hint : NO_CELL;
    picker->stage = PICK_HINT;
    picker->moves.count = picker->left = picker->top = picker->gap = 0;
}

static void rank(struct picker *picker, const struct cell_set *set)
{
    set_list(set, &picker->moves);
    eval_moves(picker->eval, picker->field, &picker->moves, picker->ranks);
    int count = picker->left = picker->moves.count;
    for (int i = 0; i < count; i++)
        picker->ranks[i] = (picker->ranks[i] + PRIOR_OFFSET) * INDEX_SPAN + i;
    memset(&picker->ranks[count], 0, sizeof(int[PICK_LANES]));
}

/* Few positions need more than a few moves, so finding each beats sorting them all. */
WIDEST_VECTORS static int highest_rank(const int *ranks, int count)
{
    int lanes[PICK_LANES] = {0};
    for (const int *end = ranks + count; ranks < end; ranks += PICK_LANES)
        for (int lane = 0; lane < PICK_LANES; lane++)
            lanes[lane] = MAX(lanes[lane], ranks[lane]);
    int highest = 0;
    for (int lane = 0; lane < PICK_LANES; lane++)
        highest = MAX(highest, lanes[lane]);
    return highest;
}

cell_t picker_next(struct picker *picker)
{
    if (picker->stage == PICK_HINT) {
        picker->stage = PICK_NEAR;
        if (picker->hint != NO_CELL)
            return picker->hint;
    }
    for (;;) {
        while (picker->left == 0) {
            if (picker->stage == PICK_DONE)
                return NO_CELL;
            rank(picker, picker->stage == PICK_NEAR ? &picker->near : &picker->far);
            picker->stage++;
        }
        int best = highest_rank(picker->ranks, picker->moves.count);
        picker->ranks[best % INDEX_SPAN] = 0;
        picker->left--;
        cell_t move = picker->moves.at[best % INDEX_SPAN];
        if (!field_allows(picker->field, picker->field->turn, move))
            continue;
        picker->top = MAX(picker->top, best / INDEX_SPAN);
        picker->gap = picker->top - best / INDEX_SPAN;
        if (move != picker->hint)
            return move;
    }
}
