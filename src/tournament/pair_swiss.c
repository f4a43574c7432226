#include "tournament/pair_swiss.h"

#include <limits.h>
#include <string.h>

enum {
    MAX_FIRST_MOVE_LEAD = 2,

    /* In a larger field everyone has so many opponents left that rules 2 and 3 do not collide. */
    SMALL_FIELD = 2 * MAX_SWISS_ROUNDS + 4,
    MAX_ATTEMPTS = 64,
};

/* Each is more than the costs below it can add up to in a round. */
static const int64_t score_cost = INT64_C(1) << 11;
static const int64_t bye_score_cost = INT64_C(1) << 35;
static const int64_t lesser_rule_cost = INT64_C(1) << 43;
static const int64_t greater_rule_cost = INT64_C(1) << 52;
static const int64_t second_bye_cost = INT64_C(1) << 58;

struct weights {
    int64_t repeat;
    int64_t uneven_sides;
    int fewest_byes;
    struct rng *noise; /* if set, sides come before scores, and chance picks among close choices */
};

/* How many pairs of a round break each rule. */
struct faults {
    int repeats;
    int uneven_sides;
};

static bool makes_sides_uneven(const struct lineup *lineup, int a, int b)
{
    return lineup_side_clash(&lineup->scores[a], &lineup->scores[b]) >= MAX_FIRST_MOVE_LEAD;
}

static int64_t cost_of(const struct lineup *lineup, int a, int b, const void *context)
{
    const struct weights *weights = context;
    const struct score *scores = lineup->scores;
    if (b == lineup->count) {
        if (scores[a].byes > weights->fewest_byes)
            return second_bye_cost;
        int above_last = scores[a].half_points - scores[lineup->count - 1].half_points;
        return weights->noise ? rng_below(weights->noise, 64) * score_cost
                              : above_last * bye_score_cost;
    }

    int64_t gap = scores[a].half_points - scores[b].half_points;
    int64_t clash = lineup_side_clash(&scores[a], &scores[b]);
    int64_t cost = gap * gap * score_cost + clash;
    if (weights->noise)
        cost += (clash * 32 + rng_below(weights->noise, 32)) * score_cost;
    if (makes_sides_uneven(lineup, a, b))
        cost += weights->uneven_sides;
    int meetings = lineup_meetings(lineup, a, b);
    if (meetings > 0)
        cost += weights->repeat + (meetings - 1) * lesser_rule_cost;
    return cost;
}

static struct faults faults_of(const struct lineup *lineup, const int *partners)
{
    struct faults faults = {0};
    for (int a = 0; a < lineup->count; a++) {
        if (partners[a] < a) {
            faults.repeats += lineup_meetings(lineup, a, partners[a]) > 0;
            faults.uneven_sides += makes_sides_uneven(lineup, a, partners[a]);
        }
    }
    return faults;
}

static int *best_partners(const struct lineup *lineup, struct rng *noise)
{
    struct weights weights = {greater_rule_cost, lesser_rule_cost, INT_MAX, noise};
    for (int place = 0; place < lineup->count; place++)
        weights.fewest_byes = MIN(weights.fewest_byes, lineup->scores[place].byes);

    int *partners = lineup_match(lineup, cost_of, &weights);
    struct faults faults = faults_of(lineup, partners);
    if (faults.repeats == 0 || faults.uneven_sides == 0)
        return partners;

    weights.repeat = lesser_rule_cost;
    weights.uneven_sides = greater_rule_cost;
    return lineup_match(lineup, cost_of, &weights);
}

/* One pair for each place that comes before its partner, in that order. */
static struct pairs seat_all(const struct lineup *lineup, const int *partners, struct rng *rng)
{
    const struct score *scores = lineup->scores;
    struct pairs pairs = {arena_alloc(lineup->memory, (size_t)lineup->count * sizeof *pairs.at), 0};
    for (int a = 0; a < lineup->count; a++) {
        if (partners[a] == lineup->count)
            pairs.at[pairs.count++] = (struct pair){{scores[a].entrant, NO_ENTRANT}};
        else if (a < partners[a])
            pairs.at[pairs.count++] = lineup_seat(&scores[a], &scores[partners[a]], rng);
    }
    return pairs;
}

/* Whether the next round can keep sides even. That does not depend on who wins this one. */
static bool leaves_even_sides(const struct lineup *lineup, const int *partners, struct pairs pairs)
{
    struct arena memory = {0};
    size_t count = (size_t)lineup->count;
    struct lineup next = {
        .scores = arena_alloc(&memory, count * sizeof *next.scores),
        .count = lineup->count,
        .meetings = arena_alloc(&memory, count * count),
        .memory = &memory,
    };
    memcpy(next.scores, lineup->scores, count * sizeof *next.scores);
    memcpy(next.meetings, lineup->meetings, count * count);

    const struct pair *pair = pairs.at;
    for (int a = 0; a < next.count; a++) {
        int b = partners[a];
        if (b < a)
            continue;
        int lead = (pair++)->sides[MARK_X] == next.scores[a].entrant ? 1 : -1;
        if (b == next.count) {
            next.scores[a].byes++;
            continue;
        }
        next.scores[a].first_move_lead += lead;
        next.scores[b].first_move_lead -= lead;
        next.meetings[a * next.count + b]++;
        next.meetings[b * next.count + a]++;
    }

    bool even = faults_of(&next, best_partners(&next, NULL)).uneven_sides == 0;
    arena_finish(&memory);
    return even;
}

struct pairs pair_swiss(const struct lineup *lineup, bool is_last_round, struct rng *rng)
{
    const int *best = best_partners(lineup, NULL);
    struct pairs first_choice = seat_all(lineup, best, rng);
    if (is_last_round || lineup->count > SMALL_FIELD ||
        leaves_even_sides(lineup, best, first_choice))
        return first_choice;

    /* Drawing lots for the sides again is often enough. Failing that, try other opponents. */
    for (int attempt = 0; attempt < MAX_ATTEMPTS; attempt++) {
        const int *partners = attempt < MAX_ATTEMPTS / 8 ? best : best_partners(lineup, rng);
        struct pairs pairs = seat_all(lineup, partners, rng);
        if (leaves_even_sides(lineup, partners, pairs))
            return pairs;
    }
    return first_choice;
}
