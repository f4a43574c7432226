#include "tournament/pair_arena.h"

enum {
    /* Costs in squared half points: one more meeting is as bad as a gap of one point. */
    MEETING_COST = 4,
    SIDE_CLASH_COST = 2,
};

static const int64_t waiting_cost = INT64_C(1) << 32;
static const int64_t repeat_cost = INT64_C(1) << 44;

static bool have_just_met(const struct score *a, const struct score *b)
{
    return a->last_opponent == b->entrant || b->last_opponent == a->entrant;
}

/* How many in the lineup have played since this one last did. */
static int count_fresher(const struct lineup *lineup, const struct score *score)
{
    int count = 0;
    for (int place = 0; place < lineup->count; place++)
        count += lineup->scores[place].last_ended_at_ms > score->last_ended_at_ms;
    return count;
}

static int64_t cost_of(const struct lineup *lineup, int a, int b, const void *context)
{
    (void)context;
    const struct score *scores = lineup->scores;
    if (b == lineup->count)
        return count_fresher(lineup, &scores[a]) * waiting_cost;
    if (have_just_met(&scores[a], &scores[b]))
        return repeat_cost;

    int64_t gap = scores[a].half_points - scores[b].half_points;
    return gap * gap + MEETING_COST * lineup_meetings(lineup, a, b) +
           SIDE_CLASH_COST * lineup_side_clash(&scores[a], &scores[b]);
}

struct pairs pair_arena(const struct lineup *lineup, bool may_repeat, struct rng *rng)
{
    const struct score *scores = lineup->scores;
    const int *partners = lineup_match(lineup, cost_of, NULL);
    struct pairs pairs = {arena_alloc(lineup->memory, (size_t)lineup->count * sizeof *pairs.at), 0};
    for (int a = 0; a < lineup->count; a++) {
        int b = partners[a];
        if (a < b && b < lineup->count && (may_repeat || !have_just_met(&scores[a], &scores[b])))
            pairs.at[pairs.count++] = lineup_seat(&scores[a], &scores[b], rng);
    }
    return pairs;
}
