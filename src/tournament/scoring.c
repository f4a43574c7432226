#include "tournament/scoring.h"

#include <stdlib.h>

static int half_points_of(enum result result, enum mark mark)
{
    if (result == RESULT_DRAW)
        return 1;
    return result == (mark == MARK_X ? RESULT_X_WINS : RESULT_O_WINS) ? 2 : 0;
}

static bool counts(enum result result)
{
    return result != RESULT_OPEN && result != RESULT_VOID;
}

static void add_game(struct score *score, const struct entrant *entrant,
                     const struct pairing *pairing, enum mark mark)
{
    score->first_move_lead += mark == MARK_X ? 1 : -1;
    score->last_mark = mark;
    score->last_opponent = pairing->sides[mark_other(mark)];
    score->last_ended_at_ms = MAX(score->last_ended_at_ms, pairing->ended_at_ms);
    score->playing |= pairing->played == RESULT_OPEN;
    score->away |=
        pairing->absent == score->entrant && pairing->ended_at_ms > entrant->joined_at_ms;

    enum result result = tournament_result(pairing);
    if (!counts(result))
        return;
    int half_points = half_points_of(result, mark);
    score->half_points += half_points;
    score->wins += half_points == 2;
    score->draws += half_points == 1;
    score->losses += half_points == 0;
}

/* What one game adds to a tie-break, in quarter points. */
static int tie_break_of(enum system system, int half_points, const struct score *opponent)
{
    if (system == SYSTEM_SWISS)
        return 2 * opponent->half_points;
    if (system == SYSTEM_ROUND_ROBIN)
        return half_points * opponent->half_points;
    return half_points == 2 ? 4 : 0;
}

static void add_tie_breaks(const struct tournament *tournament, struct score *scores)
{
    for (int i = 0; i < tournament->pairing_count; i++) {
        const struct pairing *pairing = &tournament->pairings[i];
        enum result result = tournament_result(pairing);
        if (tournament_is_bye(pairing) || !counts(result))
            continue;
        for (enum mark mark = MARK_X; mark <= MARK_O; mark++) {
            const struct score *opponent = &scores[pairing->sides[mark_other(mark)]];
            scores[pairing->sides[mark]].tie_break +=
                tie_break_of(tournament->settings.system, half_points_of(result, mark), opponent);
        }
    }
}

struct score *scoring_tally(const struct tournament *tournament, struct arena *memory)
{
    struct score *scores = arena_alloc(memory, (size_t)tournament->entrant_count * sizeof *scores);
    for (int i = 0; i < tournament->entrant_count; i++)
        scores[i] =
            (struct score){.entrant = i, .last_mark = MARK_NONE, .last_opponent = NO_ENTRANT};

    for (int i = 0; i < tournament->pairing_count; i++) {
        const struct pairing *pairing = &tournament->pairings[i];
        if (tournament_is_bye(pairing)) {
            scores[pairing->sides[MARK_X]].byes++;
            scores[pairing->sides[MARK_X]].half_points += 2;
            continue;
        }
        for (enum mark mark = MARK_X; mark <= MARK_O; mark++) {
            int side = pairing->sides[mark];
            add_game(&scores[side], &tournament->entrants[side], pairing, mark);
        }
    }
    add_tie_breaks(tournament, scores);
    return scores;
}

static int compare_merit(const struct score *a, const struct score *b)
{
    if (a->half_points != b->half_points)
        return b->half_points - a->half_points;
    return b->tie_break - a->tie_break;
}

static int compare_places(const void *left, const void *right)
{
    const struct score *a = left;
    const struct score *b = right;
    int order = compare_merit(a, b);
    return order != 0 ? order : a->entrant - b->entrant;
}

struct score *scoring_standings(const struct tournament *tournament, struct arena *memory,
                                int *count)
{
    struct score *scores = scoring_tally(tournament, memory);
    *count = 0;
    for (int i = 0; i < tournament->entrant_count; i++) {
        if (tournament_shows(&tournament->entrants[i]))
            scores[(*count)++] = scores[i];
    }

    qsort(scores, (size_t)*count, sizeof *scores, compare_places);
    for (int i = 0; i < *count; i++) {
        bool tied = i > 0 && compare_merit(&scores[i - 1], &scores[i]) == 0;
        scores[i].rank = tied ? scores[i - 1].rank : i + 1;
    }
    return scores;
}
