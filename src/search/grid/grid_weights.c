#include "search/grid/grid_weights.h"

#include <assert.h>
#include <stdlib.h>

#include "base/embed/embedded.h"

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__,
               "the weights are used as they are stored");

extern const struct embedded_folder embedded_grid_weights;

const struct grid_weights *weights_for(int connect)
{
    const char *name = connect <= 4 ? "4.bin" : "5.bin";
    const struct embedded_file *file = embedded_find(&embedded_grid_weights, name);
    assert(file && file->length == sizeof(struct grid_weights));
    return (const void *)file->bytes;
}

/* Numbers the pairs whose stronger shape comes first, with no gaps. */
static int pair_number(int first, int second)
{
    return first * (first + 1) / 2 + second;
}

int weights_terms(const uint8_t shapes[static DIRECTIONS], int terms[static TERMS_IN_COMBO])
{
    /* Most cells of a large board have only ones. Leaving them out keeps the size from mattering.
     */
    int count = 0;
    for (int i = 0; i < DIRECTIONS && shapes[i] > SHAPE_OPEN_ONE; i++) {
        int weaker_triples = shapes[i] * (shapes[i] + 1) * (shapes[i] + 2) / 6;
        for (int j = i + 1; j < DIRECTIONS; j++) {
            terms[count++] = pair_number(shapes[i], shapes[j]);
            for (int k = j + 1; k < DIRECTIONS; k++)
                terms[count++] = PAIRS + weaker_triples + pair_number(shapes[j], shapes[k]);
        }
    }
    return count;
}

int weights_offset(int columns, int rows)
{
    int across = MIN(abs(columns), FAR_APART);
    int up = MIN(abs(rows), FAR_APART);
    return MAX(across, up) * (FAR_APART + 1) + MIN(across, up);
}
