#include "service/chores.h"

#include <stdatomic.h>
#include <stdlib.h>

#include "base/clock.h"
#include "base/memory.h"
#include "base/pool.h"
#include "store/leaderboard/leaderboard.h"
#include "store/leaderboard/milestones.h"
#include "store/leaderboard/standings.h"
#include "store/players/guesses.h"
#include "store/players/online_players.h"
#include "store/players/sessions.h"

enum {
    NAP_MS = 50,
    ASK_INTERVAL_MS = SECOND_MS
};

struct chores {
    struct db *db;
    pthread_t thread;
    atomic_bool stopping;
};

static enum error take_turn(struct chores *chores, struct arena *arena)
{
    bool claimed;
    TRY(milestones_claim_survey(chores->db, &claimed));
    if (!claimed)
        return OK;

    TRY(guesses_tidy(chores->db));
    TRY(sessions_tidy(chores->db));
    TRY(online_players_tidy(chores->db));
    TRY(standings_age(chores->db));

    struct mode_names modes;
    TRY(leaderboard_modes(chores->db, arena, &modes));
    for (size_t i = 0; i < modes.count; i++) {
        if (chores->stopping)
            return OK;
        TRY(milestones_survey(chores->db, modes.at[i]));
    }
    return milestones_survey(chores->db, ALL_MODES);
}

static void *run(void *argument)
{
    struct chores *chores = argument;
    int64_t ask_at_ms = clock_now_ms() + ASK_INTERVAL_MS;
    for (; !chores->stopping; clock_sleep_ms(NAP_MS)) {
        if (clock_now_ms() < ask_at_ms)
            continue;
        struct arena arena = {0};
        (void)take_turn(chores, &arena); /* the next turn does it all again */
        arena_finish(&arena);
        ask_at_ms = clock_now_ms() + ASK_INTERVAL_MS;
    }
    return NULL;
}

struct chores *chores_create(const char *database_url)
{
    struct chores *chores = memory_alloc(sizeof *chores);
    chores->db = db_create(database_url);
    chores->thread = pool_start_thread("chores", run, chores);
    return chores;
}

void chores_destroy(struct chores *chores)
{
    chores->stopping = true;
    pthread_join(chores->thread, NULL);
    db_destroy(chores->db);
    free(chores);
}
