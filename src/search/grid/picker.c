#include "search/grid/picker.h"

enum {
    CELL_SPAN = 512,
    PRIOR_OFFSET = 1 << 20, /* keeps ranks positive */
};

void picker_init(struct picker *picker, const struct field *field, const struct eval *eval,
                 const struct cell_set *moves, const struct cell_set *near, cell_t hint)
{
    picker->field = field;
    picker->eval = eval;
    picker->near = near;
    picker->stage = PICK_HINT;
    picker->hint = hint;
    picker->left = *moves;
    picker->count = 0;
    picker->top = 0;
    picker->gap = 0;
}

static void rank(struct picker *picker, struct cell_set set)
{
    struct cells moves;
    set_list(&set, &moves);
    set_subtract(&picker->left, &set);
    eval_moves(picker->eval, picker->field, &moves, picker->ranked);
    for (int i = 0; i < moves.count; i++)
        picker->ranked[i] = (picker->ranked[i] + PRIOR_OFFSET) * CELL_SPAN + moves.at[i];
    picker->count = moves.count;
}

/* Few positions need more than a few moves, so finding each beats sorting them all. */
static cell_t take_best(struct picker *picker)
{
    int best = 0;
    int best_at = 0;
    for (int i = 0; i < picker->count; i++) {
        best_at = picker->ranked[i] > best ? i : best_at;
        best = MAX(best, picker->ranked[i]);
    }
    picker->ranked[best_at] = picker->ranked[--picker->count];
    picker->top = MAX(picker->top, best / CELL_SPAN);
    picker->gap = picker->top - best / CELL_SPAN;
    return (cell_t)(best % CELL_SPAN);
}

cell_t picker_next(struct picker *picker)
{
    if (picker->stage == PICK_HINT) {
        picker->stage = PICK_LIKELY;
        if (picker->hint != NO_CELL && set_has(&picker->left, picker->hint)) {
            set_remove(&picker->left, picker->hint);
            return picker->hint;
        }
    }
    if (picker->stage == PICK_LIKELY) {
        picker->stage = PICK_REST;
        struct cell_set likely = picker->left;
        set_intersect(&likely, picker->near);
        rank(picker, likely);
    }
    if (picker->stage == PICK_REST && picker->count == 0) {
        picker->stage = PICK_DONE;
        rank(picker, picker->left);
    }
    return picker->count > 0 ? take_best(picker) : NO_CELL;
}
