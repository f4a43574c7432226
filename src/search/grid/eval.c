#include "search/grid/eval.h"

enum {
    TEMPO = 30
};

static const int16_t shape_worth[SHAPES] = {0, 0, 0, 1, 2, 4, 5, 6, 6, 7, 14, 18, 18, 40, 60};

/* Shapes that cross are worth more than their sum, since one move makes both. */
void eval_init(struct eval *eval, const struct shapes *shapes)
{
    for (int combo = 0; combo < COMBOS; combo++) {
        int sum = 0;
        int crossings = 0;
        for (int way = 0; way < DIRECTIONS; way++) {
            int worth = shape_worth[shapes->members[combo][way]];
            crossings += sum * worth;
            sum += worth;
        }
        eval->worth[combo] = (int16_t)(sum + crossings / 4);
    }
}

void eval_load(struct eval *eval, const struct field *field)
{
    eval->sums[field->ply].serial = field_frame(field)->serial;
    for (int side = 0; side < 2; side++) {
        int sum = 0;
        for (int cell = 0; cell < field->cell_count; cell++)
            sum += eval->worth[field->spots[cell].combos[side]];
        eval->sums[field->ply].sides[side] = sum;
    }
}

static void catch_up(struct eval *eval, const struct field *field, int ply)
{
    const struct frame *frame = &field->frames[ply];
    if (eval->sums[ply].serial == frame->serial)
        return;
    catch_up(eval, field, ply - 1);
    eval->sums[ply] = eval->sums[ply - 1];
    eval->sums[ply].serial = frame->serial;
    for (int i = 0; i < frame->change_count; i++)
        for (int side = 0; side < 2; side++)
            eval->sums[ply].sides[side] += eval->worth[frame->changes[i].combos[side]] -
                                           eval->worth[frame->changes[i].before.combos[side]];
}

int eval_position(struct eval *eval, const struct field *field)
{
    catch_up(eval, field, field->ply);
    const int *sides = eval->sums[field->ply].sides;
    int score = TEMPO + sides[field->turn] * 5 / 4 - sides[mark_other(field->turn)];
    return MIN(MAX(score, -EVAL_LIMIT), EVAL_LIMIT);
}

void eval_moves(const struct eval *eval, const struct field *field, const struct cells *moves,
                int *priors)
{
    for (int i = 0; i < moves->count; i++) {
        const uint16_t *combos = field->spots[moves->at[i]].combos;
        priors[i] =
            3 * eval->worth[combos[field->turn]] + 2 * eval->worth[combos[mark_other(field->turn)]];
    }
}
