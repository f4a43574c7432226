#include "game/ratings/standing.h"

#include <time.h>

#include "base/clock.h"

enum {
    NEWCOMER_WINS_A_DAY = 5
};

const char *const period_names[PERIOD_COUNT] = {"all", "day", "week", "month"};

static int month_number(int64_t unix_ms)
{
    time_t seconds = unix_ms / SECOND_MS;
    struct tm date;
    gmtime_r(&seconds, &date);
    return (date.tm_year - 70) * 12 + date.tm_mon;
}

int period_number(enum period period, int64_t unix_ms)
{
    int day = (int)(unix_ms / DAY_MS);
    switch (period) {
    case PERIOD_DAY:
        return day;
    case PERIOD_WEEK:
        return (day + 3) / 7; /* 1970 began on a Thursday */
    case PERIOD_MONTH:
        return month_number(unix_ms);
    default:
        return 0;
    }
}

int tally_games(struct tally tally)
{
    return tally.wins + tally.draws + tally.losses;
}

/* A newcomer is in their first game, or gives this one up without ever having scored. */
static bool beats_newcomer(const struct game *game, struct tally loser)
{
    enum ending ending = game->result.ending;
    bool gave_up = ending == ENDING_RESIGN || ending == ENDING_TIMEOUT;
    return loser.wins + loser.draws == 0 && (loser.losses == 0 || gave_up);
}

bool standing_admit(struct standing *const totals[static 2], const struct game *game)
{
    enum mark winner = game->result.winner;
    if (winner == MARK_NONE || game->terms.opponent == OPPONENT_BOT ||
        !beats_newcomer(game, totals[mark_other(winner)]->tallies[PERIOD_ALL]))
        return true;

    /* Much more than a day ahead means that the database's clock has been put back. */
    int64_t ahead_ms = totals[winner]->newcomer_wins_until_ms - game->ended_at_ms;
    if (ahead_ms < 0 || ahead_ms > 2 * (int64_t)DAY_MS)
        ahead_ms = 0;
    ahead_ms += DAY_MS / NEWCOMER_WINS_A_DAY;
    if (ahead_ms > DAY_MS + MINUTE_MS) /* games can be stored a little out of order */
        return false;
    totals[winner]->newcomer_wins_until_ms = game->ended_at_ms + ahead_ms;
    return true;
}

void standing_count(struct standing *standing, const struct game *game, enum mark mark)
{
    for (enum period period = 0; period < PERIOD_COUNT; period++) {
        struct tally *tally = &standing->tallies[period];
        int number = period_number(period, game->ended_at_ms);
        /* A tally that is further ahead was made by a clock that has since been put back. */
        if (number > tally->period_number ||
            period_number(period, game->ended_at_ms + MINUTE_MS) < tally->period_number)
            *tally = (struct tally){.period_number = number};
        if (number < tally->period_number)
            continue; /* ended before midnight, but stored after a game that ended past it */

        tally->wins += game->result.winner == mark;
        tally->draws += game->result.winner == MARK_NONE;
        tally->losses += game->result.winner == mark_other(mark);
    }
}

static double score_of(const struct game *game, enum mark mark)
{
    if (game->result.winner == MARK_NONE)
        return 0.5;
    return game->result.winner == mark ? 1 : 0;
}

void standing_rate(struct standing *const sides[static 2], struct game *game)
{
    struct rating before[2];
    for (enum mark mark = MARK_X; mark <= MARK_O; mark++) {
        int level = game->players[mark].bot_level;
        int64_t since_ms = sides[mark]->rated_at_ms;
        int64_t idle_ms = since_ms != 0 ? game->ended_at_ms - since_ms : 0;
        before[mark] =
            level != 0 ? rating_of_bot(level) : rating_after_idle(sides[mark]->rating, idle_ms);
    }

    for (enum mark mark = MARK_X; mark <= MARK_O; mark++) {
        struct rated_game played = {before[mark_other(mark)], score_of(game, mark)};
        bool is_pinned = game->players[mark].bot_level != 0;
        struct rating after = is_pinned ? before[mark] : rating_after(before[mark], &played, 1);
        sides[mark]->rating = after;
        sides[mark]->rated_at_ms = is_pinned ? 0 : game->ended_at_ms;
        game->ratings[mark] =
            (struct rating_change){rating_shown(before[mark]), rating_shown(after)};
    }
}
