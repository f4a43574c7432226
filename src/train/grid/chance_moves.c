#include "train/grid/chance_moves.h"

#include "search/grid/picker.h"

void chance_moves_open(const struct field *field, struct position *position, uint32_t most,
                       struct rng *rng)
{
    struct cell_set area = field->around[rng_below(rng, (uint32_t)field->cell_count)];
    for (uint32_t left = 1 + rng_below(rng, most); left > 0; left--) {
        struct cells cells;
        set_list(&area, &cells);
        cell_t cell = cells.at[rng_below(rng, (uint32_t)cells.count)];
        set_remove(&area, cell);
        position_play_legal(position, cell);
    }
}

cell_t chance_moves_stray(const struct pvs *pvs, cell_t best, uint32_t ranks, struct rng *rng)
{
    struct cell_set moves = threats_sound_moves(&pvs->field);
    struct cell_set near = field_near_marks(&pvs->field);
    struct picker picker;
    picker_start(&picker, &(struct picking){&pvs->field, pvs->eval, &moves, &near, NO_CELL, NULL});
    cell_t move = best;
    for (uint32_t rank = rng_below(rng, ranks) + 1; rank > 0; rank--) {
        cell_t next = picker_next(&picker);
        move = next == NO_CELL ? move : next;
    }
    return move;
}
