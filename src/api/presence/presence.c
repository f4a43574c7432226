#include "api/presence/presence.h"

#include <stdlib.h>
#include <string.h>

#include "base/clock.h"
#include "base/memory.h"
#include "base/text.h"
#include "game/absence.h"
#include "game/timing.h"
#include "service/commands/act.h"
#include "service/commands/attend.h"

enum {
    BUCKETS = 1 << 14,
    UPKEEP_INTERVAL_MS = SECOND_MS,
    RELOAD_MS = SECOND_MS,                  /* a player who is back within this was never away */
    SEEK_WATCH_INTERVAL_MS = 5 * SECOND_MS, /* how often a seek is noted as watched */
    SEEK_LEAVE_INTERVAL_MS = SECOND_MS,     /* and at most how often, as its watchers leave */
};

struct presence {
    struct loop *loop;
    struct service *service;
    bool stopped;
    struct list buckets[BUCKETS];
};

/* This process's visits to one game, by one of its players or, with an id of 0, by anybody else. */
struct attendance {
    struct presence *presence;
    struct list link;
    struct timer timer;
    int64_t player_id;
    int visits;
    bool at_board; /* a visit followed the game itself */
    char game_id[GAME_ID_SIZE];

    /* From the newest state of the game that a visit has seen. */
    int version;
    bool seeking;
    bool marked_away;
    int64_t watched_ms; /* when the seek was last noted as watched */
};

static bool post(struct presence *presence, struct command *command, const char *game_id)
{
    text_copy(command->subject, sizeof command->subject, game_id);
    return writer_post(service_writer(presence->service), command) == OK;
}

static void note_watched(struct attendance *attendance, int interval_ms)
{
    struct act_command watch = {.command.type = &command_act, .action.kind = ACTION_WATCH};
    if (attendance->seeking && clock_now_ms() - attendance->watched_ms >= interval_ms &&
        post(attendance->presence, &watch.command, attendance->game_id))
        attendance->watched_ms = clock_now_ms();
}

static void note_away(struct attendance *attendance, bool away)
{
    struct attend_command attend = {
        .command = {.type = &command_attend, .caller.player_id = attendance->player_id},
        .away = away,
        .only_if_seeking = !attendance->at_board,
    };
    post(attendance->presence, &attend.command, attendance->game_id);
}

static void destroy(struct attendance *attendance)
{
    loop_stop_timer(attendance->presence->loop, &attendance->timer);
    list_remove(&attendance->link);
    free(attendance);
}

/* A return is asked for until the game shows it, since a command can fail. */
static void keep_up(struct timer *timer)
{
    struct attendance *attendance = CONTAINER_OF(timer, struct attendance, timer);
    if (attendance->visits == 0) {
        if (!attendance->presence->stopped)
            note_away(attendance, true);
        destroy(attendance);
        return;
    }
    if (attendance->marked_away)
        note_away(attendance, false);
    note_watched(attendance, SEEK_WATCH_INTERVAL_MS);
    if (attendance->marked_away || attendance->seeking)
        loop_start_timer(attendance->presence->loop, timer, UPKEEP_INTERVAL_MS);
}

static struct attendance *find_or_create(struct presence *presence, const char *game_id,
                                         int64_t player_id)
{
    struct list *bucket = &presence->buckets[text_hash(game_id, strlen(game_id)) % BUCKETS];
    LIST_EACH (link, bucket) {
        struct attendance *attendance = CONTAINER_OF(link, struct attendance, link);
        if (attendance->player_id == player_id && text_equal(attendance->game_id, game_id))
            return attendance;
    }

    struct attendance *attendance = memory_alloc(sizeof *attendance);
    attendance->presence = presence;
    attendance->timer.fire = keep_up;
    attendance->player_id = player_id;
    text_copy(attendance->game_id, sizeof attendance->game_id, game_id);
    list_append(bucket, &attendance->link);
    return attendance;
}

static struct attendance *enter(struct presence *presence, const struct game *game,
                                int64_t player_id, bool at_board)
{
    struct attendance *attendance = find_or_create(presence, game->id, player_id);
    attendance->visits++;
    attendance->at_board = attendance->at_board || at_board;
    if (game->version >= attendance->version) {
        attendance->version = game->version;
        attendance->marked_away =
            player_id != 0 && absence_is_away(game, game_side_of(game, player_id));
        attendance->seeking = game_is_seeking(game);
        if (attendance->seeking)
            attendance->watched_ms = clock_now_ms() - timing_elapsed_ms(game);
    }
    if (attendance->marked_away || attendance->seeking)
        loop_start_timer(presence->loop, &attendance->timer, 0);
    return attendance;
}

static void leave(struct attendance *attendance, bool may_be_awaited)
{
    if (--attendance->visits > 0)
        return;
    note_watched(attendance, SEEK_LEAVE_INTERVAL_MS);
    if (attendance->player_id != 0 && may_be_awaited)
        loop_start_timer(attendance->presence->loop, &attendance->timer, RELOAD_MS);
    else
        destroy(attendance);
}

static void end_visits(struct visits *visits, bool may_be_awaited)
{
    for (size_t i = 0; i < visits->count; i++)
        leave(visits->at[i], may_be_awaited);
    free((void *)visits->at);
    *visits = (struct visits){0};
}

struct presence *presence_create(struct loop *loop, struct service *service)
{
    struct presence *presence = memory_alloc(sizeof *presence);
    presence->loop = loop;
    presence->service = service;
    for (size_t i = 0; i < BUCKETS; i++)
        list_init(&presence->buckets[i]);
    return presence;
}

void presence_destroy(struct presence *presence)
{
    for (size_t i = 0; i < BUCKETS; i++) {
        LIST_EACH (link, &presence->buckets[i])
            destroy(CONTAINER_OF(link, struct attendance, link));
    }
    free(presence);
}

void presence_stop(struct presence *presence)
{
    presence->stopped = true;
}

bool presence_update(struct presence *presence, struct visits *visits,
                     const struct topic_state *state, int64_t player_id)
{
    struct visits now = {0};
    bool awaited = false;
    for (size_t i = 0; i < state->attended_count; i++) {
        const struct game *game = &state->attended[i];
        bool seated = game_side_of(game, player_id) != MARK_NONE;
        if (!absence_matters(game) || !(seated || game_is_seeking(game)))
            continue;
        if (!now.at)
            now.at = memory_alloc(state->attended_count * sizeof(struct attendance *));
        now.at[now.count++] = enter(presence, game, seated ? player_id : 0, state->shows_board);
        awaited = awaited || seated;
    }
    /* The watcher has not left: a visit that is not renewed is to a game that has moved on. */
    end_visits(visits, false);
    *visits = now;
    return awaited;
}

void presence_end(struct visits *visits)
{
    end_visits(visits, true);
}

void presence_note_poll(struct presence *presence, const struct topic_state *state,
                        const struct token_hash *token)
{
    for (size_t i = 0; i < state->attended_count; i++) {
        const struct game *game = &state->attended[i];
        struct attend_command attend = {
            .command = {.type = &command_attend, .caller = {.kind = CALLER_TOKEN, .token = *token}},
        };
        if (absence_has_any(game))
            post(presence, &attend.command, game->id);
    }
}
