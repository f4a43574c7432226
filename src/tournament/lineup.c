#include "tournament/lineup.h"

#include <stdlib.h>

#include "tournament/matching.h"

/* An insertion sort, which keeps equals in their shuffled order. */
static void sort_by_points(struct score *scores, int count)
{
    for (int i = 1; i < count; i++) {
        struct score moving = scores[i];
        int place = i;
        for (; place > 0 && scores[place - 1].half_points < moving.half_points; place--)
            scores[place] = scores[place - 1];
        scores[place] = moving;
    }
}

static void count_meetings(struct lineup *lineup, const struct tournament *tournament,
                           const bool *chosen)
{
    int *places = arena_alloc(lineup->memory, (size_t)tournament->entrant_count * sizeof *places);
    for (int place = 0; place < lineup->count; place++)
        places[lineup->scores[place].entrant] = place;

    lineup->meetings = arena_alloc(lineup->memory, (size_t)lineup->count * lineup->count);
    for (int i = 0; i < tournament->pairing_count; i++) {
        const int *sides = tournament->pairings[i].sides;
        if (sides[MARK_O] == NO_ENTRANT || !chosen[sides[MARK_X]] || !chosen[sides[MARK_O]])
            continue;
        int a = places[sides[MARK_X]];
        int b = places[sides[MARK_O]];
        uint8_t times = MIN(UINT8_MAX, lineup_meetings(lineup, a, b) + 1);
        lineup->meetings[a * lineup->count + b] = lineup->meetings[b * lineup->count + a] = times;
    }
}

struct lineup lineup_make(const struct tournament *tournament, const struct score *scores,
                          const bool *chosen, struct rng *rng, struct arena *memory)
{
    struct lineup lineup = {
        .scores = arena_alloc(memory, (size_t)tournament->entrant_count * sizeof *scores),
        .memory = memory,
    };
    for (int i = 0; i < tournament->entrant_count; i++) {
        if (!chosen[i])
            continue;
        uint32_t place = rng_below(rng, (uint32_t)lineup.count + 1);
        lineup.scores[lineup.count++] = lineup.scores[place];
        lineup.scores[place] = scores[i];
    }
    sort_by_points(lineup.scores, lineup.count);
    count_meetings(&lineup, tournament, chosen);
    return lineup;
}

int lineup_meetings(const struct lineup *lineup, int a, int b)
{
    return lineup->meetings[a * lineup->count + b];
}

int *lineup_match(const struct lineup *lineup, lineup_cost *cost, const void *context)
{
    int size = lineup->count + lineup->count % 2;
    int64_t *costs = arena_alloc(lineup->memory, (size_t)size * size * sizeof *costs);
    for (int a = 0; a < size; a++) {
        for (int b = a + 1; b < size; b++)
            costs[a * size + b] = costs[b * size + a] = cost(lineup, a, b, context);
    }
    return matching_cheapest(costs, size, lineup->memory);
}

int lineup_first_move_claim(const struct score *a, const struct score *b)
{
    if (a->first_move_lead != b->first_move_lead)
        return b->first_move_lead - a->first_move_lead;
    return (b->last_mark == MARK_X) - (a->last_mark == MARK_X);
}

int lineup_side_clash(const struct score *a, const struct score *b)
{
    if (a->first_move_lead * b->first_move_lead <= 0)
        return 0;
    return MIN(abs(a->first_move_lead), abs(b->first_move_lead));
}

struct pair lineup_seat(const struct score *a, const struct score *b, struct rng *rng)
{
    int claim = lineup_first_move_claim(a, b);
    if (claim > 0 || (claim == 0 && rng_below(rng, 2) == 0))
        return (struct pair){{a->entrant, b->entrant}};
    return (struct pair){{b->entrant, a->entrant}};
}
