#include "search/ultimate/ultimate_weights.h"

#include <assert.h>

#include "base/embed/embedded.h"

static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "weights.bin is little-endian");

extern const struct embedded_folder embedded_ultimate_weights;

const struct network *weights_built_in(void)
{
    const struct embedded_file *file = &embedded_ultimate_weights.files[0];
    assert(file->length == sizeof(struct network));
    return (const void *)file->bytes;
}
