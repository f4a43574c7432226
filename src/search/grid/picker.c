#include "search/grid/picker.h"

#include <stdlib.h>
#include <string.h>

#include "search/grid/simd.h"

enum {
    INDEX_SPAN = 512,
    PRIOR_OFFSET = 1 << 20, /* keeps ranks positive */

    HISTORY_LIMIT = 1024, /* no entry goes beyond it */
    CELL_WORTH = 56,      /* what an entry at that limit adds to a prior */
    SHAPES_WORTH = 32,
    STEP_PER_PLY = 32,
    MAX_STEP = 256,
};

static bool faces_open_three(const struct field *field)
{
    return field_threats(field, mark_other(field->turn), THREAT_OPEN_FOUR);
}

static unsigned shapes_slot(const struct field *field, cell_t cell)
{
    return (field->spots[cell].shapes * 0x85ebca6bU + cell) * 0x9e3779b1U >> (32 - HISTORY_BITS);
}

static void nudge(int16_t *entry, int step)
{
    *entry = (int16_t)(*entry + step - *entry * abs(step) / HISTORY_LIMIT);
}

void history_record(struct history *history, const struct field *field, const cell_t *tried,
                    int count, int plies)
{
    int16_t *by_cell = history->by_cell[field->turn][faces_open_three(field)];
    int size = MIN((plies + 1) * STEP_PER_PLY, MAX_STEP);
    for (int i = 0; i < count; i++) {
        int step = i == count - 1 ? size : -size;
        nudge(&by_cell[tried[i]], step);
        nudge(&history->by_shapes[field->turn][shapes_slot(field, tried[i])], 2 * step);
    }
}

void history_fade(struct history *history)
{
    for (int side = 0; side < 2; side++) {
        for (int faces = 0; faces < 2; faces++)
            for (int cell = 0; cell < MAX_CELLS; cell++)
                history->by_cell[side][faces][cell] /= 2;
        int16_t *by_shapes = history->by_shapes[side];
        for (int slot = 0; slot < 1 << HISTORY_BITS; slot++)
            by_shapes[slot] = (int16_t)(by_shapes[slot] - by_shapes[slot] / 4);
    }
}

static void add_history(struct picker *picker)
{
    const struct field *field = picker->field;
    const int16_t *by_cell = picker->history->by_cell[field->turn][faces_open_three(field)];
    const int16_t *by_shapes = picker->history->by_shapes[field->turn];
    for (int i = 0, count = picker->moves.count; i < count; i++) {
        cell_t cell = picker->moves.at[i];
        picker->ranks[i] +=
            (by_cell[cell] * CELL_WORTH + by_shapes[shapes_slot(field, cell)] * SHAPES_WORTH) /
            HISTORY_LIMIT;
    }
}

void picker_start(struct picker *picker, const struct picking *picking)
{
    picker->field = picking->field;
    picker->eval = picking->eval;
    picker->history = picking->history;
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
    if (picker->history)
        add_history(picker);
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
