#include "unit.h"

#include <stdlib.h>
#include <string.h>

#include "simulated_event.h"
#include "tournament/matching.h"

enum {
    MAX_SMALL = 12,
    MAX_PAIRINGS = 4000,
};

static const int64_t impossible = INT64_MAX / 4;

/* The lowest cost of pairing those in the set `left`, by trying every way. */
static int64_t cheapest_by_trial(const int64_t *costs, int count, unsigned left)
{
    if (left == 0)
        return 0;
    int a = __builtin_ctz(left);
    int64_t best = impossible;
    for (int b = a + 1; b < count; b++) {
        if (!(left >> b & 1) || costs[a * count + b] == impossible)
            continue;
        int64_t rest = cheapest_by_trial(costs, count, left & ~(1U << a | 1U << b));
        best = MIN(best, costs[a * count + b] + rest);
    }
    return best;
}

TEST(the_matching_costs_as_little_as_the_best_of_all_matchings)
{
    struct rng rng = {1};
    for (int trial = 0; trial < 4000; trial++) {
        int count = 2 + 2 * (int)rng_below(&rng, trial % 20 == 0 ? MAX_SMALL / 2 : 5);
        uint32_t range = 2U << rng_below(&rng, 8);
        int64_t costs[MAX_SMALL * MAX_SMALL] = {0};
        for (int a = 0; a < count; a++) {
            /* Cheap groups of three make blossoms, and blossoms within blossoms. */
            for (int b = a + 1; b < count; b++) {
                int64_t apart = trial % 2 == 0 && a / 3 != b / 3 ? range : 0;
                costs[a * count + b] = costs[b * count + a] = apart + rng_below(&rng, range);
            }
        }

        struct arena memory = {0};
        const int *partners = matching_cheapest(costs, count, &memory);
        int64_t doubled = 0;
        for (int a = 0; a < count; a++) {
            assert_int_not_equal(partners[a], a);
            assert_int_equal(partners[partners[a]], a);
            doubled += costs[a * count + partners[a]];
        }
        assert_int_equal(doubled / 2, cheapest_by_trial(costs, count, (1U << count) - 1));
        arena_finish(&memory);
    }
}

static int times_met(const struct tournament *tournament, int a, int b)
{
    int times = 0;
    for (int i = 0; i < tournament->pairing_count; i++) {
        const int *sides = tournament->pairings[i].sides;
        times += (sides[0] == a && sides[1] == b) || (sides[0] == b && sides[1] == a);
    }
    return times;
}

static int widest_lead(struct event *event)
{
    const struct score *scores = scoring_tally(&event->tournament, &event->memory);
    int widest = 0;
    for (int i = 0; i < event->tournament.entrant_count; i++)
        widest = MAX(widest, abs(scores[i].first_move_lead));
    return widest;
}

static struct plan next_plan(struct event *event)
{
    return schedule_next(&event->tournament, &event->memory);
}

/* Every entrant who is in is in just one pair, and nobody else is in any. */
static void assert_everyone_is_paired(const struct tournament *tournament, struct pairs pairs)
{
    for (int entrant = 0; entrant < tournament->entrant_count; entrant++) {
        int times = 0;
        for (int i = 0; i < pairs.count; i++)
            times += (pairs.at[i].sides[0] == entrant) + (pairs.at[i].sides[1] == entrant);
        assert_int_equal(times, tournament->entrants[entrant].entry == ENTRY_IN);
    }
}

/* The Swiss rules written out again, for pairing by trial. The entrant `size` stands for the bye.
 */
static int64_t swiss_cost(const struct tournament *tournament, const struct score *scores, int a,
                          int b)
{
    int size = tournament->entrant_count;
    if (b == size) {
        for (int other = 0; other < size; other++) {
            if (scores[other].byes < scores[a].byes)
                return impossible;
        }
        return scores[a].half_points * INT64_C(100000);
    }
    if (times_met(tournament, a, b) > 0)
        return impossible;
    int lead = scores[a].first_move_lead;
    int gap = scores[a].half_points - scores[b].half_points;
    return gap * gap + (abs(lead) == 2 && lead == scores[b].first_move_lead ? 100000000 : 0);
}

static void check_swiss_round_by_trial(struct event *event, struct pairs pairs, bool is_last)
{
    const struct tournament *tournament = &event->tournament;
    const struct score *scores = scoring_tally(tournament, &event->memory);
    int size = tournament->entrant_count;
    int count = size + size % 2;
    int64_t costs[MAX_SMALL * MAX_SMALL];
    for (int a = 0; a < count; a++) {
        for (int b = a + 1; b < count; b++)
            costs[a * count + b] = costs[b * count + a] = swiss_cost(tournament, scores, a, b);
    }

    int64_t cost = 0;
    for (int i = 0; i < pairs.count; i++) {
        const int *sides = pairs.at[i].sides;
        int64_t added = costs[sides[0] * count + (sides[1] == NO_ENTRANT ? size : sides[1])];
        assert_true(sides[1] != NO_ENTRANT || added != impossible);
        cost = MIN(impossible, cost + added);
    }

    /* Before the last round, scores may give way to keep the next round's sides even. */
    int64_t best = cheapest_by_trial(costs, count, (1U << count) - 1);
    assert_int_equal(cost == impossible, best == impossible);
    if (is_last)
        assert_int_equal(cost, best);
}

