#include "tournament/pair_round_robin.h"

static void add_pair(struct pairs *pairs, const struct score *scores, const bool *present, int x,
                     int o)
{
    if (!present[x] && !present[o])
        return;

    /* Only a missed game can put the planned X ahead of O in first moves. */
    bool swap =
        !present[x] || (present[o] && scores[x].first_move_lead > scores[o].first_move_lead);
    struct pair pair = swap ? (struct pair){{o, x}} : (struct pair){{x, o}};
    if (!present[pair.sides[MARK_O]])
        pair.sides[MARK_O] = NO_ENTRANT;
    pairs->at[pairs->count++] = pair;
}

struct pairs pair_round_robin(const struct tournament *tournament, const struct score *scores,
                              const bool *present, int round, struct arena *memory)
{
    int *field = arena_alloc(memory, (size_t)tournament->entrant_count * sizeof *field);
    int size = 0;
    for (int i = 0; i < tournament->entrant_count; i++) {
        if (tournament->entrants[i].in_field)
            field[size++] = i;
    }

    /*
     * An odd number stand in a circle. One of them is the pivot, and those at the same distance on
     * either side of the pivot meet. The pivot moves on by one each round, so sides alternate.
     */
    struct pairs pairs = {arena_alloc(memory, (size_t)size * sizeof *pairs.at), 0};
    int circle = size % 2 == 0 ? size - 1 : size;
    int pivot = round - 1;
    for (int distance = 1; distance < circle; distance += 2) {
        add_pair(&pairs, scores, present, field[(pivot + distance) % circle],
                 field[(pivot + circle - distance) % circle]);
    }

    /* In an even field the last entrant stands outside the circle, and meets each pivot. */
    if (circle < size && pivot % 2 == 0)
        add_pair(&pairs, scores, present, field[pivot], field[circle]);
    else if (circle < size)
        add_pair(&pairs, scores, present, field[circle], field[pivot]);
    return pairs;
}
