#include "search/grid/patterns/pattern_weights.h"

#include <assert.h>

#include "base/embed/embedded.h"

extern const struct embedded_folder embedded_grid_weights;

const struct pattern_weights *pattern_weights_for(struct mode mode)
{
    if (mode.connect != PATTERN_CONNECT || MIN(mode.width, mode.height) < PATTERN_LEAST_SIDE)
        return NULL;
    const struct embedded_file *file = embedded_find(&embedded_grid_weights, "patterns.bin");
    assert(file && file->length == sizeof(struct pattern_weights));
    return (const void *)file->bytes;
}