TEST(a_small_swiss_is_paired_as_well_as_trying_every_pairing_can)
{
    for (uint64_t seed = 0; seed < 1500; seed++) {
        int size = 2 + (int)(seed % 9);
        int rounds = 1 + (int)(seed / 9 % (uint64_t)(size + 2));
        struct event event;
        event_init(&event, (struct tournament_settings){.system = SYSTEM_SWISS, .rounds = rounds},
                   size, size * rounds, seed);
        for (int round = 1; round <= rounds; round++) {
            struct plan plan = next_plan(&event);
            assert_int_equal(plan.kind, PLAN_PAIR);
            assert_int_equal(plan.round, round);
            assert_everyone_is_paired(&event.tournament, plan.pairs);
            check_swiss_round_by_trial(&event, plan.pairs, round == rounds);

            event_follow_plan(&event, plan);
            assert_in_range(widest_lead(&event), 0, 2);
            assert_int_equal(next_plan(&event).kind, PLAN_WAIT);
            event_end_games(&event, 100);
        }
        assert_int_equal(next_plan(&event).kind, PLAN_FINISH);
        event_finish(&event);
    }
}

TEST(a_swiss_that_people_join_and_leave_has_no_repeats_and_keeps_sides_even)
{
    for (uint64_t seed = 0; seed < 60; seed++) {
        struct event event;
        struct tournament *tournament = &event.tournament;
        event_init(&event, (struct tournament_settings){.system = SYSTEM_SWISS, .rounds = 9},
                   30 + (int)seed, MAX_PAIRINGS, seed);
        for (struct plan plan; (plan = next_plan(&event)).kind == PLAN_PAIR;) {
            assert_everyone_is_paired(tournament, plan.pairs);
            event_follow_plan(&event, plan);
            for (int i = 0; i < plan.pairs.count; i++) {
                const int *sides = plan.pairs.at[i].sides;
                assert_int_equal(times_met(tournament, sides[0], sides[1]), 1);
            }
            assert_in_range(widest_lead(&event), 0, 2);

            event_end_games(&event, 100);
            tournament->entrants[rng_below(&event.rng, 30)].entry = ENTRY_LEFT;
            tournament->entrants[rng_below(&event.rng, 30)].entry = ENTRY_IN;
            event_add_entrant(&event);
        }
        assert_int_equal(tournament->round, 9);
        event_finish(&event);
    }
}

TEST(a_swiss_has_enough_rounds_for_its_field)
{
    static const int cases[][2] = {{2, 1}, {3, 3}, {4, 3}, {8, 3}, {9, 4}, {30, 5}, {1000, 10}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct event event;
        event_init(&event, (struct tournament_settings){.system = SYSTEM_SWISS}, cases[i][0], 1, 0);
        assert_int_equal(tournament_rounds(&event.tournament), cases[i][1]);
        event_finish(&event);
    }
}

/* Plays to the end, with games ending at different times. */
static void play_out(struct event *event, int max_lead)
{
    for (struct plan plan; (plan = next_plan(event)).kind != PLAN_FINISH;) {
        if (plan.kind == PLAN_PAIR)
            event_follow_plan(event, plan);
        assert_in_range(widest_lead(event), 0, max_lead);
        event_end_games(event, 70);
    }
}

TEST(in_a_round_robin_everyone_meets_once_and_first_moves_never_differ_by_two)
{
    for (int size = 2; size <= MAX_ROUND_ROBIN_ENTRANTS; size += size < 16 ? 1 : 17) {
        struct event event;
        event_init(&event, (struct tournament_settings){.system = SYSTEM_ROUND_ROBIN}, size,
                   MAX_PAIRINGS, (uint64_t)size);
        play_out(&event, 1);
        assert_int_equal(event.tournament.pairing_count, size * (size - 1) / 2);
        for (int a = 0; a < size; a++) {
            for (int b = a + 1; b < size; b++)
                assert_int_equal(times_met(&event.tournament, a, b), 1);
        }
        event_finish(&event);
    }
}

