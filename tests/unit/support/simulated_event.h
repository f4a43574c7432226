/* A tournament that is played in memory, with seeded random results. */
#pragma once

#include <stdio.h>

#include "tournament/schedule.h"

struct event {
    struct tournament tournament;
    struct arena memory;
    struct rng rng;
};

static inline void event_add_entrant(struct event *event)
{
    struct tournament *tournament = &event->tournament;
    int index = tournament->entrant_count++;
    tournament->entrants[index] = (struct entrant){
        .player_id = index + 100,
        .in_field = true,
        .joined_at_ms = tournament->as_of.now_ms,
    };
}

/* Starts an event with room for `max_pairings`, and for as many latecomers as it has entrants. */
static inline void event_init(struct event *event, struct tournament_settings settings, int size,
                              int max_pairings, uint64_t seed)
{
    *event = (struct event){.rng = {seed}};
    event->tournament = (struct tournament){
        .settings = settings,
        .stage = STAGE_RUNNING,
        .entrants = arena_alloc(&event->memory, 2 * (size_t)size * sizeof(struct entrant)),
        .pairings = arena_alloc(&event->memory, (size_t)max_pairings * sizeof(struct pairing)),
        .resumed_at_ms = DAY_MS,
        .as_of = {.now_ms = DAY_MS},
    };
    snprintf(event->tournament.id, sizeof event->tournament.id, "%u", (unsigned)seed);
    for (int i = 0; i < size; i++)
        event_add_entrant(event);
}

static inline void event_finish(struct event *event)
{
    arena_finish(&event->memory);
}

static inline struct pairing *event_add_pairing(struct event *event, int x, int o,
                                                enum result result)
{
    struct tournament *tournament = &event->tournament;
    struct pairing *pairing = &tournament->pairings[tournament->pairing_count++];
    *pairing = (struct pairing){
        .round = tournament->round,
        .sides = {x, o},
        .played = o == NO_ENTRANT ? RESULT_X_WINS : result,
        .absent = NO_ENTRANT,
    };
    return pairing;
}

static inline void event_follow_plan(struct event *event, struct plan plan)
{
    event->tournament.round = plan.round;
    for (int i = 0; i < plan.pairs.count; i++)
        event_add_pairing(event, plan.pairs.at[i].sides[MARK_X], plan.pairs.at[i].sides[MARK_O],
                          RESULT_OPEN);
}

/* Ends each open game with this chance in a hundred, and lets the break pass. */
static inline void event_end_games(struct event *event, uint32_t percent)
{
    static const enum result results[] = {RESULT_X_WINS, RESULT_X_WINS, RESULT_X_WINS,
                                          RESULT_O_WINS, RESULT_O_WINS, RESULT_DRAW};
    struct tournament *tournament = &event->tournament;
    tournament->as_of.now_ms += SECOND_MS;
    for (int i = 0; i < tournament->pairing_count; i++) {
        struct pairing *pairing = &tournament->pairings[i];
        if (pairing->played == RESULT_OPEN && rng_below(&event->rng, 100) < percent) {
            pairing->played = results[rng_below(&event->rng, COUNT_OF(results))];
            pairing->ended_at_ms = tournament->as_of.now_ms;
        }
    }
    tournament->as_of.now_ms += BREAK_MS;
}
