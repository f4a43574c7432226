#include "api/live/presence.h"

#include <stdlib.h>
#include <string.h>

#include "base/clock.h"
#include "base/memory.h"
#include "base/text.h"
#include "service/commands/act.h"

enum {
    BUCKETS = 1 << 12,
    SEEK_WATCH_INTERVAL_MS = 5 * SECOND_MS, /* how often a seek is noted as watched */
    SEEK_LEAVE_INTERVAL_MS = SECOND_MS,     /* and at most how often, as its watchers leave */
};

struct presence {
    struct loop *loop;
    struct service *service;
    struct list buckets[BUCKETS];
};

/* All of this process's visits to one game. */
struct attendance {
    struct presence *presence;
    struct list link;
    struct timer timer;
    int64_t noted_ms;
    int visits;
    bool seeking;
    char game_id[GAME_ID_SIZE];
};

static void note_watched(struct attendance *attendance, int interval_ms)
{
    if (!attendance->seeking || clock_now_ms() - attendance->noted_ms < interval_ms)
        return;
    struct act_command watch = {.command.type = &command_act, .action.kind = ACTION_WATCH};
    text_copy(watch.command.subject, sizeof watch.command.subject, attendance->game_id);
    if (writer_post(service_writer(attendance->presence->service), &watch.command) == OK)
        attendance->noted_ms = clock_now_ms();
}

static void on_timer(struct timer *timer)
{
    struct attendance *attendance = CONTAINER_OF(timer, struct attendance, timer);
    note_watched(attendance, SEEK_WATCH_INTERVAL_MS);
    loop_start_timer(attendance->presence->loop, timer, SECOND_MS);
}

static struct attendance *enter(struct presence *presence, const struct game *game)
{
    struct list *bucket = &presence->buckets[text_hash(game->id, strlen(game->id)) % BUCKETS];
    struct attendance *attendance = NULL;
    LIST_EACH (link, bucket) {
        if (text_equal(CONTAINER_OF(link, struct attendance, link)->game_id, game->id))
            attendance = CONTAINER_OF(link, struct attendance, link);
    }
    if (!attendance) {
        attendance = memory_alloc(sizeof *attendance);
        *attendance = (struct attendance){.presence = presence, .timer.fire = on_timer};
        text_copy(attendance->game_id, GAME_ID_SIZE, game->id);
        list_append(bucket, &attendance->link);
        loop_start_timer(presence->loop, &attendance->timer, 0);
    }
    attendance->visits++;
    attendance->seeking = true;
    attendance->noted_ms =
        clock_now_ms() - (uptime_steady_ms(game->as_of) - game->timing.since_at_ms);
    return attendance;
}

static void leave(struct attendance *attendance)
{
    if (--attendance->visits > 0)
        return;
    note_watched(attendance, SEEK_LEAVE_INTERVAL_MS);
    loop_stop_timer(attendance->presence->loop, &attendance->timer);
    list_remove(&attendance->link);
    free(attendance);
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
    free(presence);
}

void presence_update(struct presence *presence, struct visits *visits,
                     const struct topic_state *state)
{
    struct visits now = {0};
    for (size_t i = 0; i < state->attended_count; i++) {
        if (!game_is_seeking(&state->attended[i]))
            continue;
        if (!now.at)
            now.at = memory_alloc(state->attended_count * sizeof(struct attendance *));
        now.at[now.count++] = enter(presence, &state->attended[i]);
    }
    presence_end(visits);
    *visits = now;
}

void presence_end(struct visits *visits)
{
    for (size_t i = 0; i < visits->count; i++)
        leave(visits->at[i]);
    free((void *)visits->at);
    *visits = (struct visits){0};
}
