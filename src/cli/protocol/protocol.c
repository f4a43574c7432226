#include "cli/protocol/protocol.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

struct search_limits protocol_limits(const struct contestant *contestant, int default_ms,
                                     int most_ms)
{
    struct search_limits limits = contestant->limits;
    if (!limits.time_ms && !limits.nodes)
        limits.time_ms = default_ms;
    if (limits.time_ms && most_ms)
        limits.time_ms = MIN(limits.time_ms, most_ms);
    return limits;
}

cell_t protocol_choose(struct contestant *contestant, const struct position *position,
                       const struct search_limits *limits)
{
    return search_choose(contestant->searcher, position, contestant->level,
                         rng_next(&contestant->rng), limits);
}

const char *protocol_after_word(const char *line, const char *word)
{
    size_t length = strcspn(line, " \t");
    if (length != strlen(word) || strncasecmp(line, word, length) != 0)
        return NULL;
    return line + length + strspn(line + length, " \t");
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