TEST(with_both_sides_each_pair_plays_twice_and_each_moves_first_once)
{
    for (int trial = 0; trial < 16; trial++) {
        enum system system = trial % 2 == 0 ? SYSTEM_SWISS : SYSTEM_ROUND_ROBIN;
        struct event event;
        event_init(&event, (struct tournament_settings){.system = system, .both_sides = true},
                   2 + trial / 2, MAX_PAIRINGS, (uint64_t)trial);
        play_out(&event, 1);
        assert_int_equal(widest_lead(&event), 0);
        assert_int_equal(event.tournament.round, tournament_rounds(&event.tournament));
        for (int i = 0; i < event.tournament.pairing_count; i++) {
            const int *sides = event.tournament.pairings[i].sides;
            assert_int_equal(times_met(&event.tournament, sides[0], sides[1]),
                             sides[1] == NO_ENTRANT ? 1 : 2);
        }
        event_finish(&event);
    }
}

TEST(whoever_leaves_a_round_robin_gives_each_remaining_opponent_the_points)
{
    for (int games = 1; games <= 2; games++) {
        struct event event;
        struct tournament_settings settings = {.system = SYSTEM_ROUND_ROBIN,
                                               .both_sides = games > 1};
        event_init(&event, settings, 5, MAX_PAIRINGS, 1);
        event.tournament.entrants[2].entry = ENTRY_LEFT;
        play_out(&event, 2);
        const struct score *scores = scoring_tally(&event.tournament, &event.memory);
        for (int i = 0; i < 5; i++) {
            assert_int_equal(scores[i].byes, i == 2 ? 0 : games);
            assert_int_equal(scores[i].wins + scores[i].draws + scores[i].losses,
                             i == 2 ? 0 : 3 * games);
        }
        event_finish(&event);
    }
}

static void check_arena_pairs(struct event *event, struct pairs pairs)
{
    const struct score *scores = scoring_tally(&event->tournament, &event->memory);
    int free_count = 0;
    for (int i = 0; i < event->tournament.entrant_count; i++)
        free_count += !scores[i].playing;
    for (int i = 0; i < pairs.count; i++) {
        const struct score *x = &scores[pairs.at[i].sides[MARK_X]];
        const struct score *o = &scores[pairs.at[i].sides[MARK_O]];
        assert_false(x->playing || o->playing);
        assert_true(x->first_move_lead <= o->first_move_lead);
        if (event->tournament.entrant_count > 2)
            assert_true(x->last_opponent != o->entrant && o->last_opponent != x->entrant);
    }
    assert_in_range(free_count - 2 * pairs.count, 0, 3);
}

TEST(an_arena_keeps_everyone_playing_and_never_repeats_the_last_opponent)
{
    for (int size = 2; size <= 31; size += size < 9 ? 1 : 11) {
        struct event event;
        event_init(&event, (struct tournament_settings){.system = SYSTEM_ARENA, .minutes = 5}, size,
                   MAX_PAIRINGS, (uint64_t)size);
        for (struct plan plan; (plan = next_plan(&event)).kind != PLAN_FINISH;) {
            if (plan.kind == PLAN_PAIR) {
                assert_true(tournament_left_ms(&event.tournament) > 0);
                check_arena_pairs(&event, plan.pairs);
                event_follow_plan(&event, plan);
            }
            event_end_games(&event, 40);
        }

        assert_int_equal(tournament_left_ms(&event.tournament), 0);
        const struct score *scores = scoring_tally(&event.tournament, &event.memory);
        for (int i = 0; i < size; i++) {
            assert_false(scores[i].playing);
            assert_true(scores[i].wins + scores[i].draws + scores[i].losses >= 12);
        }
        event_finish(&event);
    }
}

TEST(an_arena_pairs_winners_with_winners)
{
    struct event event;
    event_init(&event, (struct tournament_settings){.system = SYSTEM_ARENA, .minutes = 5}, 8, 20,
               1);
    for (int i = 0; i < 4; i++)
        event_add_pairing(&event, i, i + 4, RESULT_X_WINS);
    struct plan plan = next_plan(&event);
    assert_int_equal(plan.pairs.count, 4);
    for (int i = 0; i < 4; i++)
        assert_int_equal(plan.pairs.at[i].sides[0] / 4, plan.pairs.at[i].sides[1] / 4);
    event_finish(&event);
}

TEST(an_outage_takes_no_time_from_an_arena)
{
    struct event event;
    event_init(&event, (struct tournament_settings){.system = SYSTEM_ARENA, .minutes = 5}, 2, 1, 1);
    event.tournament.as_of.now_ms += 3 * MINUTE_MS;
    event.tournament.as_of.down_ms += 2 * MINUTE_MS;
    assert_int_equal(tournament_left_ms(&event.tournament), 4 * MINUTE_MS);
    event_finish(&event);
}

