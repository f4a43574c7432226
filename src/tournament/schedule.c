#include "tournament/schedule.h"

#include <string.h>

#include "base/text.h"
#include "tournament/pair_arena.h"
#include "tournament/pair_round_robin.h"
#include "tournament/pair_swiss.h"

/* What every decision starts from. */
struct room {
    const struct tournament *tournament;
    struct arena *memory;
    struct rng rng;
    struct score *scores;
    bool *present; /* for each entrant: has not left, and is not away */
    int present_count;
    int away_count;
    bool any_playing;
    int64_t last_ended_at_ms;
};

static struct room look_round(const struct tournament *tournament, struct arena *memory)
{
    struct room room = {
        .tournament = tournament,
        .memory = memory,
        .rng = {text_hash(tournament->id, strlen(tournament->id)) + (uint64_t)tournament->round},
        .scores = scoring_tally(tournament, memory),
        .present = arena_alloc(memory, (size_t)tournament->entrant_count * sizeof *room.present),
    };
    for (int i = 0; i < tournament->entrant_count; i++) {
        const struct score *score = &room.scores[i];
        bool is_in = tournament->entrants[i].entry == ENTRY_IN;
        room.present[i] = is_in && !score->away;
        room.present_count += room.present[i];
        room.away_count += is_in && score->away;
        room.any_playing |= score->playing;
        room.last_ended_at_ms = MAX(room.last_ended_at_ms, score->last_ended_at_ms);
    }
    return room;
}

static struct plan wait_until(int64_t until_ms)
{
    return (struct plan){.kind = PLAN_WAIT, .until_ms = until_ms};
}

static struct plan finish(void)
{
    return (struct plan){.kind = PLAN_FINISH};
}

static struct plan play(int round, struct pairs pairs)
{
    return (struct plan){.kind = PLAN_PAIR, .round = round, .pairs = pairs};
}

/* Games that are being played when the time runs out are finished, and count. */
static struct plan next_in_arena(struct room *room)
{
    const struct tournament *tournament = room->tournament;
    int64_t now_ms = tournament_now_ms(tournament);
    int64_t left_ms = tournament_left_ms(tournament);
    if (left_ms == 0 || tournament->pairing_count >= MAX_ARENA_GAMES)
        return room->any_playing ? wait_until(INT64_MAX) : finish();

    int64_t until_ms = now_ms + left_ms;
    bool *ready = arena_alloc(room->memory, (size_t)tournament->entrant_count * sizeof *ready);
    for (int i = 0; i < tournament->entrant_count; i++) {
        if (!room->present[i] || room->scores[i].playing)
            continue;
        int64_t rested_at_ms = room->scores[i].last_ended_at_ms + BREAK_MS;
        ready[i] = rested_at_ms <= now_ms;
        if (!ready[i])
            until_ms = MIN(until_ms, rested_at_ms);
    }

    struct lineup lineup = lineup_make(tournament, room->scores, ready, &room->rng, room->memory);
    struct pairs pairs = pair_arena(&lineup, room->present_count == 2, &room->rng);
    return pairs.count > 0 ? play(tournament->round + 1, pairs) : wait_until(until_ms);
}

/*
 * The second games that the pairs of this round can start now. Sets `until_ms` to when the next
 * one can, if any is only waiting for its break to end.
 */
static struct pairs return_games(const struct room *room, int64_t *until_ms)
{
    const struct tournament *tournament = room->tournament;
    size_t size = (size_t)tournament->entrant_count;
    int *appearances = arena_alloc(room->memory, size * sizeof *appearances);
    int first = tournament->pairing_count;
    while (first > 0 && tournament->pairings[first - 1].round == tournament->round) {
        const int *sides = tournament->pairings[--first].sides;
        appearances[sides[MARK_X]]++;
        if (sides[MARK_O] != NO_ENTRANT)
            appearances[sides[MARK_O]]++;
    }

    struct pairs pairs = {arena_alloc(room->memory, size * sizeof *pairs.at), 0};
    for (int i = first; i < tournament->pairing_count; i++) {
        const struct pairing *pairing = &tournament->pairings[i];
        int x = pairing->sides[MARK_O];
        int o = pairing->sides[MARK_X];
        if (tournament_is_bye(pairing) || pairing->played == RESULT_OPEN ||
            appearances[x] + appearances[o] > 2 || (!room->present[x] && !room->present[o]))
            continue;
        if (pairing->ended_at_ms + BREAK_MS > tournament_now_ms(tournament))
            *until_ms = MIN(*until_ms, pairing->ended_at_ms + BREAK_MS);
        else if (room->present[x] && room->present[o])
            pairs.at[pairs.count++] = (struct pair){{x, o}};
        else
            pairs.at[pairs.count++] = (struct pair){{room->present[x] ? x : o, NO_ENTRANT}};
    }
    return pairs;
}

static struct pairs pair_round(struct room *room, int round)
{
    const struct tournament *tournament = room->tournament;
    if (tournament->settings.system == SYSTEM_SWISS) {
        struct lineup lineup =
            lineup_make(tournament, room->scores, room->present, &room->rng, room->memory);
        return pair_swiss(&lineup, round == tournament_rounds(tournament), &room->rng);
    }

    struct pairs pairs =
        pair_round_robin(tournament, room->scores, room->present, round, room->memory);

    /* The others could win two games against this opponent, so a missing one is worth two byes. */
    int count = tournament->settings.both_sides ? pairs.count : 0;
    for (int i = 0; i < count; i++) {
        if (pairs.at[i].sides[MARK_O] == NO_ENTRANT)
            pairs.at[pairs.count++] = pairs.at[i];
    }
    return pairs;
}

static struct plan next_in_rounds(struct room *room)
{
    const struct tournament *tournament = room->tournament;
    int64_t until_ms = INT64_MAX;
    if (tournament->settings.both_sides) {
        struct pairs pairs = return_games(room, &until_ms);
        if (pairs.count > 0)
            return play(tournament->round, pairs);
    }
    if (room->any_playing || until_ms != INT64_MAX)
        return wait_until(until_ms);
    if (tournament->round >= tournament_rounds(tournament) ||
        room->present_count + room->away_count < 2)
        return finish();

    int64_t now_ms = tournament_now_ms(tournament);
    if (room->present_count < 2) {
        until_ms = MAX(room->last_ended_at_ms, tournament->resumed_at_ms) + EMPTY_ROOM_MS;
        return now_ms < until_ms ? wait_until(until_ms) : finish();
    }
    if (now_ms < room->last_ended_at_ms + BREAK_MS)
        return wait_until(room->last_ended_at_ms + BREAK_MS);
    return play(tournament->round + 1, pair_round(room, tournament->round + 1));
}

struct plan schedule_next(const struct tournament *tournament, struct arena *memory)
{
    if (tournament->stage != STAGE_RUNNING)
        return wait_until(INT64_MAX);
    struct room room = look_round(tournament, memory);
    return tournament->settings.system == SYSTEM_ARENA ? next_in_arena(&room)
                                                       : next_in_rounds(&room);
}
