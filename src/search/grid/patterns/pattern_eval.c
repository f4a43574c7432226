#include "search/grid/patterns/pattern_eval.h"

#include <string.h>

#include "search/grid/simd.h"

/* A hidden unit is in LAYER_ONE's units, as is the query. */
enum {
    INPUT_ONE = CHANNEL_ONE * POOL_SCALE / 2, /* a sum is halved, to fit 15 bits */
};

_Static_assert(FIRST_UNITS % DOT_BATCH == 0 && SECOND_UNITS % DOT_BATCH == 0, "layers are batches");

/* Under the plain rule a cell's shapes depend on no more than its patterns do. */
static void lay_out(struct pattern_eval *eval, struct mode mode)
{
    int reach = PATTERN_ARM + (mode_rule(mode) != RULE_PLAIN);
    eval->mode = mode;
    for (int cell = 0; cell < mode.width * mode.height; cell++) {
        eval->spans[cell] = weights_span(mode, cell);
        eval->stars[cell] = (struct cell_set){0};
        for (int way = 0; way < 3 * 3; way++) {
            for (int steps = 1; steps <= reach; steps++) {
                int x = cell % mode.width + steps * (way % 3 - 1);
                int y = cell / mode.width + steps * (way / 3 - 1);
                if (x >= 0 && x < mode.width && y >= 0 && y < mode.height)
                    set_add(&eval->stars[cell], (cell_t)(y * mode.width + x));
            }
        }
    }
}

void pattern_eval_load(struct pattern_eval *eval, const struct field *field,
                       const struct pattern_weights *weights)
{
    if (!eval->kernels) {
        eval->kernels = pattern_kernels_fastest();
        line_patterns_init(&eval->patterns);
        for (int span = 0; span < OFFSET_SPAN * OFFSET_SPAN; span++)
            eval->offsets[span] = (uint8_t)weights_span_offset(span);
    }
    if (!mode_equal(eval->mode, field->mode))
        lay_out(eval, field->mode);
    eval->weights = weights;
    eval->sheet_count = 0;
}

/* Gives some empty cells new rows. */
static ALWAYS_INLINE void renew_cells(struct pattern_eval *eval, const struct field *field,
                                      const struct cell_set *changed, struct sheet *sheet)
{
    struct cell_sources sources[MAX_CELLS];
    int first = sheet->rows_used;
    int count = 0;
    for (int word = 0; word * 64 < field->cell_count; word++) {
        for (uint64_t bits = changed->words[word]; bits; bits &= bits - 1, count++) {
            int cell = word * 64 + __builtin_ctzll(bits);
            struct cell_sources *source = &sources[count];
#pragma GCC unroll 4
            for (int way = 0; way < DIRECTIONS; way++)
                line_patterns_read(&eval->patterns, field, cell, way, source->patterns[way]);
            memcpy(source->combos, field->spots[cell].combos, sizeof source->combos);
            source->old_row = sheet->rows[cell];
            sheet->rows[cell] = (uint16_t)(first + count);
        }
    }
    sheet->rows_used += count;
    eval->kernels->renew(eval->weights, sources, count, eval->rows, first, sheet->sums);
}

static ALWAYS_INLINE int16_t activate(int product, int input_one, int bias)
{
    return (int16_t)MIN(MAX(product / input_one + bias, 0), INT16_MAX);
}

static ALWAYS_INLINE void run_layers(const struct pattern_eval *eval, const struct field *field,
                                     struct sheet *restrict sheet)
{
    const struct pattern_weights *weights = eval->weights;
    int mood = weights_mood(field);
    int16_t inputs[LANES];
    for (int side = 0; side < 2; side++) {
        const uint16_t *sums = &sheet->sums[(field->turn ^ side) * CHANNELS];
        for (int i = 0; i < CHANNELS; i++)
            inputs[side * CHANNELS + i] = (int16_t)(sums[i] / 2);
    }

    uint16_t all[FIRST_UNITS];
    for (int unit = 0; unit < FIRST_UNITS; unit++)
        all[unit] = (uint16_t)unit;
    int products[FIRST_UNITS];
    eval->kernels->wide_dots(weights->first, all, FIRST_UNITS, inputs, products);
    const int16_t *bias = weights->first_bias[pattern_role(field)][mood];
    for (int unit = 0; unit < FIRST_UNITS; unit++)
        sheet->first[unit] = activate(products[unit], INPUT_ONE, bias[unit]);

