#include "puzzle/maker/puzzle_id.h"

#include <string.h>

#include "base/text.h"

enum {
    AXES = 3,
    CUBE_SIDE = 4,
};

/* No vowels, so that an id spells no word. */
static const char digits[] = "0123456789bcdfghjkmnpqrstvwxz";

static const uint8_t axis_orders[][AXES] = {{0, 1, 2}, {1, 0, 2}, {0, 2, 1},
                                            {1, 2, 0}, {2, 0, 1}, {2, 1, 0}};

/* Qubic's lines also survive these changes of every coordinate, which turn the cube inside out. */
static const uint8_t cube_shuffles[][CUBE_SIDE] = {
    {0, 1, 2, 3}, {0, 2, 1, 3}, {1, 0, 3, 2}, {1, 3, 0, 2}};

struct symmetry {
    unsigned order;   /* in axis_orders */
    unsigned flips;   /* a bit for each axis */
    unsigned shuffle; /* in cube_shuffles */
};

/* How many there are of each part. */
static struct symmetry symmetries_of(struct mode mode)
{
    if (mode.layers > 1)
        return (struct symmetry){COUNT_OF(axis_orders), 8, COUNT_OF(cube_shuffles)};
    if (text_equal(mode_family(mode), "gravity"))
        return (struct symmetry){1, 2, 1};
    return (struct symmetry){2, 4, 1};
}

static int image_of(struct mode mode, int cell, struct symmetry symmetry)
{
    const int sizes[AXES] = {mode.width, mode.height, mode.layers};
    const int from[AXES] = {cell % mode.width, cell / mode.width % mode.height,
                            cell / mode.width / mode.height};
    int image = 0;
    for (int axis = AXES - 1; axis >= 0; axis--) {
        int at = from[axis_orders[symmetry.order][axis]];
        at = symmetry.shuffle ? cube_shuffles[symmetry.shuffle][at] : at;
        image = image * sizes[axis] + (symmetry.flips >> axis & 1 ? sizes[axis] - 1 - at : at);
    }
    return image;
}

static void describe(const struct position *position, char cells[static MAX_CELLS])
{
    for (int cell = 0; cell < mode_cell_count(position->mode); cell++) {
        enum mark mark = position_mark_at(position, (cell_t)cell);
        cells[cell] = (char)(mark == MARK_NONE ? '.' : mark == position_turn(position) ? 'a' : 'b');
    }
    if (!text_equal(mode_family(position->mode), "ultimate"))
        return;
    struct cells legal;
    position_legal_moves(position, &legal);
    for (int i = 0; i < legal.count; i++)
        cells[legal.at[i]] = '*';
}

/* A shift changes only how many empty cells come before the first mark and after the last. */
static uint64_t hash_trimmed(const char *cells, int count)
{
    while (count > 0 && cells[count - 1] == '.')
        count--;
    for (; count > 0 && cells[0] == '.'; count--)
        cells++;
    return text_hash(cells, (size_t)count);
}

static uint64_t least_hash(const struct position *position, bool ignores_shifts)
{
    const struct mode mode = position->mode;
    const int cell_count = mode_cell_count(mode);
    char cells[MAX_CELLS] = {0};
    describe(position, cells);

    uint64_t least = UINT64_MAX;
    const struct symmetry counts = symmetries_of(mode);
    for (unsigned i = 0; i < counts.order * counts.flips * counts.shuffle; i++) {
        struct symmetry symmetry = {i % counts.order, i / counts.order % counts.flips,
                                    i / counts.order / counts.flips};
        char image[MAX_CELLS];
        for (int cell = 0; cell < cell_count; cell++)
            image[cell] = cells[image_of(mode, cell, symmetry)];
        uint64_t hash =
            ignores_shifts ? hash_trimmed(image, cell_count) : text_hash(image, (size_t)cell_count);
        least = MIN(least, hash);
    }
    return least;
}

uint64_t puzzle_shape(const struct position *position)
{
    return least_hash(position, mode_is_five_in_a_row(position->mode));
}

void puzzle_id(const struct position *position, char id[static PUZZLE_ID_SIZE])
{
    char name[MODE_NAME_SIZE];
    mode_name(position->mode, name);
    uint64_t least = least_hash(position, false);
    uint64_t number = rng_next(&(struct rng){least ^ text_hash(name, strlen(name))});
    for (int i = 0; i < PUZZLE_ID_SIZE - 1; i++, number /= strlen(digits))
        id[i] = digits[number % strlen(digits)];
    id[PUZZLE_ID_SIZE - 1] = '\0';
}
