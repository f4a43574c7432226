#include "search/gravity/gravity_book.h"

#include <assert.h>

#include "base/embed/embedded.h"

static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "book.bin is little-endian");

enum {
    PROOF_SHIFT = 4,
    KEY_SHIFT = 8,
    FIELD = 15,
};

extern const struct embedded_folder embedded_gravity_book;

struct gravity_book gravity_book_built_in(void)
{
    const struct embedded_file *file = &embedded_gravity_book.files[0];
    return (struct gravity_book){(const void *)file->bytes, file->length / sizeof(uint64_t)};
}

bool gravity_book_covers(struct mode mode)
{
    return gravity_solver_fits(mode) && stacks_is_standard(stacks_shape_of(mode));
}

struct book_key {
    uint64_t bits;
    bool is_mirrored;
};

static struct book_key key_of(const struct position *position)
{
    struct stacks stacks = stacks_of(STANDARD_SHAPE, position);
    /* The sum gives each column's height and marks, with no carry into the next column. */
    uint64_t plain = stacks.own + stacks.taken;
    uint64_t mirrored =
        stacks_mirror(STANDARD_SHAPE, stacks.own) + stacks_mirror(STANDARD_SHAPE, stacks.taken);
    return (struct book_key){MIN(plain, mirrored), mirrored < plain};
}

/* Turns a column of the position into one of its key, or back. */
static int turned(struct book_key key, int column)
{
    return key.is_mirrored ? STANDARD_SHAPE.width - 1 - column : column;
}

uint64_t gravity_book_entry(const struct position *position, struct solution solution)
{
    struct book_key key = key_of(position);
    int column = solution.best == NO_CELL ? 0 : turned(key, solution.best % STANDARD_SHAPE.width);
    return key.bits << KEY_SHIFT | (uint64_t)solution.proven << PROOF_SHIFT | (uint64_t)column;
}

size_t gravity_book_place(struct gravity_book book, uint64_t entry)
{
    size_t low = 0;
    size_t high = book.count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (book.entries[middle] < entry)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

struct solution gravity_book_find(struct gravity_book book, const struct position *position)
{
    const struct solution unknown = {PROOF_NONE, NO_CELL};
    if (!gravity_book_covers(position->mode))
        return unknown;
    struct book_key key = key_of(position);
    size_t place = gravity_book_place(book, key.bits << KEY_SHIFT);
    if (place == book.count || book.entries[place] >> KEY_SHIFT != key.bits)
        return unknown;

    uint64_t entry = book.entries[place];
    enum proof proven = (enum proof)(entry >> PROOF_SHIFT & FIELD);
    if (proven == PROOF_LOSS)
        return (struct solution){proven, NO_CELL};
    uint64_t playable = stacks_playable(STANDARD_SHAPE, stacks_of(STANDARD_SHAPE, position));
    uint64_t column = stacks_column(STANDARD_SHAPE, turned(key, (int)(entry & FIELD)));
    return (struct solution){proven, stacks_cell_of(STANDARD_SHAPE, playable & column)};
}