    eval->kernels->narrow_dots(weights->second, SECOND_UNITS, sheet->first, products);
    int logit = 0;
    for (int unit = 0; unit < SECOND_UNITS; unit++)
        logit += activate(products[unit], LAYER_ONE, weights->second_bias[mood][unit]) *
                 weights->out[mood][unit];
    sheet->score = logit / LAYER_ONE * EVAL_SCALE / LAYER_ONE;
}

/* Puts a sheet for the field on top of `below`. It starts afresh if there is none, or no room. */
WIDEST_VECTORS static const struct sheet *
add_sheet(struct pattern_eval *eval, const struct field *field, const struct sheet *below)
{
    if (!below || eval->sheet_count == MAX_SHEETS || below->rows_used + MAX_CELLS > SHEET_ROWS) {
        below = NULL;
        eval->sheet_count = 0;
    }
    struct sheet *sheet = &eval->sheets[eval->sheet_count++];
    struct cell_set changed = field->empty;
    if (below) {
        *sheet = *below;
        struct cell_set stars = {0};
        for (int ply = below->ply + 1; ply <= field->ply; ply++) {
            cell_t move = field->frames[ply].move;
            set_unite(&stars, &eval->stars[move]);
            const int16_t *gone = eval->rows[sheet->rows[move]];
            for (int i = 0; i < LANES; i++)
                sheet->sums[i] = (uint16_t)(sheet->sums[i] - gone[i]);
        }
        set_intersect(&changed, &stars);
    } else {
        *sheet = (struct sheet){.rows_used = 1};
    }
    sheet->ply = field->ply;
    sheet->serial = field_frame(field)->serial;
    renew_cells(eval, field, &changed, sheet);
    run_layers(eval, field, sheet);
    return sheet;
}

/* It first drops the sheets of positions that the field has left. */
static const struct sheet *current_sheet(struct pattern_eval *eval, const struct field *field)
{
    for (; eval->sheet_count > 0; eval->sheet_count--) {
        const struct sheet *top = &eval->sheets[eval->sheet_count - 1];
        if (top->ply <= field->ply && top->serial == field->frames[top->ply].serial)
            return top->ply == field->ply ? top : add_sheet(eval, field, top);
    }
    return add_sheet(eval, field, NULL);
}

int pattern_eval_position(struct pattern_eval *eval, const struct field *field)
{
    return current_sheet(eval, field)->score;
}

/* It is laid out as a row is, with X's channels first. */
WIDEST_VECTORS static void find_query(const struct pattern_eval *eval, const struct field *field,
                                      const struct sheet *sheet, int16_t *restrict query)
{
    int mood = weights_mood(field);
    int products[LANES];
    eval->kernels->narrow_dots(eval->weights->query[mood], LANES, sheet->first, products);
    for (int side = 0; side < 2; side++) {
        int from = (int)(field->turn ^ side) * CHANNELS;
        const int16_t *bias = &eval->weights->query_bias[mood][from];
        for (int i = 0; i < CHANNELS; i++) {
            int sum = products[from + i] / LAYER_ONE + bias[i];
            query[side * CHANNELS + i] = (int16_t)MIN(MAX(sum, -INT16_MAX), INT16_MAX);
        }
    }
}

void pattern_eval_moves(struct pattern_eval *eval, const struct field *field,
                        const struct cells *moves, int *priors)
{
    const struct sheet *sheet = current_sheet(eval, field);
    int count = moves->count;
    uint16_t picked[MAX_CELLS + DOT_BATCH];
    for (int i = 0; i < count; i++)
        picked[i] = sheet->rows[moves->at[i]];
    memset(&picked[count], 0, sizeof(uint16_t[DOT_BATCH]));
    int16_t query[LANES];
    find_query(eval, field, sheet, query);
    int products[MAX_CELLS + DOT_BATCH];
    eval->kernels->wide_dots(eval->rows, picked, count, query, products);

    const int16_t(*nearness)[OFFSETS] = eval->weights->nearness[weights_mood(field)];
    const uint8_t *offsets[RECENT_MOVES];
    for (int age = 0; age < RECENT_MOVES; age++)
        offsets[age] = &eval->offsets[SPAN_MIDDLE - eval->spans[weights_recent_move(field, age)]];
    for (int i = 0; i < count; i++) {
        int span = eval->spans[moves->at[i]];
        int near = nearness[0][offsets[0][span]] + nearness[1][offsets[1][span]];
        priors[i] = (products[i] / CHANNEL_ONE + near) / (LAYER_ONE / PRIOR_SCALE);
    }
}
