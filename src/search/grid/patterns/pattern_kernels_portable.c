#include "search/grid/patterns/pattern_kernels.h"

static void renew(const struct pattern_weights *weights, const struct cell_sources *cells,
                  int count, int16_t (*rows)[LANES], int first, uint16_t sums[static LANES])
{
    for (int at = 0; at < count; at++) {
        const struct cell_sources *cell = &cells[at];
        int16_t row[LANES];
        for (int side = 0; side < 2; side++) {
            int16_t *half = &row[side * CHANNELS];
            for (int i = 0; i < CHANNELS; i++)
                half[i] = (int16_t)(weights->combos[cell->combos[side]][0][i] +
                                    weights->combos[cell->combos[!side]][1][i]);
            for (int way = 0; way < DIRECTIONS; way++)
                for (int i = 0; i < CHANNELS; i++)
                    half[i] = (int16_t)(half[i] + weights->patterns[cell->patterns[way][side]][i]);
        }
        for (int i = 0; i < LANES; i++)
            row[i] = MAX(row[i], 0);
        for (int i = 0; i < LANES; i++)
            sums[i] = (uint16_t)(sums[i] + row[i] - rows[cell->old_row][i]);
        for (int i = 0; i < LANES; i++)
            rows[first + at][i] = row[i];
    }
}

static inline int dot(const int16_t *left, const int16_t *right, int count)
{
    unsigned sum = 0;
    for (int i = 0; i < count; i++)
        sum += (unsigned)(left[i] * right[i]);
    return (int)sum;
}

static void wide_dots(const int16_t (*rows)[LANES], const uint16_t *picked, int count,
                      const int16_t inputs[static LANES], int *products)
{
    for (int at = 0; at < count; at++)
        products[at] = dot(rows[picked[at]], inputs, LANES);
}

static void narrow_dots(const int16_t (*rows)[FIRST_UNITS], int count,
                        const int16_t inputs[static FIRST_UNITS], int *products)
{
    for (int at = 0; at < count; at++)
        products[at] = dot(rows[at], inputs, FIRST_UNITS);
}

const struct pattern_kernels pattern_kernels_portable = {renew, wide_dots, narrow_dots};
