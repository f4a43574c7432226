/* The network's arithmetic in plain C, which the other kernels must match to the bit. */
#include <string.h>

#include "base/macros.h"
#include "search/ultimate/network.h"

static int clip(int value, int most)
{
    return MIN(MAX(value, 0), most);
}

static void gather(const struct network *network, const uint16_t *features, int count,
                   struct sums *sums)
{
    struct sums total = {0};
    for (int i = 0; i < count; i++) {
        for (int unit = 0; unit < WIDTH_1; unit++)
            total.at[unit] = (int16_t)(total.at[unit] + network->weights_1[features[i]][unit]);
    }
    *sums = total;
}

static void replace(struct sums *to, const struct sums *from, const struct sums *gone,
                    const struct sums *come)
{
    struct sums total;
    for (int unit = 0; unit < WIDTH_1; unit++)
        total.at[unit] = (int16_t)(from->at[unit] - gone->at[unit] + come->at[unit]);
    *to = total;
}

/* The loops below are flat and of fixed length, so that a compiler turns them into vectors. */

static void second_layer(const struct network *network, const int16_t first[static WIDTH_1],
                         int16_t second[static WIDTH_2])
{
    enum {
        ROW = WIDTH_2 * 4
    };
    int32_t totals[ROW] = {0};
    for (int input = 0; input < WIDTH_1; input += 16) {
        int16_t repeated[4][ROW];
        for (int row = 0; row < 4; row++) {
#pragma GCC unroll 16
            for (int i = 0; i < ROW; i += 4)
                memcpy(&repeated[row][i], &first[input + 4 * row], 4 * sizeof *first);
        }
        const int8_t(*weights)[ROW] = (const void *)network->weights_2[input / 4];
        for (int i = 0; i < ROW; i++) {
            totals[i] += (int16_t)(repeated[0][i] * weights[0][i] + repeated[1][i] * weights[1][i] +
                                   repeated[2][i] * weights[2][i] + repeated[3][i] * weights[3][i]);
        }
    }
    for (size_t unit = 0; unit < WIDTH_2; unit++) {
        const int32_t *four = &totals[4 * unit];
        int32_t sum = network->biases_2[unit] + four[0] + four[1] + four[2] + four[3];
        second[unit] = (int16_t)clip(sum >> SHIFT_2, UNIT_2);
    }
}

static int32_t last_layers(const struct network *network, const int16_t second[static WIDTH_2])
{
    int32_t sums[WIDTH_3];
    memcpy(sums, network->biases_3, sizeof sums);
    for (int input = 0; input < WIDTH_2; input += 2) {
        for (int unit = 0; unit < WIDTH_3; unit++) {
            const int16_t *pair = network->weights_3[input / 2][unit];
            sums[unit] += second[input] * pair[0] + second[input + 1] * pair[1];
        }
    }
    int32_t output = 0;
    for (int unit = 0; unit < WIDTH_3; unit++)
        output += clip(sums[unit] >> SHIFT_3, UNIT_3) * network->weights_out[unit];
    return output;
}

static int score(const struct network *network, const struct sums *a, const struct sums *b,
                 const struct sums *c)
{
    int16_t first[WIDTH_1];
    for (int unit = 0; unit < WIDTH_1; unit++)
        first[unit] = (int16_t)clip((int16_t)(a->at[unit] + b->at[unit] + c->at[unit]), UNIT_1);

    int16_t second[WIDTH_2];
    second_layer(network, first, second);
    return network_scale(last_layers(network, second));
}

const struct kernels kernels_portable = {
    .gather = gather,
    .replace = replace,
    .score = score,
};
