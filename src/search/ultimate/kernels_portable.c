/* The network's arithmetic in plain C, which the other kernels must match to the bit. */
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

static void second_layer(const struct network *network, const int16_t first[static WIDTH_1],
                         int32_t second[static WIDTH_2])
{
    /* The same sixty-four products at each step, which a compiler can turn into vectors. */
    int32_t products[WIDTH_2][4] = {0};
    for (int input = 0; input < WIDTH_1; input += 4) {
        for (int unit = 0; unit < WIDTH_2; unit++) {
            for (int i = 0; i < 4; i++)
                products[unit][i] += first[input + i] * network->weights_2[input / 4][unit][i];
        }
    }
    for (int unit = 0; unit < WIDTH_2; unit++) {
        const int32_t *four = products[unit];
        int32_t sum = network->biases_2[unit] + four[0] + four[1] + four[2] + four[3];
        second[unit] = clip(sum >> SHIFT_2, UNIT_2);
    }
}

static int score(const struct network *network, const struct sums *a, const struct sums *b,
                 const struct sums *c)
{
    int16_t first[WIDTH_1];
    for (int unit = 0; unit < WIDTH_1; unit++)
        first[unit] = (int16_t)clip(a->at[unit] + b->at[unit] + c->at[unit], UNIT_1);

    int32_t second[WIDTH_2];
    second_layer(network, first, second);

    int32_t output = 0;
    for (int unit = 0; unit < WIDTH_3; unit++) {
        int32_t sum = network->biases_3[unit];
        for (int input = 0; input < WIDTH_2; input++)
            sum += second[input] * network->weights_3[input / 2][unit][input % 2];
        output += clip(sum >> SHIFT_3, UNIT_3) * network->weights_out[unit];
    }
    return network_scale(output);
}

const struct kernels kernels_portable = {
    .gather = gather,
    .replace = replace,
    .score = score,
};
