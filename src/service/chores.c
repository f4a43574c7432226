#include "service/chores.h"

#include <stdatomic.h>
#include <stdlib.h>

#include "base/clock.h"
#include "base/memory.h"
#include "base/threads/pool.h"
#include "service/commands/delete_player.h"
#include "service/unit/batch.h"
#include "store/leaderboard/leaderboard.h"
#include "store/leaderboard/milestones.h"
#include "store/leaderboard/standings.h"
#include "store/players/guesses.h"
#include "store/players/idle_guests.h"
#include "store/players/online_players.h"
#include "store/players/sessions.h"

enum {
    NAP_MS = 50,
    GUEST_ROUNDS_APART_MS = 60 * MINUTE_MS,
    ASK_INTERVAL_MS = SECOND_MS
};

struct chores {
    struct db *db;
    pthread_t thread;
    atomic_bool stopping;
    struct review_workers *reviews;

    int forget_guests_days; /* or 0 */
    int64_t guests_after_id;
    int64_t guests_at_ms;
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

/* One small step of a round through all the players. A guest who is missed waits for the next. */
static void forget_next_guest(struct chores *chores)
{
    struct command forget = {.type = &command_forget_guest};
    if (chores->forget_guests_days == 0 || clock_now_ms() < chores->guests_at_ms ||
        idle_guests_find(chores->db, chores->forget_guests_days, &chores->guests_after_id,
                         &forget.caller.player_id) != OK)
        return;
    if (forget.caller.player_id != 0)
        (void)batch_run_alone(chores->db, &forget);
    if (chores->guests_after_id == 0)
        chores->guests_at_ms = clock_now_ms() + GUEST_ROUNDS_APART_MS;
}

static void *run(void *argument)
{
    struct chores *chores = argument;
    int64_t ask_at_ms = clock_now_ms() + ASK_INTERVAL_MS;
    for (; !chores->stopping; clock_sleep_ms(NAP_MS)) {
        forget_next_guest(chores);
        if (clock_now_ms() < ask_at_ms)
            continue;
        review_workers_wake(chores->reviews);
        struct arena arena = {0};
        (void)take_turn(chores, &arena); /* the next turn does it all again */
        arena_finish(&arena);
        ask_at_ms = clock_now_ms() + ASK_INTERVAL_MS;
    }
    return NULL;
}

struct chores *chores_create(const char *database_url, struct review_workers *reviews,
                             int forget_guests_days)
{
    struct chores *chores = memory_alloc(sizeof *chores);
    chores->db = db_create(database_url);
    chores->reviews = reviews;
    chores->forget_guests_days = forget_guests_days;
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
