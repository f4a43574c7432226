#include "train/ultimate/samples.h"

#include <stdlib.h>

#include "base/memory.h"

struct sample *samples_extend(struct samples *samples, size_t count)
{
    if (samples->count + count >= samples->capacity) {
        samples->capacity = 2 * (samples->count + count + 1);
        samples->at = memory_resize(samples->at, samples->capacity * sizeof *samples->at);
    }
    samples->count += count;
    return &samples->at[samples->count - count];
}

void samples_finish(struct samples *samples)
{
    free(samples->at);
    *samples = (struct samples){0};
}

static unsigned image_of(unsigned which, unsigned square)
{
    unsigned row = which & 1 ? 2 - square / 3 : square / 3;
    unsigned column = which & 2 ? 2 - square % 3 : square % 3;
    return which & 4 ? column * 3 + row : row * 3 + column;
}

void symmetries_init(struct symmetries *symmetries)
{
    for (unsigned which = 0; which < SYMMETRIES; which++) {
        for (unsigned set = 0; set <= ULTIMATE_ALL; set++) {
            unsigned image = 0;
            for (unsigned square = 0; square < 9; square++)
                image |= (set >> square & 1) << image_of(which, square);
            symmetries->image[which][set] = (uint16_t)image;
        }
    }
}

struct ultimate symmetries_apply(const struct symmetries *symmetries, unsigned which,
                                 const struct ultimate *game)
{
    const uint16_t *image = symmetries->image[which];
    struct ultimate turned = *game;
    for (unsigned board = 0; board < ULTIMATE_BOARDS; board++) {
        unsigned to = ultimate_member(image[1U << board], 0);
        turned.marks[MARK_X][to] = image[game->marks[MARK_X][board]];
        turned.marks[MARK_O][to] = image[game->marks[MARK_O][board]];
    }
    turned.won[MARK_X] = image[game->won[MARK_X]];
    turned.won[MARK_O] = image[game->won[MARK_O]];
    turned.closed = image[game->closed];
    if (game->target != ULTIMATE_ANY)
        turned.target = (uint8_t)image_of(which, game->target);
    return turned;
}
