#include "cli/protocol/protocol.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

cell_t protocol_choose(struct contestant *contestant, const struct position *position,
                       int default_ms, int most_ms)
{
    struct search_limits limits = contestant->limits;
    if (!limits.time_ms && !limits.nodes)
        limits.time_ms = default_ms;
    if (limits.time_ms && most_ms)
        limits.time_ms = MIN(limits.time_ms, most_ms);
    return search_choose(contestant->searcher, position, contestant->level,
                         rng_next(&contestant->rng), &limits);
}

bool protocol_numbers(const char *text, int count, int *numbers)
{
    for (int i = 0; i < count; i++) {
        if (i > 0 && *text == ',')
            text++;
        char *end;
        long number = strtol(text, &end, 10);
        if (end == text || number < INT_MIN || number > INT_MAX)
            return false;
        numbers[i] = (int)number;
        text = end + strspn(end, " \t");
    }
    return *text == '\0';
}

cell_t protocol_cell(struct mode mode, struct spot spot)
{
    if (spot.column < 0 || spot.column >= mode.width || spot.row < 0 ||
        spot.row >= mode.height * mode.layers)
        return NO_CELL;
    int layer = spot.row / mode.height;
    int row = mode.height - 1 - spot.row % mode.height;
    return (cell_t)((layer * mode.height + row) * mode.width + spot.column);
}

struct spot protocol_spot(struct mode mode, cell_t cell)
{
    int layer = cell / mode.width / mode.height;
    int row = cell / mode.width % mode.height;
    return (struct spot){layer * mode.height + mode.height - 1 - row, cell % mode.width};
}