TEST(someone_who_missed_a_game_sits_out_until_they_ask_to_play)
{
    struct event event;
    struct tournament *tournament = &event.tournament;
    event_init(&event, (struct tournament_settings){.system = SYSTEM_SWISS, .rounds = 3}, 2, 9, 1);
    event_follow_plan(&event, next_plan(&event));
    event_end_games(&event, 100);
    tournament->pairings[0].absent = 1;

    struct plan plan = next_plan(&event);
    assert_int_equal(plan.kind, PLAN_WAIT);
    tournament->as_of.now_ms = plan.until_ms;
    assert_int_equal(next_plan(&event).kind, PLAN_FINISH);

    tournament->entrants[1].joined_at_ms = tournament->as_of.now_ms;
    assert_int_equal(next_plan(&event).kind, PLAN_PAIR);
    event_finish(&event);
}

/* Entrant 0 has 2 points, 1 and 2 have 1.5, and 3 has 1, from a bye. */
static const struct score *standings_of_sample(struct event *event, enum system system)
{
    event_init(event, (struct tournament_settings){.system = system}, 4, 9, 1);
    event_add_pairing(event, 0, 1, RESULT_X_WINS);
    event_add_pairing(event, 3, 0, RESULT_X_WINS)->corrected = RESULT_O_WINS;
    event_add_pairing(event, 1, 2, RESULT_DRAW);
    event_add_pairing(event, 1, 3, RESULT_X_WINS);
    event_add_pairing(event, 2, NO_ENTRANT, RESULT_X_WINS);
    event_add_pairing(event, 3, NO_ENTRANT, RESULT_X_WINS);
    event_add_pairing(event, 2, 0, RESULT_VOID);
    event_add_pairing(event, 2, 3, RESULT_OPEN);
    int count;
    const struct score *standings = scoring_standings(&event->tournament, &event->memory, &count);
    assert_int_equal(count, 4);
    return standings;
}

TEST(ties_go_by_buchholz_in_a_swiss_and_sonneborn_berger_in_a_round_robin)
{
    static const int half_points[] = {4, 3, 3, 2};
    static const double tie_breaks[SYSTEM_COUNT][4] = {
        [SYSTEM_ARENA] = {2, 1, 0, 0},
        [SYSTEM_SWISS] = {2.5, 4.5, 1.5, 3.5},
        [SYSTEM_ROUND_ROBIN] = {2.5, 1.75, 0.75, 0},
    };
    for (enum system system = 0; system < SYSTEM_COUNT; system++) {
        struct event event;
        const struct score *standings = standings_of_sample(&event, system);
        for (int i = 0; i < 4; i++) {
            assert_int_equal(standings[i].entrant, i);
            assert_int_equal(standings[i].rank, i + 1);
            assert_int_equal(standings[i].half_points, half_points[i]);
            assert_int_equal(standings[i].tie_break, (int)(4 * tie_breaks[system][i]));
        }
        event_finish(&event);
    }
}

TEST(entrants_who_tie_share_a_rank_and_a_removed_one_is_not_shown)
{
    struct event event;
    event_init(&event, (struct tournament_settings){.system = SYSTEM_SWISS}, 4, 2, 1);
    event_add_pairing(&event, 0, 1, RESULT_O_WINS);
    event_add_pairing(&event, 2, 3, RESULT_O_WINS);
    event.tournament.entrants[0].entry = ENTRY_REMOVED;
    int count;
    const struct score *standings = scoring_standings(&event.tournament, &event.memory, &count);
    assert_int_equal(count, 3);
    assert_int_equal(standings[0].rank, 1);
    assert_int_equal(standings[1].rank, 1);
    assert_int_equal(standings[2].rank, 3);
    event_finish(&event);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_matching_costs_as_little_as_the_best_of_all_matchings),
        cmocka_unit_test(a_small_swiss_is_paired_as_well_as_trying_every_pairing_can),
        cmocka_unit_test(a_swiss_that_people_join_and_leave_has_no_repeats_and_keeps_sides_even),
        cmocka_unit_test(a_swiss_has_enough_rounds_for_its_field),
        cmocka_unit_test(in_a_round_robin_everyone_meets_once_and_first_moves_never_differ_by_two),
        cmocka_unit_test(with_both_sides_each_pair_plays_twice_and_each_moves_first_once),
        cmocka_unit_test(whoever_leaves_a_round_robin_gives_each_remaining_opponent_the_points),
        cmocka_unit_test(an_arena_keeps_everyone_playing_and_never_repeats_the_last_opponent),
        cmocka_unit_test(an_arena_pairs_winners_with_winners),
        cmocka_unit_test(an_outage_takes_no_time_from_an_arena),
        cmocka_unit_test(someone_who_missed_a_game_sits_out_until_they_ask_to_play),
        cmocka_unit_test(ties_go_by_buchholz_in_a_swiss_and_sonneborn_berger_in_a_round_robin),
        cmocka_unit_test(entrants_who_tie_share_a_rank_and_a_removed_one_is_not_shown),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
